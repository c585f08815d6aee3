package e2e

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/lab"
)

func TestACellExplainsItself(t *testing.T) {
	b := visit(t, "/?matriz=tabuada&estrategia=vizinhas")
	b.click(cell(3, 5))
	b.see("#panel", "Por que 15,0 na linha 3, coluna 5?", "são 6, 2 e 8",
		"estimada 15,05 verdadeira 15 erro +0,05", "está oculta na coluna 5")
	b.until(element(cell(6, 5)+".source") + "&&" + element(cell(3, 5)+"[aria-selected]"))
	if sources := b.count("#grid td.source"); sources != 3 {
		t.Errorf("%d sources marked", sources)
	}
	b.click("#peer-6")
	b.see(".comparison", "coluna 1 2 3 7 8", "−9,6 −6,6 −3,6 8,4 11,4", "−21 −15 −9 15 21")

	b.click("#strategy-media-linha")
	b.see("#panel", "Por que 12,6 na linha 3, coluna 5?")
	b.see("#grid .in-use", "12,60")
	b.reload()

	b.focus(cursor)
	b.press(kb.ArrowDown, kb.ArrowLeft, kb.ArrowLeft)
	b.see("#panel", "linha 4, coluna 3")
	b.at("celula=4-3")
	b.until("document.activeElement === " + element(cell(4, 3)))
}

func TestACellAnswersATap(t *testing.T) {
	b := visit(t, "/")
	run(b, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	run(b, chromedp.TapXY(b.centre(cell(1, 3))))
	b.see("#to-panel", "Por que 2,6 na linha 1, coluna 3?")
}

func TestSteppingThroughTheRounds(t *testing.T) {
	b := visit(t, "/guia")
	b.click(`#efeitos a[href*="entradas"]`)
	b.see(cell(1, 1), "3,7")
	b.click("#next-step")
	b.see(cell(1, 1), "5,0")
	b.see(".pseudocode [aria-current]", "média de")
	b.see("#grid .in-use", "1,33")
	b.until(element(".pseudocode li:nth-child(6)[aria-current]") + "&&" + element(`.chart circle[cx="1.7%"]`))

	b.click("#play")
	b.see(".player", "3 de 60", "Pausar")
	b.click("#play")
	b.see(".player", "Reproduzir")
	if b.count("[data-autoplay]") != 0 {
		t.Error("still playing")
	}

	b.focus("#step")
	b.press(kb.End)
	b.see(cell(1, 1), "1,0")
	b.see("#narration", "Rodada 30")
	b.click("#previous-step")
	b.at("passo=59")
	b.click("#strategy-vizinhas")
	b.see(".player", "0 de 6")
}

func TestExperimentingAndUndoing(t *testing.T) {
	b := visit(t, "/?entradas=*1,5;1,5")
	before := b.text("#scores tbody")
	b.click(cell(2, 1))
	b.see("#panel", "Linha 2, coluna 1")
	b.do(element("#value") + ".select()")
	b.press("dez", kb.Enter)
	b.see("#complaint", "Use um número")
	b.seeValue("value", "dez")
	b.do(element("#value") + ".select()")
	b.press("−2,5", kb.Enter)
	b.see(cell(2, 1), "−2,5")
	b.see("#scores", "Média global★ 0,20 1,50", "Média da coluna 0,47 3,50")

	b.click("#toggle")
	b.see("#caption", "2 alterações")
	b.reload()
	b.see("#scores", "Média global★ 3,43 6,01")
	b.click("#undo")
	b.see("#scores tbody", before)

	b.click("#tab-copiar")
	b.do(`addEventListener("copy", () => { window.copied = getSelection().toString() })`)
	b.click("#copy-numpy")
	b.until(`window.copied?.includes("mascara = np.array([\n    [0, 1],\n    [1, 1],")`)
	b.see("#latex", `\text{?} & 5`, `\mathbf{3{,}7} & 5`)
}

func TestManyDrawsAndTheShareChart(t *testing.T) {
	b := visit(t, "/torneio")
	b.click("#draws-1000")
	b.see("#standings", "Sorteios 0 a 999", "desvio", "%")
	b.see(".results tbody tr:nth-child(5)", "0,00 ± 0,00")

	b.open("/?matriz=listras").click("#tab-curva")
	b.until(`document.querySelectorAll(".chart path").length === 5 && ` +
		element(".chart svg") + `.textContent.includes("Vizinhas")`)
	b.see(".chart table", "30% 1,05 0,00 1,11 0,00 0,00")
}

func TestAnExerciseAsksForAPredictionFirst(t *testing.T) {
	b := visit(t, "/exercicios")
	if b.count("#xadrez-open, #xadrez-toggle, .solution") != 0 {
		t.Error("the case or the answer came before a prediction")
	}
	b.click("#xadrez-nulo")
	b.until(element("#xadrez-open[target]"))
	newTab(t, "").open(eval[string](b, element("#xadrez-open")+".href")).see(chosenScore, "Média da linha 1,05")
	b.click("#xadrez-toggle")
	b.see("#xadrez .solution", "A resposta é outra", "O erro relativo é 1,05")
}

func TestProjecting(t *testing.T) {
	b := visit(t, "/?matriz=tabuada")
	b.click("#project")
	b.at("projetar=1")
	b.press("r", kb.PageDown, kb.ArrowRight, kb.ArrowRight, kb.ArrowRight, kb.PageUp)
	b.see(chosenScore, "Efeitos de linha e coluna ? ?")
	b.press("r")
	b.see(chosenScore, "0,53 7,67")
	b.see(cell(1, 2), "verdadeira 2")
	b.press("m")
	b.see("#caption", "Soma de efeitos", "Observada")
	b.see(chosenScore, "? ?")

	b.press("?")
	b.until(element("#keys[open]"))
	b.press(kb.Escape)
	b.until("!" + element("#keys[open]"))
	b.press(kb.Escape)
	b.until(element("body.lab"))
	b.see(chosenScore, "? ?")
	b.audit()
	b.click("#project")
	b.at("projetar=1")
	b.see(chosenScore, "? ?")
	b.press(kb.Escape)
	b.until(element("body.lab"))
	b.click("#cover")
	b.see("#scores", "★")
}

const nothingScrolls = `[...document.querySelectorAll("html, main, .scroller, #matrix-area, #idea")].every(
	e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)`

func TestEveryMatrixFitsTheScreen(t *testing.T) {
	b := newTab(t, serve(t))
	for _, screen := range []struct {
		width, height int64
		query         string
	}{
		{1366, 768, ""}, {1024, 768, "&projetar=1&resposta=revelada"}, {1920, 1080, "&projetar=1&resposta=revelada"},
	} {
		b.resize(screen.width, screen.height)
		for _, kind := range lab.Kinds() {
			id := kind.ID
			b.open("/?estrategia=efeitos&matriz=" + id + screen.query)
			fits := nothingScrolls + " && " + element("#grid") + ".getBoundingClientRect().top > 0"
			if !eval[bool](b, "document.fonts.ready.then(() => "+fits+")") {
				t.Errorf("%s scrolls at %v", id, screen)
			}
		}
	}
}

func (b *tab) printedPages() int {
	b.t.Helper()
	return len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(run(b, chromedp.PrintToPDF()), -1))
}

