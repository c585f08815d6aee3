package e2e

import (
	"context"
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

// slowLine holds back every reply to an open page while it is stalled.
type slowLine struct {
	mu      sync.Mutex
	stalled context.Context
}

func (l *slowLine) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		stalled := l.stalled
		l.mu.Unlock()
		if stalled != nil && r.Header.Get("Datastar-Request") != "" {
			<-stalled.Done()
		}
		next.ServeHTTP(w, r)
	})
}

// quickly opens path and has act do all that it does before the first reply comes.
func quickly(t *testing.T, path string, act func(b *tab)) *tab {
	t.Helper()
	line := &slowLine{}
	b := newTab(t, serve(t, line.wrap)).open(path)
	b.until(`!("unfinished" in ` + element("#top") + `.dataset)`)
	b.do("window.samePage = true")
	stalled, release := context.WithCancel(t.Context())
	line.mu.Lock()
	line.stalled = stalled
	line.mu.Unlock()
	act(b)
	release()
	return b
}

// settleOn waits until the page, which was never loaded again, shows just that query.
func (b *tab) settleOn(query string) {
	b.t.Helper()
	b.at(query)
	b.until(`window.samePage && location.search === "?` + query + `"`)
}

func TestQuickClicksAddUpToAStateThatFits(t *testing.T) {
	const standard = "&ocultas=30&sorteio=0"
	for _, c := range []struct {
		name, path string
		clicks     []string
		want       string
	}{
		{
			"a cell that the smaller matrix lacks", "/?matriz=imagem",
			[]string{"#matrix-filmes", cell(8, 8)},
			"matriz=filmes&estrategia=media-global" + standard,
		},
		{
			"a cell that it has", "/?matriz=imagem",
			[]string{"#matrix-filmes", cell(2, 3)},
			"matriz=filmes&estrategia=media-global" + standard + "&celula=2-3",
		},
		{
			"a cell and an edit stay behind with their matrix", "/?celula=1-2",
			[]string{"#toggle", cell(2, 2), "#matrix-tabuada"},
			"matriz=tabuada&estrategia=media-global" + standard,
		},
		{
			"the next step is that of the new strategy", "/?estrategia=efeitos&passo=30",
			[]string{"#strategy-vizinhas", "#next-step"},
			"matriz=filmes&estrategia=vizinhas" + standard + "&passo=1",
		},
		{
			"a step back that is not yet on offer", "/?estrategia=efeitos&passo=0",
			[]string{"#next-step", "#next-step", "#previous-step"},
			"matriz=filmes&estrategia=efeitos" + standard + "&passo=1",
		},
		{
			"the next strategy follows the chosen one", "/?projetar=1",
			[]string{"#strategy-media-coluna", "#next"},
			"matriz=filmes&estrategia=efeitos" + standard + "&projetar=1",
		},
		{
			"a choice wins over the steps before it", "/?projetar=1",
			[]string{"#next", "#next", "#strategy-vizinhas"},
			"matriz=filmes&estrategia=vizinhas" + standard + "&projetar=1",
		},
		{
			"every click on another draw counts", "/",
			[]string{"#another-draw", "#another-draw", "#strategy-efeitos", "#another-draw"},
			"matriz=filmes&estrategia=efeitos&ocultas=30&sorteio=3",
		},
		{
			"hiding applies to the cell just chosen", "/?matriz=tabuada&celula=1-2",
			[]string{cell(3, 5), "#toggle"},
			"matriz=tabuada&estrategia=media-global" + standard + "&celula=3-5&revelar=3-5",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			quickly(t, c.path, func(b *tab) {
				for _, control := range c.clicks {
					b.click(control)
				}
			}).settleOn(c.want)
		})
	}
}

func TestASliderStopsAtTheNewStrategysLastStep(t *testing.T) {
	b := quickly(t, "/?estrategia=efeitos&passo=0", func(b *tab) {
		b.click("#strategy-vizinhas")
		b.focus("#step")
		b.press(kb.End)
	})
	b.see(".player", "18 de 18")
}

func TestARefusedValueGivesWayToAnotherCell(t *testing.T) {
	b := quickly(t, "/?celula=1-2", func(b *tab) {
		b.typeIn("value", "dez")
		b.press(kb.Enter)
		b.click(cell(3, 3))
	})
	b.settleOn("matriz=filmes&estrategia=media-global&ocultas=30&sorteio=0&celula=3-3")
}

func TestAReplyLeavesWhatIsBeingTyped(t *testing.T) {
	b := quickly(t, "/?celula=1-2", func(b *tab) {
		b.click("#another-draw")
		b.click("#another-draw")
		b.typeIn("value", "25")
		b.press(kb.ArrowLeft)
	})
	b.at("sorteio=2")
	b.press(",", kb.Enter)
	b.at("c-1-2=2.5")

	b.typeIn("value", "77")
	b.click(cell(8, 6))
	b.at("celula=8-6")
	b.until(element("#value") + `.value.length === 1`)
}

func TestAValueGoesToTheCellJustChosen(t *testing.T) {
	b := quickly(t, "/?celula=1-2", func(b *tab) {
		b.click(cell(3, 3))
		b.typeIn("value", "9")
		b.press(kb.Enter)
	})
	b.settleOn("matriz=filmes&estrategia=media-global&ocultas=30&sorteio=0&celula=3-3&c-3-3=9")
}

