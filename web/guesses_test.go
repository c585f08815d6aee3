package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/testkit"
)

// holes returns the names of the inputs on a student's page.
func holes(student *testkit.Visitor) []string {
	form := testkit.Form(student.Get("").Body, "")
	form.Del("rodada")
	return slices.Sorted(maps.Keys(form))
}

type cellsReply struct{ Saved, Refused map[string]string }

func saveCellsOf(t *testing.T, student *testkit.Visitor, form url.Values) (reply cellsReply) {
	t.Helper()
	body := student.Post("/celulas?rodada=1", form).Want(http.StatusOK).Body
	if err := json.Unmarshal([]byte(body), &reply); err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestCellsAreMergedAndAWholeGridReplacesThem(t *testing.T) {
	host := newRoom(t)
	ana := host.Seat("Ana")
	host.Start("filmes")
	cells := holes(ana)
	wantSaved := func(want string) {
		t.Helper()
		form := testkit.Form(ana.Get("").Body, "")
		if got := strings.Join([]string{form.Get(cells[0]), form.Get(cells[1]), form.Get(cells[2])}, "|"); got != want {
			t.Errorf("saved %s, want %s", got, want)
		}
	}

	saveCellsOf(t, ana, url.Values{cells[0]: {"1"}, cells[1]: {"2"}})
	saveCellsOf(t, ana, url.Values{cells[2]: {"3.5"}, "ordem": {"9"}})
	ana.Post("/celulas?rodada=1", url.Values{cells[2]: {"3"}, "ordem": {"8"}}).Want(http.StatusPreconditionFailed)
	wantSaved("1|2|3,5")
	host.Get("/painel").Want(http.StatusOK, "Já terminaram: 0 de 1", "1 ainda está preenchendo")

	reply := saveCellsOf(t, ana, url.Values{cells[0]: {""}, cells[1]: {"2x"}, cells[2]: {"4."}, "terminei": {"1"}})
	explained := strings.Contains(reply.Refused[cells[1]], "Escreva um número")
	if len(reply.Refused) != 1 || !explained || reply.Saved[cells[2]] != "4" {
		t.Errorf("reply %+v", reply)
	}
	wantSaved("||4")
	host.Get("/painel").Want(http.StatusOK, "Já terminaram: 1 de 1")

	ana.Post("/palpites", url.Values{"rodada": {"1"}, cells[0]: {"5"}}).Want(http.StatusSeeOther)
	wantSaved("5||")
	lastCall := url.Values{"rodada": {"1"}, cells[0]: {"x"}, cells[1]: {"1"}}
	ana.Post("/palpites?final=1", lastCall).Want(http.StatusSeeOther)
	wantSaved("|1|")
	host.Reveal()
	ana.Post("/celulas?rodada=1", url.Values{cells[0]: {"1"}}).Want(http.StatusConflict, "já terminou")
}

func TestANumberMeansWhatThePageWouldMean(t *testing.T) {
	s := newTestServer(t)
	const thousands = "/desafio?conferir=1&entradas=*1325,1400;1500,1650&c-1-1="
	for path, phrase := range map[string]string{
		thousands + "1.325":                     "Você 0,00 0,00",
		thousands + "1.325,0":                   "Você 0,00 0,00",
		thousands + "1,325&idioma=en":           "You 0.00 0.00",
		thousands + "1,325":                     "Escreva 1325 ou 1,3250",
		thousands + "1e101":                     "grande demais",
		"/desafio?conferir=1&c-1-1=2.125":       "2,13 verdadeira",
		"/?celula=2-2&c-2-2=1.125":              "Bruno 4 1,125",
		"/?celula=2-2&novo-2-2=1,125":           "Bruno 4 1,125",
		"/?celula=2-2&novo-2-2=1.000,5":         "Bruno 4 1000,5",
		"/?celula=2-2&novo-2-2=1.000":           "Escreva 1000 ou 1.",
		"/?celula=2-2&novo-2-2=1,000&idioma=en": "Write 1000 or 1.",
	} {
		if text := testkit.Words(get(t, s, path).Body.String()); !strings.Contains(text, phrase) {
			t.Errorf("%s: no %q in %s", path, phrase, text)
		}
	}
}

func TestARoomTakesTheRightAnswersOfAnyTable(t *testing.T) {
	s := newTestServer(t)
	id := added(t, upload(t, s, "pib.csv", "2e9,2e9,2e9,2e9\n3e90,3e90,3e90,3e90\n"))
	host := testkit.OpenRoomOn(t, start(t, s), id)
	ana := host.Seat("Ana")
	host.Start("tabela")
	form := url.Values{"rodada": {"1"}}
	for _, cell := range holes(ana) {
		form.Set(cell, map[bool]string{true: "2.000.000.000", false: "3e90"}[strings.HasPrefix(cell, "c-1-")])
	}
	ana.Post("/palpites", form).Want(http.StatusSeeOther)
	host.Reveal()
	if rows := results(t, host); rows[0][3] != "0" {
		t.Errorf("rows %q", rows)
	}
}
