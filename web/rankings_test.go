package web

import (
	"context"
	"fmt"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"matrizoculta/internal/jobs"
	"matrizoculta/internal/testkit"
)

var chosenMatrix = regexp.MustCompile(`<option value="([^"]*)" selected`)

func TestAReplayIsOfferedAndScoredAsPractice(t *testing.T) {
	s := newTestServer(t)
	host := testkit.OpenRoomOn(t, start(t, s), added(t, upload(t, s, "chuva.csv", cities)))
	ana := host.Seat("Ana")
	host.Start("tabela")
	guess(ana, "4")
	host.Reveal()
	standings := host.Get("/classificacao.csv").Body
	panel := host.Get("/painel").Want(http.StatusOK, "chuva (4 × 3) · já revelada, só treino")
	if chosen := chosenMatrix.FindStringSubmatch(panel.Body)[1]; chosen != "filmes" {
		t.Errorf("%s is chosen for the next round", chosen)
	}

	host.Start("tabela")
	ana.Get("").Want(http.StatusOK, "chuva (treino)", "não conta na classificação geral")
	guess(ana, "5")
	host.Reveal()
	ana.Get("").Want(http.StatusOK, "em 1 rodada", "Os treinos não contam")
	if after := host.Get("/classificacao.csv").Body; after != standings || results(t, host)[1][1] != "chuva (treino)" {
		t.Errorf("the standings went from %q to %q; results %q", standings, after, results(t, host))
	}
}

func TestTheStandingsFileHasEverySeat(t *testing.T) {
	host := newRoom(t)
	host.Seat("=Nunca")
	host.Start("filmes")
	for k := range 120 {
		guess(host.Seat(fmt.Sprint("Aluna ", k)), fmt.Sprint(10+k))
	}
	host.Reveal()
	host.Seat("Tarde")
	lines := strings.Split(strings.TrimSpace(host.Get("/classificacao.csv").Want(http.StatusOK).Body), "\r\n")
	if len(lines) != 1+122 || lines[0] != "\uFEFFPosição;Nome;Erro relativo médio;Rodadas respondidas" {
		t.Fatalf("lines %q", lines)
	}
	for k, want := range map[int]string{
		1:   `^[1-5];'=Nunca;[\d,]+;0$`,
		121: `^127;Aluna 119;[\d,]+;1$`,
		122: `^;Tarde;;0$`,
	} {
		if !regexp.MustCompile(want).MatchString(lines[k]) {
			t.Errorf("line %d is %q, want %s", k, lines[k], want)
		}
	}
}

func TestAStudentCannotPassForAStrategy(t *testing.T) {
	host := newRoom(t)
	for _, name := range []string{
		"Média global", "global MEAN", "A turma (mediana)", "a turma", "Estudante", "Linhas  vizinhas",
	} {
		stranger := testkit.NewVisitor(t, host.Site, host.Code)
		stranger.Post("/entrar", url.Values{"nome": {name}}).
			Want(http.StatusConflict, "Escolha outro", "Qual é o seu nome?")
	}
}

func TestNothingWinsBeforeAllIsWorkedOut(t *testing.T) {
	s := newTestServer(t)
	release := occupy(t, s.site.Slow.Gate, jobs.Small)
	won := regexp.MustCompile(`★|\dº`)
	for _, path := range []string{"/?grupo=posto-baixo", "/desafio?conferir=1&grupo=posto-baixo"} {
		if text := testkit.Words(get(t, s, path).Body.String()); won.MatchString(text) {
			t.Errorf("%s: %s", path, text)
		}
	}
	release()

	ctx, leave := context.WithCancel(t.Context())
	w := leaver{httptest.NewRecorder(), leave}
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, "/torneio?sorteios=1000", nil)
	r.Header.Set(asFragments[0], asFragments[1])
	s.ServeHTTP(w, r)
	wantWords(t, w.ResponseRecorder, http.StatusOK, "100 de 1000", "Resultado parcial", "Média parcial")
	if text := testkit.Words(w.Body.String()); won.MatchString(text) {
		t.Errorf("a tournament under way: %s", text)
	}
}

func TestTheSecondGroupKeepsTheNumberOfDraws(t *testing.T) {
	s := newTestServer(t)
	const path = "/torneio?ocultas=30&sorteio=0&sorteios=1000&grupo=posto-baixo"
	page := get(t, s, "/torneio?sorteios=1000").Body.String()
	if !strings.Contains(page, strings.ReplaceAll(path, "&", "&amp;")) {
		t.Errorf("no link to %s", path)
	}
	wantWords(t, get(t, s, path), http.StatusOK, "de 1000")
}

func TestAFinishedTournamentIsNotPlayedAgain(t *testing.T) {
	s := newTestServer(t)
	const query = "?grupo=posto-baixo&sorteio=3"
	first := get(t, s, "/torneio.csv"+query).Body.String()
	occupy(t, s.site.Slow.Gate, jobs.Small)
	wantWords(t, get(t, s, "/torneio"+query), http.StatusOK, "Sorteio 3")
	wantWords(t, get(t, s, "/torneio"+query+"&ocultas=35"), http.StatusOK, "Resultado parcial")
	if again := get(t, s, "/torneio.csv"+query).Body.String(); again != first {
		t.Errorf("first %q, then %q", first, again)
	}
}

func TestDownloadsAndSheetsNameTheirCase(t *testing.T) {
	s := newTestServer(t)
	id := added(t, upload(t, s, "chuva.csv", cities))
	for path, want := range map[string]string{
		"/torneio.csv?ocultas=40&sorteio=5&sorteios=10": "torneio-ocultas-40-sorteios-5-a-14.csv",
		"/torneio.csv?grupo=posto-baixo&dados=" + id:    "torneio-chuva-ocultas-30-sorteio-0-posto-baixo.csv",
		"/banco.zip?ocultas=50&sorteio=2&idioma=en":     "bank-hidden-50-draw-2.zip",
		"/dados/" + id + "/completa?estrategia=efeitos": "chuva-completa-efeitos.csv",
	} {
		_, params, _ := mime.ParseMediaType(get(t, s, path).Header().Get("Content-Disposition"))
		if params["filename"] != want {
			t.Errorf("%s is named %q, want %s", path, params["filename"], want)
		}
	}
	wantWords(t, get(t, s, "/desafio/folha?matriz=soma&ocultas=45&sorteio=7"), http.StatusOK,
		"Folha de exercício · Soma de efeitos · 45% ocultas, sorteio 7",
		"Gabarito · Soma de efeitos · 45% ocultas, sorteio 7")
}
