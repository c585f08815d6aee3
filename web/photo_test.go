package web

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
	"matrizoculta/internal/testkit"
)

func sendPhoto(t *testing.T, s http.Handler, name string, content []byte) *httptest.ResponseRecorder {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("arquivo", name)
	if _, err := io.Copy(file, bytes.NewReader(content)); err != nil || form.Close() != nil {
		t.Fatal(err)
	}
	return post(t, s, "/foto", owner, form.FormDataContentType(), &body)
}

// addSmallPhoto adds a picture that every strategy is quick on, and returns its page.
func addSmallPhoto(t *testing.T, s http.Handler) (page string, truth photo.Photo) {
	t.Helper()
	cat, _ := photofile.Sample("gato")
	truth = photofile.Reduced(cat, 24)
	return sendPhoto(t, s, "<b>gato.png", photofile.PNG(truth, nil)).Header().Get("Location"), truth
}

func getImage(t *testing.T, s http.Handler, path string) (photo.Photo, photo.Mask) {
	t.Helper()
	w := get(t, s, path)
	p, hidden, err := photofile.Read(w.Body.Bytes(), photofile.MaxPixels)
	if err != nil || w.Header().Get("Content-Type") != "image/png" {
		t.Fatalf("%s: status %d, %v", path, w.Code, err)
	}
	return p, hidden
}

func imageOf(page, name string) string {
	return strings.Replace(page, "/foto?", "/foto/"+name+".png?", 1)
}

func TestEveryStateOfAPhotoRendersAndItsLinksWork(t *testing.T) {
	s := newTestServer(t)
	page, _ := addSmallPhoto(t, s)
	links := regexp.MustCompile(`href="(/foto/[^"]*|/\?entradas[^"]*)"`)
	for _, rest := range []string{
		"", "&cinza=1&ocultas=90&celula=24-24", "&dano=riscos&embaralhar=1&canal=3", "&dano=blocos&projetar=1",
		"&dano=linhas&projetar=1&celula=1-1", "&dano=pincel", "&dano=pincel&tracos=0-0_255-255-9-9",
		"&painel=posto&posto=24", "&painel=posto&posto=1&projetar=1", "&painel=retalhos&celula=1-24",
		"&painel=retalhos&projetar=1",
	} {
		var body string
		for _, l := range i18n.Languages() {
			w := get(t, s, page+rest+"&esperar=1", "Accept-Language", l.Code, "Cookie", owner)
			body = dataURLs.ReplaceAllString(w.Body.String(), "")
			flaw := flaws.FindString(body)
			if w.Code != http.StatusOK || flaw != "" || strings.Contains(body, "<b>gato") {
				t.Errorf("%s in %s: status %d, flaw %q", rest, l.Code, w.Code, flaw)
			}
		}
		for _, match := range links.FindAllStringSubmatch(body, -1) {
			if w := get(t, s, html.UnescapeString(match[1])); w.Code != http.StatusOK {
				t.Errorf("%s links to %s: status %d", rest, match[1], w.Code)
			}
		}
	}
}

func TestThePicturesAreThoseThatTheScoresAreAbout(t *testing.T) {
	s := newTestServer(t)
	page, truth := addSmallPhoto(t, s)
	page += "&estrategia=efeitos&ocultas=25"
	original, _ := getImage(t, s, imageOf(page, "original"))
	_, hidden := getImage(t, s, imageOf(page, "danificada"))
	recovered, _ := getImage(t, s, imageOf(page, "recuperada"))
	whole, _ := getImage(t, s, imageOf(page, "camadas")+"&posto=24")
	if !reflect.DeepEqual(original, truth) || !reflect.DeepEqual(whole, truth) || hidden.Count() != 144 {
		t.Errorf("the original differs, or %d pixels are hidden", hidden.Count())
	}
	score := photo.Case{Truth: truth, Hidden: hidden}.Score(recovered)
	portuguese, _ := i18n.Find("pt")
	wantWords(t, get(t, s, page+"&esperar=1"), http.StatusOK, "erro típico "+portuguese.Fixed(score.Typical, 2))

	saved := get(t, s, imageOf(page, "recuperada")+"&baixar=1").Header().Get("Content-Disposition")
	if !strings.HasPrefix(saved, "attachment") || !strings.Contains(saved, "gato-efeitos.png") {
		t.Errorf("it is saved as %s", saved)
	}
}

func TestAPhotoKeepsOnlyItsPixelsAndIsItsOwnersToDelete(t *testing.T) {
	s := newTestServer(t)
	sent, err := os.ReadFile("../internal/photofile/testdata/turned-6.jpg")
	if err != nil || !bytes.Contains(sent, []byte("SecretCamera")) {
		t.Fatal("the file has no metadata to lose:", err)
	}
	page := sendPhoto(t, s, "IMG_1.jpg", sent).Header().Get("Location")
	id := strings.TrimPrefix(page, "/foto?foto=")
	stored, err := s.site.DB.DatasetFile(t.Context(), id)
	if err != nil || len(stored) == 0 || bytes.Contains(stored, []byte("SecretCamera")) {
		t.Errorf("%d bytes are stored, perhaps with the metadata: %v", len(stored), err)
	}
	if again := upload(t, s, "IMG_1.jpg", string(sent)).Header().Get("Location"); again != page {
		t.Errorf("sent again as a table, it went to %s", again)
	}
	if listed, err := s.site.DB.Datasets(t.Context()); err != nil || len(listed) != 1 || listed[0].Cols != 48 {
		t.Errorf("the operator sees %+v, %v", listed, err)
	}
	wantWords(t, get(t, s, "/foto?painel=retalhos", "Cookie", owner), http.StatusOK, "IMG_1")
	wantWords(t, get(t, s, page), http.StatusOK, "32 × 48")
	wantWords(t, get(t, s, "/?dados="+id), http.StatusNotFound)
	if w := get(t, s, "/dados/"+id); w.Header().Get("Location") != page {
		t.Errorf("its page as a dataset: status %d", w.Code)
	}

	wantWords(t, postForm(t, s, "/dados/"+id+"/apagar", "visitor=OTHER", nil), http.StatusForbidden)
	wantWords(t, postForm(t, s, "/dados/"+id+"/apagar", owner, nil), http.StatusSeeOther)
	for _, path := range []string{page, imageOf(page, "recuperada"), imageOf(page, "miniatura")} {
		wantWords(t, get(t, s, path), http.StatusNotFound, "Foto não encontrada")
	}
}

