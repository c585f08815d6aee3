package web

import (
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func newTestServer(t testing.TB) *Server {
	t.Helper()
	return New(slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})))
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

var (
	tags   = regexp.MustCompile(`<[^>]*>`)
	spaces = regexp.MustCompile(`\s+`)
)

// words returns the text of some HTML, with one space for each run of tags and spaces.
func words(markup string) string {
	return html.UnescapeString(spaces.ReplaceAllString(tags.ReplaceAllString(markup, " "), " "))
}

func wantWords(t *testing.T, w *httptest.ResponseRecorder, status int, phrases ...string) {
	t.Helper()
	text := words(w.Body.String())
	if w.Code != status {
		t.Errorf("status %d, want %d: %.400s", w.Code, status, text)
	}
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in: %s", phrase, text)
		}
	}
}
