package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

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
	b.until(element("#reading") + ` && document.readyState === "complete"`) // or its load event would end the next open
	return b
}

func TestPastingCellsAndAnsweringAQuestion(t *testing.T) {
	b := visit(t, "/dados")
	b.audit()
	b.do(element("#texto") + `.value = "\tjan\tfev\nRecife\t1.234\t\nNatal\t987\t1.100\nBelém\t5\t6"`)
	b.click("#read")
	b.see("#complaint", "“1.234” é de decimais ou de milhares?")
	b.takeErrors() // the browser logs the 422
	b.at("/dados/")
	b.reload()
	b.audit()
	b.click(`#question [value="decimal-comma=yes"]`)
	b.see("#reading", "3 linhas × 2 colunas. Falta 1 entrada")
	b.see("#remarks", "1234")
	b.audit()

	b.click("#open-room")
	b.click("#start")
	b.see("#stage", "Rodada 1: Células coladas", "Recife")
}

// dropPaths lets go of real files or folders over the page.
func (b *tab) dropPaths(paths ...string) *tab {
	b.t.Helper()
	x, y := b.centre("h1")
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: x, Y: y, Data: data})
	}
	return b
}

func TestClickingGivesAColumnAnotherRole(t *testing.T) {
	b := visit(t, "/dados").drop("turma.csv", "Nome;Faltas;P1;P2\nAna;2;7,5;8\nBia;0;;6\nCaio;5;9;4\n")
	b.see("#reading", "3 linhas × 3 colunas")
	b.click("#column-2")
	b.see("#column-2", "rótulos")
	b.click("#column-2")
	b.see("#column-2", "de fora")
	b.see("#reading", "3 linhas × 2 colunas")
	b.until(`document.activeElement.id === "column-2"`)
	b.audit()
	b.click("#row-2")
	b.see("#row-2", "de fora")

	b.click("#in-lab")
	b.see("#grid", "P1", "Bia")
	b.do("history.back()")
	b.see("#column-2", "de fora")
	b.click("#undo")
	b.see("#reading", "3 linhas × 3 colunas")
}

func TestAQuestionShowsItsCellAndTakesOneAnswer(t *testing.T) {
	class := "Nome;P1;P2\n" + strings.Repeat("Ana;7;8\nBia;6;5\n", 90) + "Caio;faltou;9\nDavi;4;-9999\n"
	b := visit(t, "/dados").drop("turma.csv", class)
	b.takeErrors() // the browser logs the 422
	b.seeInSight(".asked", "#sheet", "0")
	b.click(`#question [value="missing=faltou"]`)
	b.see("#complaint", "-9999")
	const secondClick = `new MouseEvent("click", {detail: 2, bubbles: true, cancelable: true})`
	b.do(element(`#question [value="known=-9999"]`) + ".dispatchEvent(" + secondClick + ")")
	b.click("#row-182")
	b.see("#row-182", "de fora")
	b.see("#complaint", "-9999")
}

func TestAPasteWinsOverTheFileThatBackRestores(t *testing.T) {
	b := visit(t, "/dados").dropPaths(testkit.File(t, t.TempDir(), "primeira.csv", table(4)))
	b.see("#reading", "4 linhas")
	b.do("history.back()")
	b.until(element("#arquivo"))
	b.do(element("#texto") + `.value = "1 2 3\n4 ? 6"`)
	b.click("#read")
	b.see("#reading", "2 linhas × 3 colunas")
}

func TestADroppedFolderIsABank(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "competição")
	if err := os.CopyFS(folder, os.DirFS("../../cmd/matriz-oculta/testdata/practice")); err != nil {
		t.Fatal(err)
	}
	arrays, _ := filepath.Glob(filepath.Join(folder, "gabarito_*"))
	visit(t, "/dados").dropPaths(folder).see("#reading", fmt.Sprintf("banco de %d matrizes", len(arrays)))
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
	return fmt.Sprintf(`import numpy as np
def principal(observada, mascara):
    return np.nan_to_num(observada, nan=%d)`, value)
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

func TestADatasetsPageKeepsWhatWasChosenAndUnfolded(t *testing.T) {
	b := visit(t, "/dados").drop("table.csv", "1,2,3\n4,,6\n7,8,9\n2,3,5\n")
	b.do(element("[name=estrategia]") + `.value = "media-coluna"`)
	b.click("#delete summary")
	b.click("#sheet thead th:nth-of-type(3) button")
	b.see("#reading", "2 colunas")
	b.until(element("#delete[open]") + " && " + element("[name=estrategia]") + `.value === "media-coluna"`)
}
