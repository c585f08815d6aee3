package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

func TestSeeingTheRank(t *testing.T) {
	b := visit(t, "/?matriz=ruido")
	b.click("#group")
	b.click("#tab-posto")
	b.seeCase("ruido", estimate.ALS, lab.Draw{Share: 30})
	b.see("#panel", "Posto 2, escolhido pela estratégia", "Valores singulares")
	b.at("painel=posto")
	b.audit()

	b.focus("#rank")
	b.press(kb.ArrowRight)
	third := estimate.ALS
	third.Rank = 3
	b.seeCase("ruido", third, lab.Draw{Share: 30})
	b.until(`document.querySelectorAll(".layers img").length === 4`)
	b.click("#matrix-coluna-oculta")
	b.see("#panel", "Nenhum posto recupera a coluna 5")

	b.click("#strategy-auto")
	b.see("#panel", "Os modelos testados", "Superfície suave")
	b.audit()
	b.click("#group")
	b.until(`document.querySelectorAll("#scores tbody tr").length === 5`)
}

func TestProjectingTheRank(t *testing.T) {
	b := visit(t, "/?matriz=ruido&estrategia=als&painel=posto")
	b.see("#panel", "Posto 2")
	b.click("#project")
	b.at("projetar=1")
	b.see("#scores", "Posto 2, escolhido pela estratégia", "Valores singulares")
	b.press(kb.ArrowRight)
	b.see("#scores", "Posto 3, escolhido por você")
	b.audit()
	b.press("r")
	b.until(`!document.querySelector(".layers, .histogram")`)
}

func TestAnUnfinishedPageFinishesByItself(t *testing.T) {
	b := visit(t, "/torneio?grupo=posto-baixo&sorteios=10")
	b.see("#standings", "Sorteios 0 a 9", "1º Combinação automática")
	b.audit()
}
