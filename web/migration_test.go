package web

import (
	"net/http"
	"net/url"
	"os"
	"testing"

	"matrizoculta/internal/testkit"
)

// The release of commit 81d64c6 wrote testdata/version-3: the database, and the results file of its one room.
// The room is on a dataset, and has three revealed rounds, one ended by its time, and a fourth under way.
func TestADatabaseOfVersion3OpensWhole(t *testing.T) {
	const code, hostKey, datasetID = "RW9XCA", "3I74RQ5ZYHLR3GZROVG4OTAPEL", "PDCGD6THBZF5MJO5BSRWYRRG7Y"
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/version-3")); err != nil {
		t.Fatal(err)
	}
	released, err := os.ReadFile("testdata/version-3/resultados.csv")
	if err != nil {
		t.Fatal(err)
	}

	var host, ana *testkit.Visitor
	for range 2 { // the second time, from the marks that the first has stored
		s := New(testConfig(t, dir))
		site := start(t, s)
		wantWords(t, get(t, s, "/dados/"+datasetID, "Cookie", "visitor=owner"), http.StatusOK,
			"Cuiabá 2,5 4 6", "Apagar")

		host, ana = testkit.NewVisitor(t, site, code), testkit.NewVisitor(t, site, code)
		host.Get("/painel?chave=" + hostKey).Want(http.StatusSeeOther)
		host.Get("/painel").Want(http.StatusOK, "Rodada 4: Tabuada", "Já terminaram: 1 de 3")
		if got := host.Get("/resultados.csv").Body; got != string(released) {
			t.Errorf("results:\n%s\nwant:\n%s", got, released)
		}
		// The release's projector had Caio 5th with 1,07, Bia 7th with 1,08 and Ana 8th with 1,10.
		host.Get("/classificacao.csv").Want(http.StatusOK, "5;Caio;1,069805;0 7;Bia;1,079383;2 8;Ana;1,103917;2")

		home, _ := url.Parse(site)
		ana.Jar.SetCookies(home, []*http.Cookie{{Name: "visitor", Value: "Ana"}})
		for name, values := range testkit.Form(ana.Get("").Want(http.StatusOK, "Rodada 4").Body, "") {
			if name != "rodada" && values[0] != "12,5" {
				t.Errorf("%s = %s", name, values[0])
			}
		}
	}
	host.Reveal()
	ana.Get("").Want(http.StatusOK, "lugar entre 7", "em 4 rodadas")
	host.Get("/painel").Want(http.StatusOK, "Células coladas (4 × 3) · já revelada")
}
