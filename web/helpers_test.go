package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/sqlite"
	"matrizoculta/internal/testkit"
)

func newTestServer(t testing.TB) *Server {
	t.Helper()
	return New(testConfig(t, t.TempDir()))
}

func testConfig(t testing.TB, dataDir string, solutionFiles ...string) Config {
	t.Helper()
	solutions := testkit.Solutions(t, solutionFiles...)
	db := sqlite.New(dataDir)
	t.Cleanup(func() { _ = db.Close() })
	return Config{
		Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
		DB:  db, Solutions: solutions,
		Strategies: estimate.All(),
	}
}

// get asks for a path; headers are pairs of a name and a value.
func get(t testing.TB, s http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
	for k := 0; k < len(headers); k += 2 {
		r.Header.Set(headers[k], headers[k+1])
	}
	s.ServeHTTP(w, r)
	return w
}

var asFragments = []string{"Datastar-Request", "true"}

func wantWords(t *testing.T, w *httptest.ResponseRecorder, status int, phrases ...string) {
	t.Helper()
	text := testkit.Words(w.Body.String())
	if w.Code != status {
		t.Errorf("status %d, want %d: %.400s", w.Code, status, text)
	}
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in: %s", phrase, text)
		}
	}
}

// occupy has other work hold a lane of a gate until release is called, or the test ends.
func occupy(t *testing.T, g *jobs.Gate, lane jobs.Lane) (release func()) {
	t.Helper()
	ctx, release := context.WithCancel(t.Context())
	started := make(chan struct{})
	go func() {
		_ = g.InTurn(ctx, lane, func() error {
			close(started)
			<-ctx.Done()
			return nil
		})
	}()
	<-started
	return release
}

// admitted returns how many heavy requests hold a place.
func admitted(s *Server) int {
	for free := 0; ; free++ {
		leave, err := s.site.Slow.Gate.Admit()
		if err != nil {
			return jobs.MaxAdmitted - free
		}
		defer leave()
	}
}
