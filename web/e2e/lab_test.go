package e2e

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/number"
)

const chosenScore = "#scores .current"

// seeCase waits until the page shows the numbers that the core gives for a case.
func (b *tab) seeCase(id string, strategy estimate.Strategy, d lab.Draw) {
	b.t.Helper()
	specimen, _ := lab.Find(id)
	c := specimen.Case(d)
	attempts := c.Try(estimate.Strategy.Fit, strategy)
	f, a, hole := number.Format{DecimalMark: ","}, attempts[0], c.Observed.Holes()[0]
	b.see(chosenScore, f.Fixed(a.Relative, 2)+" "+f.Fixed(a.Typical, 2))
	b.see(cell(hole.Row+1, hole.Col+1), f.Fixed(a.Completed.At(hole.Row, hole.Col), 1))
	if got, want := b.count("#grid td.estimate"), len(c.Observed.Holes()); got != want {
		b.t.Fatalf("%d estimated cells, want %d", got, want)
	}
}

func TestControlsChangeTheLabAndTheURLFollows(t *testing.T) {
	b := visit(t, "/")
	b.do("window.samePage = true")

	b.see(cell(1, 1), "?") // a first visit shows the holes
	b.click("#matrix-tabuada")
	b.click("#strategy-media-global")
	b.seeCase("tabuada", estimate.GlobalMean, lab.Draw{Share: 30})
	b.click("#strategy-vizinhas")
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 30})
	b.until(element("#grid.fresh"))
	b.focus("#share")
	b.press(kb.ArrowRight, kb.ArrowRight)
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 40})
	b.click("#another-draw")
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 40, Number: 1})
	b.at("/?matriz=tabuada&estrategia=vizinhas&ocultas=40&sorteio=1")
	b.click("#standard-draw")
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 40})

	b.do("history.back()")
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 40, Number: 1})
	b.do("history.go(-3)")
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 30})
	b.until(element("#share") + `.value === "30" && window.samePage &&
		document.title.startsWith("Tabuada · Linhas vizinhas")`)

	b.reload()
	b.seeCase("tabuada", estimate.Neighbours, lab.Draw{Share: 30})
	b.do("history.back()")
	b.seeCase("tabuada", estimate.GlobalMean, lab.Draw{Share: 30})
}

func TestTheFourViews(t *testing.T) {
	b := visit(t, "/?matriz=tabuada")
	for _, v := range [][2]string{{"observada", "?"}, {"verdadeira", "2"}, {"erro", "+18,1"}, {"estimada", "20,1"}} {
		b.click("#view-" + v[0])
		b.until(textOf(cell(1, 2)) + ` === "` + v[1] + `"`)
	}
}

func TestThePageSaysWhenTheServerIsDownAndRecovers(t *testing.T) {
	for name, fail := range map[string]func(http.ResponseWriter){
		"dropped":     func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
		"bad gateway": func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
	} {
		t.Run(name, func(t *testing.T) {
			var down atomic.Bool
			b := newTab(t, serve(t, func(next http.Handler) http.Handler {
				return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if down.Load() {
						fail(w)
					} else {
						next.ServeHTTP(w, r)
					}
				})
			})).open("/")
			down.Store(true)
			b.click("#strategy-efeitos")
			b.until("!" + element("#offline") + ".hidden")
			down.Store(false)
			b.seeCase("filmes", estimate.Effects, lab.Draw{Share: 30})
			b.until(element("#offline") + ".hidden")
			b.takeErrors() // the browser logs the failed requests
		})
	}
}

func TestTheLabWorksWithoutScripts(t *testing.T) {
	b := newTab(t, serve(t))
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.open("/").click("#strategy-efeitos")
	b.at("estrategia=efeitos")
	b.focus("#share")
	b.press(kb.ArrowRight, kb.Tab, kb.Enter)
	b.seeCase("filmes", estimate.Effects, lab.Draw{Share: 35})
}

func TestSwitchingLanguageKeepsTheState(t *testing.T) {
	b := visit(t, "/")
	b.click("#matrix-tabuada")
	b.at("tabuada")
	b.click("[hreflang=en]")
	b.see("#caption", "Times table")
	b.click("#strategy-efeitos")
	b.see(chosenScore, "Row and column effects", "0.53 7.67")
}

func TestATournamentCellOpensItsCase(t *testing.T) {
	b := visit(t, "/torneio")
	if got := b.count(".results tbody tr:nth-child(5) .winner"); got != 3 {
		t.Errorf("%d winners on the stripes, want the 3 that tie", got)
	}
	b.click("#another-draw")
	b.at("sorteio=1")
	b.click(".results tbody tr:nth-child(4) td:last-child a")
	b.seeCase("xadrez", estimate.Neighbours, lab.Draw{Share: 30, Number: 1})
}
