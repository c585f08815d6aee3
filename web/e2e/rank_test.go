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
	b.see("#idea", "Posto 2, escolhido pela estratégia", "Valores singulares")
	b.press(kb.ArrowRight)
	b.see("#idea", "Posto 3, escolhido por você")
	b.audit()
	b.press("r")
	b.until(`!document.querySelector(".layers, .histogram")`)
}

func TestAnUnfinishedPageFinishesByItself(t *testing.T) {
	b := visit(t, "/torneio?grupo=posto-baixo&sorteios=10")
	b.see("#standings", "Sorteios 0 a 9", "1º Combinação automática")
	b.audit()
}

func TestACellLightsItsFactors(t *testing.T) {
	b := visit(t, "/?matriz=tabuada&estrategia=als&posto=1")
	b.click("#tab-fatores")
	b.click(cell(3, 5))
	b.see("#grid tbody .factor.in-use", "3,00")
	b.see("#grid tfoot .factor.in-use", "5,00")
	b.until(element("#panel .formula") + `.textContent.endsWith("3⋅5≈15")`)
	b.audit()
}

func TestTheMapPutsAnaBesideGabiAndMovesWithTheRounds(t *testing.T) {
	b := visit(t, "/?estrategia=als&posto=2&painel=fatores")
	b.do(`window.pointOf = name => [...document.querySelectorAll(".factor-map g")]
			.find(g => g.textContent.trim() === name).transform.baseVal[0].matrix;
		window.fromAna = name => Math.hypot(pointOf(name).e - pointOf("Ana").e, pointOf(name).f - pointOf("Ana").f)`)
	b.until(`Math.max(fromAna("Gabi"), fromAna("Ação")) < Math.min(fromAna("Hugo"), fromAna("Musical")) / 2`)
	b.do(`window.settled = pointOf("Ana").f`)
	b.focus("#step")
	b.press(kb.Home)
	b.at("painel=fatores&passo=0")
	b.until(`Math.abs(pointOf("Ana").f - settled) > 10`)
}

func TestAStepExplainsTheNumberOnShow(t *testing.T) {
	b := visit(t, "/?estrategia=als&posto=2&passo=1")
	b.click(cell(1, 1))
	b.at("celula=1-1&passo=1")
	b.see(cell(1, 1), "3,1")
	b.until(element("#panel .formula") + `.textContent.endsWith("≈3,1")`)
	b.see(".system", "linha 1 (Ana)", "1,34 0,58")
	b.audit()
	b.click("#next-step")
	b.see(".system", "coluna 1 (Ação)")
}
