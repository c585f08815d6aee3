package web

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web/ratelimit"

	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/testkit"
)

const (
	owner  = "visitor=OWNER"
	cities = "Cidade;jan;<b>fev;mar\n=Recife;1,5;;3\n[a](b);2,5;4;6\nNatal;3,5;5;\nBelém;4,5;6;8\n"
)

func post(t *testing.T, s http.Handler, path, cookie, contentType string, body io.Reader) *httptest.ResponseRecorder {
	t.Helper()
	r, w := httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, body), httptest.NewRecorder()
	r.Header.Set("Content-Type", contentType)
	r.Header.Set("Cookie", cookie)
	s.ServeHTTP(w, r)
	return w
}

func postForm(t *testing.T, s http.Handler, path, cookie string, form url.Values) *httptest.ResponseRecorder {
	t.Helper()
	return post(t, s, path, cookie, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// upload sends files, each given as its name and its content.
func upload(t *testing.T, s http.Handler, files ...string) *httptest.ResponseRecorder {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(files, 2) {
		file, _ := form.CreateFormFile("arquivo", pair[0])
		if _, err := io.WriteString(file, pair[1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := form.Close(); err != nil {
		t.Fatal(err)
	}
	return post(t, s, "/dados", owner, form.FormDataContentType(), &body)
}

func added(t *testing.T, w *httptest.ResponseRecorder) (id string) {
	t.Helper()
	wantWords(t, w, http.StatusSeeOther)
	return strings.TrimPrefix(w.Header().Get("Location"), "/dados/")
}

func TestATableWithGapsGoesEverywhere(t *testing.T) {
	dir := t.TempDir()
	id := added(t, upload(t, New(testConfig(t, dir)), "chuva.csv", cities))
	s := New(testConfig(t, dir)) // as after a restart

	wantWords(t, get(t, s, "/dados/"+id), http.StatusOK, "chuva", "4 linhas × 3 colunas. Faltam 2 entradas", "<b>fev")
	wantWords(t, get(t, s, "/?dados="+id), http.StatusOK,
		"3 de 10", "=Recife", "já faltava (não conta nos erros)", "2 entradas já faltavam na tabela")
	for _, path := range []string{
		"/?celula=1-2&estrategia=vizinhas",
		"/?vista=verdadeira&painel=copiar",
		"/?estrategia=als&painel=posto",
		"/?estrategia=auto&vista=erro&celula=3-3",
		"/?painel=curva",
		"/?projetar=1&resposta=revelada",
		"/desafio?",
		"/desafio?conferir=1",
		"/desafio/folha?",
		"/torneio?sorteios=10",
	} {
		w := get(t, s, path+"&esperar=1&dados="+id)
		page := dataURLs.ReplaceAllString(w.Body.String(), "")
		unescaped := strings.Contains(page, "<b>fev") || strings.Contains(page, `href="b"`)
		if flaw := flaws.FindString(page); w.Code != http.StatusOK || flaw != "" || unescaped {
			t.Errorf("%s: status %d, flaw %q", path, w.Code, flaw)
		}
	}
	if inputs := strings.Count(get(t, s, "/desafio?dados="+id).Body.String(), `placeholder="?"`); inputs != 3 {
		t.Errorf("%d inputs, want one for each entry with a truth", inputs)
	}

	completed := "/dados/" + id + "/completa?estrategia=media-linha"
	const firstLines = "\uFEFFCidade;jan;<b>fev;mar\n'=Recife;1,5;2,25;3\n"
	if got := get(t, s, completed).Body.String(); !strings.HasPrefix(got, firstLines) {
		t.Errorf("CSV %q", got)
	}
	xlsx := get(t, s, completed+"&formato=xlsx").Body.Bytes()
	book, err := matrixfile.Read(xlsx, matrixfile.Browser, matrixfile.Options{})
	if err != nil || book.RowLabels[0] != "=Recife" || book.At(0, 1) != 2.25 {
		t.Errorf("XLSX %v, %v", book, err)
	}

	host := testkit.OpenRoomOn(t, start(t, s), id)
	host.Post("/rodada", nil).Want(http.StatusSeeOther)
	ana := host.Seat("Ana")
	if form := guess(ana, "4"); len(form) != 1+3 {
		t.Errorf("form %v", form)
	}
	host.Reveal()
	ana.Get("").Want(http.StatusOK, "lugar entre 7", "Belém")
	if rows := results(t, host); rows[0][1] != "chuva" {
		t.Errorf("rows %q", rows)
	}
	if panel := host.Get("/painel").Want(http.StatusOK, "chuva (4 × 3)", "Tabuada"); strings.Contains(panel.Body, id) {
		t.Error("the projected page has the link to the hidden values")
	}
}

func TestADeletedDatasetLeavesItsRooms(t *testing.T) {
	dir := t.TempDir()
	config := testConfig(t, dir)
	s := New(config)
	id := added(t, upload(t, s, "chuva.csv", cities))
	host := testkit.OpenRoomOn(t, start(t, s), id)
	ana := host.Seat("Ana")
	host.Start("tabela")
	guess(ana, "4")
	host.Reveal()
	before, projector := host.Get("/resultados.csv").Body, host.Listen("")
	until(t, projector, "Belém")

	postForm(t, s, "/dados/"+id+"/apagar", owner, nil)
	until(t, projector, "a apagou")
	pages := host.Get("/painel").Want(http.StatusOK, "Rodada 1: chuva", "Ana").Body +
		ana.Get("").Want(http.StatusOK, "lugar entre 7").Body +
		host.Seat("Bia").Get("").Want(http.StatusOK, "a apagou").Body
	showsData := strings.Contains(pages, "Belém") || strings.Contains(pages, `value="tabela"`)
	if showsData || host.Get("/resultados.csv").Body != before {
		t.Errorf("pages %s", pages)
	}
	host.Post("/rodada", url.Values{"matriz": {"tabela"}}).
		Want(http.StatusBadRequest, "Os dados desta sala foram apagados")
	host.Post("/rodada", nil).Want(http.StatusSeeOther)

	if err := config.DB.Close(); err != nil {
		t.Fatal(err)
	}
	if content, _ := os.ReadFile(filepath.Join(dir, sqlite.FileName)); bytes.Contains(content, []byte("Belém")) {
		t.Error("the file still has a label")
	}
}

func TestOnlyItsOwnerCorrectsOrDeletesADataset(t *testing.T) {
	s := newTestServer(t)
	path := "/dados/" + added(t, postForm(t, s, "/dados", owner, url.Values{"texto": {"\t10\t20\n1\t2\t3\n4\t5\t6"}}))
	wantWords(t, get(t, s, path), http.StatusOK, "3 linhas × 3 colunas")
	labelled := url.Values{"cabecalho": {"yes"}, "rotulos": {"yes"}}
	for _, action := range []string{"/leitura", "/apagar"} {
		wantWords(t, postForm(t, s, path+action, "", labelled), http.StatusForbidden)
	}
	postForm(t, s, path+"/leitura", owner, labelled)
	wantWords(t, get(t, s, path), http.StatusOK, "2 linhas × 2 colunas", "têm rótulos")
	wantWords(t, get(t, s, "/dados", "Cookie", owner), http.StatusOK, "Enviados deste navegador")

	postForm(t, s, path+"/apagar", owner, nil)
	wantWords(t, get(t, s, path), http.StatusNotFound, "foram apagados")
	wantWords(t, get(t, s, "/?dados="+strings.TrimPrefix(path, "/dados/")), http.StatusNotFound)
}

func TestARefusedFileComesBackWithItsCause(t *testing.T) {
	s := newTestServer(t)
	wantWords(t, upload(t, s, "a.csv", "[[1, 2], [3"), http.StatusUnprocessableEntity, "não fecha", "[[1, 2], [3")
	wantWords(t, upload(t, s, "a.csv", strings.Repeat("1;2\n", 20_001)), http.StatusUnprocessableEntity, "limite de 40")
	wantWords(t, upload(t, s, "a.csv", strings.Repeat(" ", 11_000_000)), http.StatusRequestEntityTooLarge, "10 MB")
	wantWords(t, postForm(t, s, "/dados", owner, nil), http.StatusUnprocessableEntity, "escolha um arquivo")

	s.site.DataQuota.Total = 6000
	added(t, upload(t, s, "a.csv", cities))
	wantWords(t, upload(t, s, "b.csv", cities), http.StatusRequestEntityTooLarge, "limite de dados")
	s.site.DataQuota = dataset.Quota{Total: 1 << 20, PerOwner: 6000}
	wantWords(t, upload(t, s, "b.csv", cities), http.StatusRequestEntityTooLarge,
		"Cada navegador pode guardar", "Belém")
	added(t, postForm(t, s, "/dados", "visitor=OTHER", url.Values{"texto": {cities}}))

	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/dados", nil)
	s.site.Limiter.CountStored(httptest.NewRecorder(), r, 1001*ratelimit.StoredKilobytesPerDay)
	wantWords(t, postForm(t, s, "/dados", "", url.Values{"texto": {cities}}), http.StatusTooManyRequests,
		"Esta rede já enviou")
}

func TestTheTwelveComeBackAsABankWithTheirOwnMasks(t *testing.T) {
	s := newTestServer(t)
	id := added(t, upload(t, s, "banco.zip", get(t, s, "/banco.zip").Body.String()))
	wantWords(t, get(t, s, "/dados/"+id), http.StatusOK, "banco de 12 matrizes")
	wantWords(t, get(t, s, "/?matriz=02&ocultas=70&sorteio=9&dados="+id), http.StatusOK, "Linhas vizinhas 0,61 8,95")
	wantWords(t, get(t, s, "/torneio?sorteios=10&dados="+id), http.StatusOK,
		"própria máscara", "02 1,00 0,95 0,92 0,53")
}

func TestALargeMatrixIsAHeatMap(t *testing.T) {
	var table strings.Builder
	for i := range 60 {
		for j := range 50 {
			fmt.Fprint(&table, i*j%17, " ")
		}
		table.WriteString("\n")
	}
	s := newTestServer(t)
	id := added(t, upload(t, s, "big.txt", table.String()))
	w := get(t, s, "/?celula=60-50&dados="+id)
	page := w.Body.String()
	isHeatMap := strings.Contains(page, "Mapa de calor 60 × 50")
	if !isHeatMap || !strings.Contains(page, `x="49" y="59"`) || len(page) > 100_000 {
		t.Errorf("a page of %d bytes", len(page))
	}
	wantWords(t, get(t, s, "/desafio?dados="+id), http.StatusOK, "grande demais")
	testkit.OpenRoomOn(t, start(t, s), id).Post("/rodada", nil).Want(http.StatusUnprocessableEntity, "até 40 × 40")
}

func TestATeamsFailuresAreShownWithoutItsSourceOrPath(t *testing.T) {
	dir := t.TempDir()
	const source = `import numpy as np
def principal(o, m):
    if o.shape == (8, 6): open(__file__ + '.x') # secret
    return np.nan_to_num(o)`
	s := New(testConfig(t, t.TempDir(), testkit.File(t, dir, "equipe.py", source)))
	for path, phrases := range map[string][]string{
		"/?estrategia=principal&celula=1-1": {
			"principal falhou", "Erro na linha 3 do arquivo: FileNotFoundError",
		},
		"/?estrategia=principal&matriz=tabuada&celula=1-1": {"Por que 0,0", "sua função devolveu"},
		"/?estrategia=principal&matriz=tabuada&passo=1":    {"O que a função devolveu"},
		"/torneio?": {"principal, em Notas de filmes: Erro na linha 3", "sem média e sem posição", "principal — "},
		"/guia?":    {"def principal"},
	} {
		w := get(t, s, path+"&esperar=1")
		wantWords(t, w, http.StatusOK, phrases...)
		page := w.Body.String()
		if strings.Contains(page, dir) || strings.Contains(page, "secret") || strings.Contains(page, "⟦") {
			t.Errorf("%s shows too much", path)
		}
	}
}

func TestNoFormGivesAServerError(t *testing.T) {
	s := newTestServer(t)
	host := testkit.OpenRoom(t, start(t, s))
	host.Post("/entrar", url.Values{"nome": {"Host"}})
	data := "/dados/" + added(t, upload(t, s, "a.csv", cities))
	const fields = `matriz ocultas tempo rodada nome lugar ocultar dados c-1-1 texto cabecalho rotulos virgula
		estrategia formato celula fase chave codigo ordem terminei para opcao ausente manter substitui`
	values := []string{"", "1", "-1", "yes", "1e999", "\x00\xff", "[[", "1-1", strings.Repeat("9", 5000)}
	roomPaths := []string{
		"/rodada", "/palpites", "/revelar", "/entrar", "/nomes", "/rede", "/celulas", "/tempo", "/liberar",
	}
	for field := range strings.FieldsSeq(fields) {
		for _, value := range values {
			form := url.Values{field: {value}}
			statuses := []int{
				postForm(t, s, "/dados", owner, form).Code,
				postForm(t, s, data+"/leitura", owner, form).Code,
				get(t, s, data+"/completa?"+form.Encode()).Code,
				get(t, s, "/banco.zip?"+form.Encode()).Code,
				host.Get("/painel?" + form.Encode()).Status,
			}
			for _, path := range roomPaths {
				statuses = append(statuses, host.Post(path, form).Status)
			}
			if slices.Max(statuses) >= 500 || slices.Min(statuses) == 0 {
				t.Errorf("%s=%.20q: %v", field, value, statuses)
			}
		}
	}
}

func TestTheLogHasNoPrivateLink(t *testing.T) {
	var log strings.Builder
	config := testConfig(t, t.TempDir())
	config.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s := New(config)
	id := added(t, upload(t, s, "a.csv", cities))
	data := "/dados/" + id
	for _, path := range []string{data, data + "/nada", data + "/apagar", "/?dados=" + id} {
		get(t, s, path)
	}
	if !strings.Contains(log.String(), "/dados/{id}") || strings.Contains(log.String(), id) {
		t.Errorf("log: %s", &log)
	}
}
