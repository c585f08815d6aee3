package web

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"matrizoculta/internal/lab"

	"github.com/xuri/excelize/v2"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/secret"
)

// asked returns the path of a file that was kept with a question.
func asked(t *testing.T, w *httptest.ResponseRecorder, phrases ...string) string {
	t.Helper()
	wantWords(t, w, http.StatusUnprocessableEntity, phrases...)
	return w.Header().Get("Content-Location")
}

func setting(text string) url.Values { return url.Values{"manter": {"1"}, "opcao": {text}} }

func TestQuestionsAboutAWorkbookAreAnsweredWithTheFileKept(t *testing.T) {
	book := excelize.NewFile()
	for k, row := range [][]any{
		{"Nome", "P1", "P2"},
		{"Ana", 7.5, "faltou"},
		{"Bia", -9999, 6},
		{"Caio", 9, 4},
		{"Davi", 8, 5},
	} {
		cell, _ := excelize.CoordinatesToCellName(1, k+1)
		if err := book.SetSheetRow("Sheet1", cell, &row); err != nil {
			t.Fatal(err)
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	uploaded := upload(t, New(testConfig(t, dir)), "turma.xlsx", content.String())
	path := asked(t, uploaded, "“faltou” não é um número", "Davi")

	s := New(testConfig(t, dir)) // as after a restart
	wantWords(t, get(t, s, path), http.StatusConflict, "ainda não foi lida")
	wantWords(t, get(t, s, "/?dados="+strings.TrimPrefix(path, "/dados/")), http.StatusConflict, "ainda não foi lida")
	wantWords(t, postForm(t, s, path+"/leitura", owner, setting("missing=faltou")), http.StatusUnprocessableEntity,
		"É um código")
	wantWords(t, postForm(t, s, path+"/leitura", owner, setting("missing=-9999")), http.StatusSeeOther)
	wantWords(t, get(t, s, path), http.StatusOK, "4 linhas × 2 colunas. Faltam 2 entradas")
}

func TestWhatWasLeftOutIsShownToItsOwnerAlone(t *testing.T) {
	s := newTestServer(t)
	const class = `Notas sigilosas
Nome;P1;P2;E-mail
Ana;7;8;ana@example.com
Bia;;6;bia@example.com
Caio;9;4;caio@example.com
`
	path := "/dados/" + added(t, upload(t, s, "turma.csv", class))
	wantWords(t, get(t, s, path, "Cookie", owner), http.StatusOK, "ana@example.com", "Notas sigilosas", "ficou de fora")
	for _, page := range []string{path, path + "/completa", "/?dados=" + strings.TrimPrefix(path, "/dados/")} {
		body := get(t, s, page).Body.String()
		showsLeftOut := strings.Contains(body, "@example") || strings.Contains(body, "sigilosas")
		if !strings.Contains(body, "Caio") || showsLeftOut {
			t.Errorf("%s: %s", page, body)
		}
	}
}

func TestADoubleClickStoresOneCopy(t *testing.T) {
	s := newTestServer(t)
	ids := make(chan string)
	for range 2 {
		go func() { ids <- upload(t, s, "chuva.csv", cities).Header().Get("Location") }()
	}
	if first, second := <-ids, <-ids; first == "" || first != second {
		t.Errorf("stored as %q and %q", first, second)
	}
}

func TestMendedTextTakesThePlaceOfTheUnreadOne(t *testing.T) {
	s := newTestServer(t)
	path := asked(t, upload(t, s, "a.csv", "1;2\n3;doze\n5;6"), "Corrigir o texto")
	form := url.Values{"texto": {"1;2\n3;12\n5;6"}, "substitui": {strings.TrimPrefix(path, "/dados/")}}
	added(t, postForm(t, s, "/dados", "visitor=OTHER", form))
	wantWords(t, get(t, s, path, "Cookie", owner), http.StatusOK, "doze")
	added(t, postForm(t, s, "/dados", owner, form))
	wantWords(t, get(t, s, path, "Cookie", owner), http.StatusNotFound)
}

func TestSeveralFilesAreABankOrRefused(t *testing.T) {
	s := newTestServer(t)
	bank, err := dataset.ToBank(lab.Specimens(), lab.Draw{Share: lab.DefaultShare})
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for _, f := range bank {
		files = append(files, f.Name, string(f.Content))
	}
	wantWords(t, get(t, s, "/dados/"+added(t, upload(t, s, files...))), http.StatusOK, "banco de 12 matrizes")
	wantWords(t, upload(t, s, "a.csv", cities, "b.csv", cities), http.StatusUnprocessableEntity,
		"uma tabela de cada vez")
}

func TestAStoredMatrixStaysUntilItsOwnerTakesANewReading(t *testing.T) {
	const file = "Nome;P1;P2\nAna;7;-9999\nBia;5;6\nCaio;9;4\nDavi;8;5\n"
	s := newTestServer(t)
	options := matrixfile.Options{Known: []string{"-9999"}}
	d := dataset.Dataset{ID: secret.New(), Owner: secret.Digest("OWNER"), Options: options}
	if err := d.Read([]byte(file)); err != nil {
		t.Fatal(err)
	}
	d.Options = matrixfile.Options{} // as stored by a reader that did not ask
	if err := s.site.DB.SaveDataset(t.Context(), d, []byte(file), s.site.DataQuota); err != nil {
		t.Fatal(err)
	}
	path := "/dados/" + d.ID
	hasCode := func() bool { return bytes.Contains(get(t, s, path+"/completa").Body.Bytes(), []byte("-9999")) }

	wantWords(t, get(t, s, path, "Cookie", owner), http.StatusOK, "ainda usam a leitura anterior", "É um código")
	if !hasCode() {
		t.Error("opening the page changed the matrix")
	}
	postForm(t, s, path+"/leitura", owner, setting("missing=-9999"))
	if hasCode() {
		t.Error("the answer did not change the matrix")
	}
}

func TestTallAndWideTablesOpenInTheLab(t *testing.T) {
	s := newTestServer(t)
	const twoRows = "1;2;3;4;5;6;7;8;2;3;4;5;6;7;8;?\n8;7;6;5;4;3;2;1;7;6;5;4;3;2;1;5\n"
	tall := added(t, upload(t, s, "alta.csv", strings.Repeat(twoRows, 1250)))
	wantWords(t, get(t, s, "/dados/"+tall, "Cookie", owner), http.StatusOK, "2500 linhas × 16 colunas", "só uma parte")
	wantWords(t, get(t, s, "/?esperar=1&estrategia=vizinhas&celula=2500-16&dados="+tall), http.StatusOK,
		"inha 2500, coluna 16")

	wide := added(t, upload(t, s, "larga.csv", strings.Repeat(strings.Repeat("1;", 19_999)+"?\n", 2)))
	completed := "/dados/" + wide + "/completa?estrategia=efeitos"
	wantWords(t, get(t, s, completed), http.StatusOK)
	wantWords(t, get(t, s, completed+"&formato=xlsx"), http.StatusUnprocessableEntity, "16384 colunas")
}
