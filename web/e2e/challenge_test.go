package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/lab"
)

func (b *tab) seeValue(id, want string) {
	b.t.Helper()
	b.until(element("#"+id) + `.value === "` + want + `"`)
}

func (b *tab) seeFocus(id string) {
	b.t.Helper()
	b.until(`document.activeElement.id === "` + id + `"`)
}

func TestAChallengeByKeyboard(t *testing.T) {
	b := visit(t, "/desafio?entradas=*2.5,1,*-1;4,*0.5,6;*7,8,9")
	b.focus("#c-1-1")
	b.press("2,5", kb.ArrowDown)
	b.seeFocus("c-3-1")
	b.press("7.0", kb.ArrowUp, kb.ArrowRight)
	b.seeFocus("c-1-3")
	b.press("−1", kb.Tab, "meio", kb.Enter, kb.Enter)
	b.seeFocus("check")

	b.press(kb.Enter)
	b.see("#complaint", "Linha 2, coluna 2")
	b.seeFocus("c-2-2")
	b.reload()
	for id, typed := range map[string]string{"c-1-1": "2,5", "c-1-3": "−1", "c-2-2": "meio", "c-3-1": "7.0"} {
		b.seeValue(id, typed)
	}
	b.until(element("#c-2-2[aria-invalid]"))

	b.do(element("#c-2-2") + ".select()")
	b.press(",5", kb.Enter, kb.Enter, kb.Enter)
	b.see("#verdict", "1º lugar entre 6", "Você 0,00 0,00")
	b.seeFocus("outcome")
	b.see(cell(1, 3), "−1 verdadeira −1")

	b.do("history.back()")
	b.seeValue("c-2-2", ",5")
	b.do("history.forward()")
	b.click("#again")
	b.seeValue("c-1-1", "")
}

func TestAGuessReachesTheURLOnceTheBrowserAllowsIt(t *testing.T) {
	b := visit(t, "/desafio")
	b.do(`history.replaceState = () => { throw new DOMException("too many", "SecurityError") }`) // as Safari does
	b.click("#c-1-1")
	b.press("45")
	b.do(`delete history.replaceState`)
	b.until(`location.search.endsWith("c-1-1=45")`)
}

func TestTheOutcomeTakesTheFocusAfterAClickThatGaveNone(t *testing.T) {
	b := visit(t, "/desafio")
	b.do(element("#check") + ".click()") // Safari does not focus a button
	b.seeFocus("outcome")
}

func TestAPhoneCanEnterANegative(t *testing.T) {
	b := visit(t, "/desafio?entradas=*-3,1")
	b.resize(360, 740)
	b.click("#c-1-1")
	b.press("3")
	b.click("#sign")
	b.seeValue("c-1-1", "−3")
	b.seeFocus("c-1-1")
	b.click("#check")
	b.see("#verdict", "Você 0,00")
}

func TestGuessesFollowTheSliderAndTheLanguageButNotAnotherMatrix(t *testing.T) {
	b := visit(t, "/desafio")
	b.click("#c-1-1")
	b.press("4,5")
	b.focus("#share")
	b.press(kb.ArrowRight)
	b.see("#draw", "17 de 48")
	b.seeValue("c-1-1", "4,5")

	b.click("#c-1-3")
	b.press("2")
	b.click("[hreflang=en]")
	b.see("#check", "Check")
	b.seeValue("c-1-3", "2")

	b.click("#c-1-6")
	b.press("1")
	b.click("#matrix-tabuada")
	b.see("#caption", "Times table")
	b.until(`!location.search.includes("c-1")`)
	b.seeValue("c-1-1", "")
}

func TestASlowReplyKeepsWhatWasTypedMeanwhile(t *testing.T) {
	slow, release := holdBack(t, "ocultas=35")
	b := newTab(t, serve(t, slow)).open("/desafio?matriz=tabuada")
	b.focus("#share")
	b.press(kb.ArrowRight)
	b.click("#c-1-2")
	b.press("4,")
	release()
	b.see("#draw", "22 de 64")
	b.press("5")
	b.seeValue("c-1-2", "4,5")
	b.click("#matrix-tabuada") // the one on show
	b.reload()
	b.seeValue("c-1-2", "4,5")
}

func TestAVastGridKeepsItsHeadingsInSightAndIsDrawnWhole(t *testing.T) {
	b := visit(t, "/dados").drop("table.csv", table(lab.MaxByHand))
	b.click("#in-challenge")
	b.until(element("#check"))
	last := eval[string](b, `[...document.querySelectorAll("td input")].at(-1).id`)
	b.click("#" + last)
	b.press("meio")
	b.click("#check")
	b.see("#complaint", "Linha 40")
	b.seeFocus(last)
	b.until(`(cell => [
		cell.closest("table").rows[0].cells[cell.cellIndex],
		cell.parentElement.cells[0],
	].every(heading => {
		const r = heading.getBoundingClientRect();
		return document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2) === heading;
	}))(document.activeElement.parentElement)`)

	b.do(element("#"+last) + ".select()")
	b.press("1")
	for _, control := range []string{"#check", "#again"} {
		b.click(control)
		b.until("!" + element(control) + " && " + element(cell(40, 40)) + ".checkVisibility()")
	}
}
