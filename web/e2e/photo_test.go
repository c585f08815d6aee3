package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/photofile"
)

const mainPicture = "#pictures figure:nth-child(2) svg"

// visitOwnPhoto drops a picture on the page. It is small, so that every strategy is quick.
func visitOwnPhoto(t *testing.T) *tab {
	t.Helper()
	portrait, _ := photofile.Sample("retrato")
	path := filepath.Join(t.TempDir(), "eu.png")
	if err := os.WriteFile(path, photofile.PNG(photofile.Reduced(portrait, 48), nil), 0o600); err != nil {
		t.Fatal(err)
	}
	b := visit(t, "/foto?painel=retalhos")
	b.dropPaths(path)
	b.see("#caption", "eu", "48 × 48")
	b.until(element("#scores .best"))
	return b
}

// seePictures waits until every picture on the page is one that the browser can draw.
func (b *tab) seePictures() {
	b.t.Helper()
	b.until(`!document.querySelector("[aria-busy=true]")`)
	if !eval[bool](b, `Promise.all([...document.querySelectorAll("#pictures image")].map(e => e.decode()))
		.then(all => all.length === 3)`) {
		b.t.Error("a picture is missing")
	}
}

func TestAPhotoIsRecoveredShuffledAndDeleted(t *testing.T) {
	b := visitOwnPhoto(t)
	b.seePictures()
	b.audit()
	mean := b.text("#scores tbody tr")
	b.click("#strategy-vizinhas")
	b.see("#pictures", "Recuperada: Linhas vizinhas")
	b.click("#shuffle")
	b.see("#pictures", "Embaralhada")
	b.see("#scores tbody tr", mean)
	b.click("#damage-linhas")
	b.at("dano=linhas&ocultas=30&embaralhar=1&estrategia=vizinhas")
	b.seePictures()

	b.click("#delete summary")
	b.click("#delete button")
	b.see("#caption", "Retrato")
	if own := b.count("#matrices a") - len(photofile.SampleIDs()); own != 0 {
		t.Errorf("%d pictures are left", own)
	}
}

func TestAPhotoSharpensAsItStreams(t *testing.T) {
	b := visit(t, "/foto?cinza=1&painel=retalhos")
	b.do(`window.shown = new Set();
		const href = () => ` + element(mainPicture+" image") + `.getAttribute("href");
		document.addEventListener("arrived", () => shown.add(href()))`)
	b.click("#tab-lupa")
	b.until(`[...shown].some(href => href.endsWith("estrategia=auto"))`)
	b.until(`[...shown].some(href => href.includes("esboco="))`)
}

func TestTheLoupeFollowsTheMouseUntilAClickAndOpensInTheLab(t *testing.T) {
	b := visitOwnPhoto(t)
	x, y := b.centre(mainPicture)
	b.see("#loupe", "Linhas 21–28, colunas 21–28")
	run(b, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x-120, y-120))
	b.see("#loupe", "Linhas 1–8, colunas 1–8")
	run(b, chromedp.MouseClickXY(x+2, y+2))
	b.at("celula=25-25")
	run(b, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x-120, y-120))
	b.focus(mainPicture)
	b.press(kb.ArrowRight)
	b.see("#loupe", "Linhas 21–28, colunas 22–29")

	b.click("#channel-blue")
	b.at("canal=3")
	const numbers = `.map(e => e.textContent.trim()).join()`
	known := eval[string](b, `[...document.querySelectorAll("#loupe g:not(.estimated)")]`+numbers)
	b.click("#in-lab")
	b.see("#panel", "Por que")
	b.until(`[...document.querySelectorAll("#grid tbody td:not(.note, .estimate)")]` + numbers + ` === "` + known + `"`)
}

func TestPaintingUndoingAndGoingBack(t *testing.T) {
	b := visitOwnPhoto(t)
	b.click("#damage-pincel")
	b.see("#board", "Pinte sobre a foto")
	x, y := b.centre(mainPicture + "[data-paint]")
	for _, down := range []float64{0, 60} {
		b.mouse(input.DispatchMouseEventTypeMousePressed, x-50, y+down)
		b.mouse(input.DispatchMouseEventTypeMouseMoved, x, y+down)
		b.mouse(input.DispatchMouseEventTypeMouseReleased, x+50, y+down)
	}
	const strokes = `new URL(location).searchParams.get("tracos")`
	b.until(`/^\d+-12\d(-\d+-12\d){2}_\d+-18\d(-\d+-18\d){2}$/.test(` + strokes + `)`)
	b.until(element("#scores .best"))
	b.seePictures()
	b.click("#damage-pixels")
	b.at("dano=pixels")
	b.click("#damage-pincel")
	b.at("dano=pincel")
	b.click("#undo")
	b.until(`!` + strokes + `.includes("_")`)
	b.click("#clear")
	b.until(strokes + ` === null`)
	b.do("history.back()")
	b.until(strokes + ` && ` + element("#undo[href]"))
}

func TestAPictureThatFailedToLoadIsAskedForAgain(t *testing.T) {
	var asked atomic.Int32
	failOnce := func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/foto/camadas.png" && asked.Add(1) == 1 {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
	b := newTab(t, serve(t, failOnce)).open("/foto?foto=bandeira&painel=retalhos")
	b.click("#tab-posto")
	b.see("#spectrum", "o posto é 3")
	b.await(func() bool { return asked.Load() > 1 })
	b.seePictures()
	b.takeErrors() // the browser logs the 502
}

func TestAPhotosRankAndPatches(t *testing.T) {
	b := visitOwnPhoto(t)
	b.click("#tab-posto")
	b.see("#spectrum", "10 camadas", "2880")
	b.focus("#rank")
	b.press(kb.End)
	b.see("#spectrum", "48 camadas", "200%", "0,0")
	b.seePictures()
	b.audit()
	b.click("#tab-retalhos")
	b.see("#spectrum", "valores singulares dos retalhos", "na foto inteira")
	b.seePictures()
	b.audit()
}

func TestAPhotoCanBeProjectedAndFitsAPhone(t *testing.T) {
	b := visitOwnPhoto(t)
	b.resize(360, 740)
	b.until(`document.documentElement.scrollWidth <= 360`)
	b.resize(1024, 768)
	b.click("#project")
	b.at("projetar=1")
	for _, step := range [][2]string{{"e", "embaralhar=1"}, {"d", "riscos"}, {"p", "posto=10"}, {"p", "retalhos"}} {
		b.press(step[0])
		b.at(step[1])
		b.seeWithinTheScreen()
	}
}
