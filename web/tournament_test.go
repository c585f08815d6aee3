package web

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"matrizoculta/internal/jobs"
)

func TestTournamentDownloadsForExcel(t *testing.T) {
	s := newTestServer(t)
	for language, want := range map[string]string{
		"pt": "\uFEFFMatriz;Média global;Média da linha;Média da coluna;Efeitos de linha e coluna;Linhas vizinhas\r\n" +
			"Notas de filmes;1,13",
		"en": "\uFEFFMatrix,Global mean,Row mean,Column mean,Row and column effects,Neighbouring rows\r\n" +
			"Film ratings,1.13",
	} {
		got := get(t, s, "/torneio.csv?idioma="+language).Body.String()
		if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 16 {
			t.Errorf("%s: %q", language, got)
		}
	}
}

func TestOnlyTheBestErrorReadsAsZero(t *testing.T) {
	s := newTestServer(t)
	wantWords(t, get(t, s, "/torneio?grupo=posto-baixo&esperar=1"), http.StatusOK, "0,61 <0,01 <0,01 0,00")
	wantWords(t, get(t, s, "/?matriz=tabuada&grupo=posto-baixo&esperar=1"), http.StatusOK, "SVD iterativa <0,01")
}

func TestALongTournamentStreamsItsProgress(t *testing.T) {
	w := get(t, newTestServer(t), "/torneio?sorteios=1000", asFragments...)
	wantWords(t, w, http.StatusOK,
		"Sorteios calculados: 100 de 1000", "Sorteios calculados: 900 de 1000", "Sorteios 0 a 999")
}

// leaver is a visitor who closes the page on seeing the first report.
type leaver struct {
	*httptest.ResponseRecorder
	leave func()
}

func (l leaver) Flush() { l.leave() }

func TestALongTournamentStopsWhenItsVisitorLeaves(t *testing.T) {
	s := newTestServer(t)
	ctx, leave := context.WithCancel(t.Context())
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, "/torneio?sorteios=1000", nil)
	w := leaver{httptest.NewRecorder(), leave}
	r.Header.Set(asFragments[0], asFragments[1])
	s.ServeHTTP(w, r)
	if reports := strings.Count(w.Body.String(), `id="progress"`); reports != 1 || admitted(s) != 0 {
		t.Errorf("%d reports, %d places still taken", reports, admitted(s))
	}
}

func TestExcessHeavyWorkIsTurnedAway(t *testing.T) {
	s := newTestServer(t)
	for range jobs.MaxAdmitted {
		if _, err := s.site.Slow.Gate.Admit(); err != nil {
			t.Fatal(err)
		}
	}
	wantWords(t, get(t, s, "/torneio?sorteios=100"), http.StatusTooManyRequests, "ocupado")
	wantWords(t, get(t, s, "/torneio"), http.StatusOK)
}