func TestAWorksheetPrintsOnTwoPages(t *testing.T) {
	b := newTab(t, serve(t))
	for _, id := range []string{"filmes", "sensores", "imagem"} {
		b.open("/desafio/folha?matriz=" + id)
		if pages := b.printedPages(); pages != 2 {
			t.Errorf("%s takes %d pages", id, pages)
		}
	}
}

func TestAWorksheetHasEveryNumberWithinThePaper(t *testing.T) {
	const printable = 658 // pixels: A4 less its margins
	b := newTab(t, serve(t))
	long := strings.Repeat(strings.Repeat("-123456.78,", 11)+"987654.32\n", 12)
	for entries, content := range map[int]string{20 * 20: table(20), 40 * 40: table(40), 12 * 12: long} {
		b.open("/dados").drop("table.csv", content)
		b.open("/desafio/folha?dados=" + path.Base(eval[string](b, "location.pathname")))
		b.resize(printable, 1000)
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		legible := eval[int](b, `document.fonts.ready.then(() =>
			[...document.querySelectorAll(".key .grid tbody td")].filter(td =>
				td.innerText && td.getBoundingClientRect().right <= innerWidth && td.scrollWidth <= td.clientWidth &&
				parseFloat(getComputedStyle(td).fontSize) >= 9).length)`)
		if legible != entries || b.count(".card:not(.key) .grid tbody td:not(.note)") != entries {
			t.Errorf("%d of the key's %d numbers can be read", legible, entries)
		}
	}
}