func TestAValueIsTheOneThatWasEntered(t *testing.T) {
	b := quickly(t, "/?celula=1-2", func(b *tab) {
		b.click(cell(2, 2))
		b.typeIn("value", "1")
		b.press(kb.Enter)
		b.click(cell(3, 3))
		b.typeIn("value", "5")
		b.press(kb.Enter)
		b.typeIn("value", "99")
	})
	b.settleOn("matriz=filmes&estrategia=media-global&ocultas=30&sorteio=0&celula=3-3&c-2-2=1&c-3-3=5")
	b.seeValue("value", "99")
}

func TestAHeldKeyLeavesNoBacklog(t *testing.T) {
	b := quickly(t, "/?estrategia=media-global&projetar=1", func(b *tab) {
		b.press(kb.ArrowRight)
		b.do(`for (let i = 0; i < 3; i++) {
			document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", repeat: true, bubbles: true}))
		}`)
		b.press(kb.Escape)
	})
	b.until(`location.search === "?matriz=filmes&estrategia=media-linha&ocultas=30&sorteio=0"`)
}

func TestTheCursorStaysWhereItWasPutWhileEarlierClicksAreDrawn(t *testing.T) {
	b := quickly(t, "/?celula=1-2", func(b *tab) {
		b.click("#another-draw")
		b.click("#another-draw")
		b.click(cell(3, 3))
	})
	b.at("sorteio=2&celula=3-3")
	b.press(kb.ArrowRight)
	b.at("celula=3-4")
}

func TestTheMenuCarriesTheMatrixJustChosen(t *testing.T) {
	b := quickly(t, "/", func(b *tab) {
		b.click("#matrix-xadrez")
		b.click("#to-challenge")
	})
	b.see(".challenge #caption", "Xadrez")
}

func TestTheLastChoiceInTheMenuWins(t *testing.T) {
	b := quickly(t, "/", func(b *tab) {
		b.click("#matrix-xadrez")
		b.click("#to-challenge")
		b.click("#to-guide")
	})
	b.see(".guide main", "notação")
}

func TestBackCallsOffTheClicksThatWait(t *testing.T) {
	b := quickly(t, "/?matriz=filmes", func(b *tab) {
		b.click("#another-draw")
		b.click("#another-draw")
		b.do("history.back()")
		b.until(`location.search === "?matriz=filmes"`)
	})
	b.settleOn("matriz=filmes&estrategia=media-global&ocultas=30&sorteio=0")
}

func TestTheLastClickWins(t *testing.T) {
	const earlier = "xadrez&estrategia=media-"
	slow, release := holdBack(t, earlier)
	var heldBack, answered atomic.Int32
	count := func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.RawQuery, earlier) {
				heldBack.Add(1)
				defer answered.Add(1)
			}
			next.ServeHTTP(w, r)
		})
	}
	b := newTab(t, serve(t, slow, count)).open("/")
	b.click("#matrix-xadrez") // unanswered, yet the later clicks build on it
	b.click("#strategy-media-linha")
	b.await(func() bool { return heldBack.Load() > 0 })
	b.click("#strategy-efeitos")
	b.seeCase("xadrez", estimate.Effects, lab.Draw{Share: 30})

	release()
	b.await(func() bool { return answered.Load() == heldBack.Load() })
	eval[bool](b, "fetch('/healthz').then(() => new Promise(done => requestAnimationFrame(() => done(true))))")
	b.seeCase("xadrez", estimate.Effects, lab.Draw{Share: 30})
	b.at("matriz=xadrez&estrategia=efeitos")
}

const askedFor = `performance.getEntriesByType("resource").map(e => e.name).filter(url => url.includes("datastar="))`

func (b *tab) mouse(event input.DispatchMouseEventType, x, y float64) {
	b.t.Helper()
	run(b, chromedp.MouseEvent(event, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func TestAPressAsksAndItsClickDraws(t *testing.T) {
	b := visit(t, "/?matriz=filmes")
	x, y := b.centre("#strategy-efeitos")
	b.mouse(input.DispatchMouseEventTypeMousePressed, x, y)
	b.until(askedFor + `.length === 1`)
	b.seeCase("filmes", estimate.GlobalMean, lab.Draw{Share: 30})
	b.until(`location.search === "?matriz=filmes"`)

	b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y)
	b.seeCase("filmes", estimate.Effects, lab.Draw{Share: 30})
	b.at("estrategia=efeitos")
	if asked := eval[[]string](b, askedFor); len(asked) != 1 {
		t.Errorf("asked for %q", asked)
	}
}

// A press has fractions of a pixel, and its click has none.
func TestAPressOnAHeatMapAsksForTheCellThatIsClicked(t *testing.T) {
	b := visit(t, "/dados").drop("table.csv", table(200))
	b.click("#in-lab")
	b.until(element("#scores .best"))
	x, y := b.centre("#grid svg[data-select]")
	x, y = math.Floor(x)+0.9, math.Floor(y)+0.9
	b.mouse(input.DispatchMouseEventTypeMousePressed, x, y)
	const asked = askedFor + `.map(url => new URL(url).searchParams.get("celula")).find(Boolean)`
	b.until(asked)
	pressed := eval[string](b, asked)
	b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y)
	b.at("celula=" + pressed)
}

func TestTheShelfIsSentOnlyWhenItChangesYetItsLinksKeepUp(t *testing.T) {
	b := visit(t, "/")
	b.do(element("#matrix-xadrez img") + `.dataset.untouched = ""`)
	b.click("#strategy-efeitos")
	b.at("estrategia=efeitos")
	b.until(element("#matrix-xadrez[href*=efeitos] img[data-untouched]"))

	for _, id := range []string{"tabuada", "filmes"} {
		b.click("#matrix-" + id)
		b.until(element("#matrices [aria-current]") + `.id === "matrix-` + id + `"`)
	}
}