func TestARefusedPhotoSaysWhy(t *testing.T) {
	s := newTestServer(t)
	s.site.DataQuota.PerOwner = 5000
	cat, _ := photofile.Sample("gato")
	wantWords(t, sendPhoto(t, s, "a.heic", []byte("\x00\x00\x00\x18ftypheic")), http.StatusUnprocessableEntity, "JPEG")
	wantWords(t, sendPhoto(t, s, "a.jpg", make([]byte, 21_000_000)), http.StatusRequestEntityTooLarge, "20 MB")
	wantWords(t, sendPhoto(t, s, "a.png", photofile.PNG(cat, nil)), http.StatusRequestEntityTooLarge, "Minha foto")
	wantWords(t, postForm(t, s, "/foto", owner, nil), http.StatusUnprocessableEntity, "nenhum arquivo")
}

func TestNoParameterOfAPhotoGivesAServerError(t *testing.T) {
	s := newTestServer(t)
	page, _ := addSmallPhoto(t, s)
	values := []string{"0", "1", "-1", "25", "1-1", "1-", "_", "256-0", "\xff", strings.Repeat("1-1_", 501)}
	paths := []string{page + "&dano=pincel", imageOf(page, "camada"), imageOf(page, "grupo"), "/foto/x.png?"}
	for _, path := range paths {
		for name := range strings.FieldsSeq("foto cinza dano ocultas sorteio tracos painel celula canal posto esboco") {
			for _, value := range values {
				if w := get(t, s, path+"&"+name+"="+url.QueryEscape(value)); w.Code >= 500 {
					t.Errorf("%s&%s=%.20q: status %d", path, name, value, w.Code)
				}
			}
		}
	}
}

func TestPaintingPastTheLimitKeepsWhatCameBefore(t *testing.T) {
	s := newTestServer(t)
	page, _ := addSmallPhoto(t, s)
	path := page + "&dano=pincel&tracos=" + strings.Repeat("9-9_", 499) + "1-2-3-4"
	wantWords(t, get(t, s, path), http.StatusBadRequest, "500 pontos")
	if stream := get(t, s, path, asFragments...).Body.String(); !strings.Contains(stream, "9-9_1-2&amp;") ||
		!strings.Contains(stream, "A tinta acabou") {
		t.Error("the strokes were not cut at the limit")
	}
}

func TestTheLoupeOffersNoWorkingInsideAHole(t *testing.T) {
	w := get(t, newTestServer(t), "/foto?dano=blocos&ocultas=90&estrategia=media-global")
	wantWords(t, w, http.StatusOK, "Só há estimativas")
	if strings.Contains(w.Body.String(), "entradas=") {
		t.Error("it links to a piece with nothing known")
	}
}

func TestPhotosAndTablesDoNotWaitForEachOther(t *testing.T) {
	s := newTestServer(t)
	page, _ := addSmallPhoto(t, s)
	occupy(t, s.site.Slow.Gate, jobs.Large)
	occupy(t, s.site.Slow.Gate, jobs.Small)
	wantWords(t, get(t, s, page+"&esperar=1"), http.StatusOK, "★")
}

func TestATeamsFunctionCompetesOnAPhoto(t *testing.T) {
	const code = "def principal(m, mascara):\n    m[mascara == 0] = 99\n    return m\n"
	file := testkit.File(t, t.TempDir(), "equipe.py", code)
	s := New(testConfig(t, t.TempDir(), file))
	page, _ := addSmallPhoto(t, s)
	page += "&estrategia=principal"
	wantWords(t, get(t, s, page+"&esperar=1"), http.StatusOK, "Recuperada: ", "★")
	_, hidden := getImage(t, s, imageOf(page, "danificada"))
	recovered, _ := getImage(t, s, imageOf(page, "recuperada"))
	for k, isHidden := range hidden {
		if isHidden && recovered.Channels[2][k] != 99 {
			t.Fatalf("pixel %d has %d", k, recovered.Channels[2][k])
		}
	}
}

func TestEachExampleTableOpensWithNoQuestion(t *testing.T) {
	s := newTestServer(t)
	for _, l := range i18n.Languages() {
		for id, shape := range map[string]string{"el-nino": "61 × 12", "pinguins": "344 × 4"} {
			w := postForm(t, s, "/dados?idioma="+l.Code, owner, url.Values{"exemplo": {id}})
			wantWords(t, get(t, s, "/?dados="+added(t, w)), http.StatusOK, shape)
		}
	}
	wantWords(t, postForm(t, s, "/dados", owner, url.Values{"exemplo": {"../x"}}), http.StatusBadRequest, "pinguins")
}
