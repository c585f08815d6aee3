package web

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"matrizoculta/internal/jobs"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/testkit"
)

const slowPage = "/?matriz=tabuada&estrategia=als"

func TestQuickScoresComeFirstAndSlowOnesStreamIn(t *testing.T) {
	s := newTestServer(t)
	stream := testkit.Words(get(t, s, slowPage, asFragments...).Body.String())
	pending := strings.Index(stream, "Linhas vizinhas 0,61 8,95 SVD iterativa … …")
	done := strings.LastIndex(stream, "erro relativo 0,00")
	if pending < 0 || done < pending {
		t.Errorf("stream: %s", stream)
	}
	if again := get(t, s, slowPage+"&celula=1-1", asFragments...).Body.String(); strings.Contains(again, "…") {
		t.Error("the answers were not remembered")
	}
}

func TestSlowWorkStopsWhenItsVisitorLeaves(t *testing.T) {
	s := newTestServer(t)
	ctx, leave := context.WithCancel(t.Context())
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, slowPage, nil)
	r.Header.Set(asFragments[0], asFragments[1])
	s.ServeHTTP(leaver{httptest.NewRecorder(), leave}, r)
	if admitted(s) != 0 || !strings.Contains(get(t, s, slowPage, asFragments...).Body.String(), "erro relativo …") {
		t.Error("the work went on")
	}
}

func TestAWholePageDoesNotWaitItsTurn(t *testing.T) {
	s := newTestServer(t)
	occupy(t, s.site.Slow.Gate, jobs.Small)
	for _, path := range []string{slowPage, "/torneio?grupo=posto-baixo"} {
		if w := get(t, s, path); w.Code != http.StatusOK || !strings.Contains(w.Body.String(), "data-unfinished") {
			t.Errorf("%s: status %d", path, w.Code)
		}
	}
}

func TestAnInstructorCanWithholdStrategies(t *testing.T) {
	config := testConfig(t, t.TempDir())
	config.Strategies = estimate.All().Simple()
	s := New(config)
	wantWords(t, get(t, s, "/?estrategia=auto"), http.StatusBadRequest, "“estrategia”")
	for _, path := range []string{
		"/?grupo=posto-baixo&painel=posto",
		"/torneio?grupo=posto-baixo",
		"/desafio?conferir=1&grupo=posto-baixo",
		"/guia",
	} {
		page := get(t, s, path).Body.String()
		if strings.Contains(page, "Combinação automática") || strings.Contains(page, "Posto baixo") {
			t.Errorf("%s shows the second group", path)
		}
	}
}
