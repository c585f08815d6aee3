package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/testkit"
)

// table is a square matrix with a pattern, as CSV.
func table(side int) string {
	var text strings.Builder
	for i := range side {
		for j := range side {
			fmt.Fprint(&text, i*j%23+(i+j)/4, map[bool]string{true: "\n", false: ","}[j == side-1])
		}
	}
	return text.String()
}

// drop lets go of a file over the page, and waits for the page that shows how it was read.
func (b *tab) drop(name, content string) *tab {
	b.t.Helper()
	b.do(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([` + strconv.Quote(content) + `], "` + name + `"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}))`)
	b.until(element("#reading"))
	return b
}

func TestPastingCellsAndAnsweringAQuestion(t *testing.T) {
	b := visit(t, "/dados")
	b.audit()
	b.do(element("#texto") + `.value = "\tjan\tfev\nRecife\t1.234\t\nNatal\t987\t1.100\nBelém\t5\t6"`)
	b.click("#read")
	b.see("#complaint", "“1.234” separa decimais ou milhares?")
	b.takeErrors() // the browser logs the 422
	b.do(element("[name=virgula]") + `.value = "yes"`)
	b.click("#read")
	b.see("#reading", "3 linhas × 2 colunas. Falta 1 entrada")
	b.see(cell(1, 1), "1234")
	b.audit()

	b.click("#open-room")
	b.click("#start")
	b.see("#stage", "Rodada 1: Células coladas", "Recife")
}

func TestSelectingACellOfAHeatMap(t *testing.T) {
	b := visit(t, "/dados").drop("grande.csv", table(41))
	b.click("#in-lab")
	b.click("#strategy-vizinhas")
	b.at("vizinhas")
	b.click("#grid svg")
	b.at("celula=21-21")
	b.press(kb.ArrowDown, kb.ArrowLeft, kb.ArrowLeft)
	b.see("#panel", "inha 22, coluna 19")
	b.audit()
}

func guessing(value int) string {
	return fmt.Sprintf("import numpy as np\ndef principal(observada, mascara):\n    return np.nan_to_num(observada, nan=%d)", value)
}

func withSolution(t testing.TB) (b *tab, save func(source string)) {
	t.Helper()
	dir := t.TempDir()
	server := newServer(t, []string{testkit.File(t, dir, "equipe.py", guessing(0))})
	b = newTab(t, server.site()).open("/?estrategia=principal")
	b.see(cell(1, 1), "0,0")
	return b, func(source string) { testkit.File(t, dir, "equipe.py", source) }
}

func TestSavingRedrawsThePage(t *testing.T) {
	b, save := withSolution(t)
	save("def principal(:")
	b.see("#scores", "Erro de sintaxe na linha 1")
	b.audit()
	save(guessing(3))
	b.see(cell(1, 1), "3,0")

	b.open("/torneio").see("#standings", "Sorteio padrão", "6º principal")
	save("principal = 1")
	b.see("#standings", "não tem uma função chamada principal")
}
