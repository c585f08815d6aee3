package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// clickToPaint reports the time from a real click to the first animation frame
// in which the watched element's text has changed. The button stays down for press.
func clickToPaint(b *testing.B, page *tab, press time.Duration, target float64, watched string, targets ...string) {
	b.Helper()
	// Visitors have no developer tools watching the document and the network.
	call(page, css.Disable, cdp.Empty{})
	call(page, dom.Disable, cdp.Empty{})
	call(page, network.Disable, cdp.Empty{})
	var times []float64
	for b.Loop() {
		x, y := page.centre(targets[len(times)%len(targets)])
		page.do(`const text = () => ` + element(watched) + `.textContent, before = text();
			window.painted = new Promise(done => addEventListener("click", click => {
				const frame = () => text() === before ? requestAnimationFrame(frame) : done(performance.now() - click.timeStamp);
				requestAnimationFrame(frame);
			}, {once: true, capture: true}))`)
		run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
		// A person's clicks find the page at rest, and fall anywhere within a frame.
		time.Sleep(400*time.Millisecond + time.Duration(len(times)*7%17)*time.Millisecond)
		run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		time.Sleep(press)
		run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		times = append(times, eval[float64](page, "painted"))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*9/10], "p90-ms")
	b.ReportMetric(target, "target-ms")
}

func BenchmarkClickToPaint(b *testing.B) {
	const picture = "/?matriz=imagem&estrategia="
	for _, c := range []struct {
		name, path, watched string
		targets             []string
	}{
		{"strategy", picture + "media-global", "#grid", []string{"#strategy-vizinhas", "#strategy-efeitos", "#strategy-media-linha"}},
		{"draw", picture + "vizinhas", "#grid", []string{"#another-draw"}},
		{"matrix", picture + "vizinhas", "#grid", []string{"#matrix-ruido", "#matrix-imagem"}},
		{"cell", picture + "vizinhas", "#panel", []string{cell(2, 4), cell(1, 1), cell(3, 5)}},
		{"step", picture + "efeitos&passo=0", "#panel", []string{"#next-step", "#next-step", "#previous-step"}},
		{"view", picture + "efeitos", "#grid", []string{"#view-erro", "#view-estimada"}},
		{"challenge", "/desafio", "#play", []string{"#matrix-tabuada", "#matrix-filmes"}},
		{"tournament", "/torneio", "#results", []string{"#another-draw"}},
	} {
		// A quick finger rests on the button for some 60 ms; a script, for none.
		for _, press := range []time.Duration{60 * time.Millisecond, 0} {
			b.Run(c.name+"/press="+press.String(), func(b *testing.B) { clickToPaint(b, visit(b, c.path), press, 20, c.watched, c.targets...) })
		}
	}
}

func BenchmarkFirstPage(b *testing.B) {
	var bytes, fonts float64
	for b.Loop() {
		bytes, fonts = 0, 0
		page := visit(b, "/")
		for name, size := range eval[map[string]float64](page, `document.fonts.ready.then(() => Object.fromEntries(
			[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map(e => [e.name, e.transferSize])))`) {
			if strings.HasSuffix(name, ".woff2") {
				fonts += size
			} else {
				bytes += size
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bytes/1000, "kB")
	b.ReportMetric(54, "target-kB")
	b.ReportMetric(fonts/1000, "font-kB")
}

func BenchmarkClickToPaintOnOwnData(b *testing.B) {
	for _, side := range []int{40, 200} {
		for name, targets := range map[string][]string{
			"strategy": {"#strategy-vizinhas", "#strategy-efeitos"}, "draw": {"#another-draw"},
		} {
			b.Run(fmt.Sprintf("%s/%dx%[2]d", name, side), func(b *testing.B) {
				page := visit(b, "/dados").drop("table.csv", table(side))
				page.click("#in-lab")
				page.at("dados=")
				// A heat map has no text, so watch the picture itself, once it has its estimates.
				page.do(`Object.defineProperty(` + element("#caption") + `, "textContent", {get() {
					const ready = !` + element(chosenScore) + `.textContent.includes("…");
					return this.last = ready ? ` + element("#grid image") + `.getAttribute("href") : this.last }})`)
				clickToPaint(b, page, 60*time.Millisecond, map[int]float64{40: 35, 200: 150}[side], "#caption", targets...)
			})
		}
	}
}

func BenchmarkSaveToPaint(b *testing.B) {
	page, save := withSolution(b)
	for n := 1; b.Loop(); n++ {
		save(guessing(n))
		page.see(cell(1, 1), fmt.Sprint(n, ",0"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
	b.ReportMetric(500, "target-ms")
}
