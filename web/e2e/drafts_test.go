package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (b *tab) typeIn(id, text string) {
	b.t.Helper()
	b.click("#" + id)
	b.do("document.activeElement.select()")
	b.press(text)
}

func (b *tab) goTo(path string) {
	b.t.Helper()
	b.click(`#top nav a[href^="` + path + `"]`)
	b.until(`location.pathname === "` + path + `" && document.readyState === "complete"`)
}

func TestEachCaseKeepsItsGuesses(t *testing.T) {
	b := visit(t, "/desafio?matriz=tabuada")
	b.click("#matrix-filmes")
	b.at("filmes")
	b.typeIn("c-1-1", "4,5")
	b.do("history.back()")
	b.see("#caption", "Tabuada")
	b.typeIn("c-1-2", "2")
	b.click("#matrix-filmes")
	b.see("#caption", "filmes")
	b.seeValue("c-1-1", "4,5")

	b.goTo("/guia")
	b.goTo("/desafio")
	b.seeValue("c-1-1", "4,5")
	b.click(`a[href^="/desafio/folha"]`)
	b.click(`.worksheet .actions a`)
	b.seeValue("c-1-1", "4,5")
	b.click("#matrix-tabuada")
	b.see("#caption", "Tabuada")
	b.seeValue("c-1-2", "2")

	b.click("#clear")
	b.seeValue("c-1-2", "")
	b.open("/desafio?matriz=tabuada").seeValue("c-1-2", "")
	b.open("/desafio?matriz=filmes").seeValue("c-1-1", "4,5")
	b.click("#check")
	b.see(cell(1, 1), "4,5 verdadeira")
}

func TestALinkShowsItsOwnGuessesAndSparesTheDraft(t *testing.T) {
	b := visit(t, "/desafio")
	b.typeIn("c-1-1", "4")
	b.typeIn("c-1-3", "5")
	b.open("/desafio?c-1-1=1&c-1-6=2").reload()
	b.typeIn("c-1-6", "3")
	b.seeValue("c-1-1", "1")
	b.seeValue("c-1-3", "")

	b.open("/desafio")
	for id, want := range map[string]string{"c-1-1": "4", "c-1-3": "5", "c-1-6": "3"} {
		b.seeValue(id, want)
	}
}

func TestAFriendsLinkNeitherJoinsNorErasesTheDraft(t *testing.T) {
	b := visit(t, "/desafio")
	b.typeIn("c-1-1", "4")
	b.open("/desafio?c-1-3=1").typeIn("c-1-6", "3")
	b.open("/desafio").seeValue("c-1-6", "3")
	b.seeValue("c-1-3", "")

	b.open("/desafio?c-1-1=1&conferir=1").click("[data-clears]")
	b.seeValue("c-1-1", "4")
	b.open("/desafio").seeValue("c-1-6", "3")
}

func TestBackUndoesAClearing(t *testing.T) {
	b := visit(t, "/desafio")
	b.typeIn("c-1-1", "4")
	b.click("#clear")
	b.seeValue("c-1-1", "")
	b.do("history.back()")
	b.seeValue("c-1-1", "4")
	b.goTo("/guia")
	b.open("/desafio").seeValue("c-1-1", "4")
}

func TestBackAndASecondTabRollNothingBack(t *testing.T) {
	b := visit(t, "/desafio")
	b.typeIn("c-1-1", "4")
	b.click("[hreflang=en]")
	b.see("#check", "Check")
	b.typeIn("c-1-1", "2")
	b.typeIn("c-1-3", "5")
	b.do("history.back()")
	b.until(`!location.search.includes("idioma") && document.readyState === "complete"`)
	b.seeValue("c-1-1", "2")
	b.seeValue("c-1-3", "5")

	second := b.sibling().open("/desafio")
	second.seeValue("c-1-3", "5")
	second.typeIn("c-1-6", "1")
	b.seeValue("c-1-6", "1")
}

func TestTypingBelongsToTheGridOnShow(t *testing.T) {
	for name, goOn := range map[string]func(*tab){
		"typing":     func(b *tab) { b.typeIn("c-1-3", "5") },
		"handing in": func(*tab) {},
	} {
		t.Run(name, func(t *testing.T) {
			b := visit(t, "/desafio")
			b.typeIn("c-1-1", "4")
			b.setOffline(true)
			b.click("#matrix-tabuada")
			b.until("!" + element("#offline") + ".hidden")
			goOn(b)
			b.click("#check")
			b.setOffline(false)
			b.see(cell(1, 1), "4 verdadeira")
			b.see("#caption", "Notas de filmes")
			b.click("#matrix-tabuada")
			b.see("#caption", "Tabuada")
			b.until(`!location.search.includes("c-")`)
			b.takeErrors() // the browser logged the failed requests
		})
	}
}

func TestPredictionsOutlastTheMenu(t *testing.T) {
	b := visit(t, "/exercicios")
	b.click("#xadrez-nulo")
	b.click("#xadrez-toggle")
	b.click("#soma-um")
	b.at("palpite-soma=um")
	b.goTo("/guia")
	b.goTo("/exercicios")
	b.see("#xadrez .solution", "A resposta é outra")
	b.until(element("#soma-um[aria-current]"))

	b.click("#clear")
	b.until("!" + element(".exercise [aria-current]"))
	b.open("/exercicios?palpite-colunas=" + eval[string](b, element("#colunas a")+`.id.slice("colunas-".length)`))
	b.until(`document.querySelectorAll(".exercise [aria-current]").length === 1`)
	b.open("/exercicios").at("/exercicios")
	if chosen := b.count(".exercise [aria-current]"); chosen != 0 {
		t.Errorf("%d predictions after starting over", chosen)
	}
}

func TestATypoIsExplainedBesideItsCellOnAPhone(t *testing.T) {
	b := visit(t, "/desafio?matriz=imagem")
	b.resize(360, 400)
	b.click(firstHole)
	b.press("meio", kb.Enter)
	b.seeInSight("#complaint", firstHole, "10")
	b.press("-0,25", kb.Enter)
	b.click("#check")
	b.see("#complaint", "Linha 1")
	b.seeInSight("#complaint", ":focus", "10")
	b.until(`[...document.querySelectorAll("td input")].every(input => input.scrollWidth <= input.clientWidth)`)
}

func TestABrowserThatRefusesStorageStillPlays(t *testing.T) {
	site := serve(t)
	r := startRound(t, site, "0")
	r.ana.do(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("no", "SecurityError") }})`)
	r.ana.press("3")
	r.ana.see("#feedback", "Palpites salvos")
	r.host.click("#reveal")
	r.ana.seeGuesses("3")
}
