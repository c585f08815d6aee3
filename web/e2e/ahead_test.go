package e2e

import (
	"math"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/go-chi/chi/v5/middleware"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

// pointAt rests the pointer on a control until the page has asked for what it leads to.
func (b *tab) pointAt(selector, asked string) {
	b.t.Helper()
	x, y := b.centre(selector)
	run(b, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	b.until(`performance.getEntriesByType("resource").some(e => e.name.includes("` + asked + `"))`)
}

func TestAClickUsesWhatWasAskedForWhilePointing(t *testing.T) {
	var requests atomic.Int32
	b := newTab(t, serve(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.RawQuery, "efeitos") {
				requests.Add(1)
			}
			next.ServeHTTP(w, r)
		})
	})).open("/")
	b.pointAt("#strategy-efeitos", "efeitos")
	b.seeCase("filmes", estimate.GlobalMean, lab.Draw{Share: 30})
	b.until(`location.search === ""`)

	b.click("#strategy-efeitos")
	b.seeCase("filmes", estimate.Effects, lab.Draw{Share: 30})
	b.at("estrategia=efeitos")
	if got := requests.Load(); got != 1 {
		t.Errorf("%d requests, want 1", got)
	}
}

func TestAClickAsksAgainForWhatWasDeclinedWhilePointing(t *testing.T) {
	var declined atomic.Bool
	b := newTab(t, serve(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			recorder := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
			if next.ServeHTTP(recorder, r); recorder.Status() == http.StatusNoContent {
				declined.Store(true)
			}
		})
	})).open("/")
	b.pointAt("#group", "grupo=")
	b.await(declined.Load)
	b.do(element("#group") + ".click()") // with no press, which would ask again first
	b.until(`document.querySelector("#strategy-auto") && !` + textOf("#scores") + `.includes("…")`)
	b.until(element("#offline") + ".hidden")
}

// A pointer's events have fractions of a pixel, and its click has none.
func TestPointingAtAHeatMapForetellsTheCellThatIsClicked(t *testing.T) {
	b := visit(t, "/dados").drop("table.csv", table(200))
	b.click("#in-lab")
	x, y := b.centre("#grid svg[data-select]")
	x, y = math.Floor(x)+0.9, math.Floor(y)+0.9
	run(b, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	const asked = `performance.getEntriesByType("resource").map(e => new URL(e.name).searchParams.get("celula")).find(Boolean)`
	b.until(asked)
	run(b, chromedp.MouseClickXY(x, y))
	b.at("celula=" + eval[string](b, asked))
}
