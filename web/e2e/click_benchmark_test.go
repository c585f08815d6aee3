package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/testkit"
)

// manner is how much notice a click gives.
type manner struct {
	name string
	// pointed means that the pointer comes to rest on the control first.
	pointed bool
	held    time.Duration
}

var (
	mouse = manner{name: "mouse", pointed: true}
	tap   = manner{name: "tap", held: 60 * time.Millisecond}
	// No hand clicks like this, but a first key press or Back gives no notice either.
	sudden = manner{name: "sudden"}

	manners = []manner{mouse, tap, sudden}
)

// action is a click on each of targets in turn, which changes the watched element.
type action struct {
	name, path, watched string
	targets             []string
}

// undoers are the controls that bring back one that is gone, or spent, once
// clicked. Their own clicks are not timed.
var undoers = map[string]string{"#check": "#again", "#again": "#check", "#grid svg": "#tab-copiar"}

// untilPainted reports the time from each event that act causes to the first animation
// frame in which the watched element has changed and waits for no more numbers. It also
// reports the time to the end of that frame's layout and painting.
func untilPainted(b *testing.B, page *tab, event, watched string, target float64, act func(turn int, rest func()), undo func()) {
	b.Helper()
	// Visitors have no developer tools watching the document and the network.
	call(page, css.Disable, cdp.Empty{})
	call(page, dom.Disable, cdp.Empty{})
	call(page, network.Disable, cdp.Empty{})
	var times, drawn []float64
	for b.Loop() {
		// A heat map has a picture in place of text.
		page.do(`const look = () => ` + element(watched) + `.textContent + ` + element(watched+" image") + `?.getAttribute("href");
			const waiting = () => ` + element(chosenScore) + `?.textContent.includes("…") || ` + element("[aria-busy=true]") + `;
			window.painted = new Promise(done => addEventListener("` + event + `", ({timeStamp}) => {
				const before = look();
				const elapsed = () => performance.now() - timeStamp;
				const finish = start => scheduler.postTask(() => done([start, elapsed()]), {priority: "user-blocking"});
				const frame = () => look() === before || waiting() ? requestAnimationFrame(frame) : finish(elapsed());
				requestAnimationFrame(frame);
			}, {once: true, capture: true}))`)
		// A person finds the page at rest, and acts anywhere within a frame.
		act(len(times), func() { time.Sleep(300*time.Millisecond + time.Duration(len(times)*7%17)*time.Millisecond) })
		frame := eval[[2]float64](page, "painted")
		times, drawn = append(times, frame[0]), append(drawn, frame[1])
		undo()
	}
	reportTimes(b, times, target)
	slices.Sort(drawn)
	b.ReportMetric(drawn[len(drawn)/2], "drawn-ms")
}

func reportTimes(b *testing.B, times []float64, target float64) {
	b.Helper()
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*9/10], "p90-ms")
	b.ReportMetric(target, "target-ms")
}

func clickToPaint(b *testing.B, page *tab, a action, m manner, target float64) {
	b.Helper()
	untilPainted(b, page, "click", a.watched, target, func(turn int, rest func()) {
		x, y := page.centre(a.targets[turn%len(a.targets)])
		if m.pointed {
			run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
		} else { // away, or the last click might foretell this one
			run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 1, 1))
		}
		rest()
		run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		time.Sleep(m.held)
		run(page, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}, func() {
		if undoer, ok := undoers[a.targets[0]]; ok {
			page.do(element(undoer) + ".click()")
		}
	})
}

func BenchmarkClickToPaint(b *testing.B) {
	const picture = "/?matriz=imagem&estrategia="
	for _, a := range []action{
		{"strategy", picture + "media-global", "#grid", []string{"#strategy-vizinhas", "#strategy-efeitos", "#strategy-media-linha"}},
		{"draw", picture + "vizinhas", "#grid", []string{"#another-draw"}},
		{"matrix", picture + "vizinhas", "#grid", []string{"#matrix-ruido", "#matrix-imagem"}},
		{"cell", picture + "vizinhas", "#panel", []string{cell(2, 4), cell(1, 1), cell(3, 5)}},
		{"step", picture + "efeitos&passo=0", "#panel", []string{"#next-step", "#next-step", "#previous-step"}},
		{"view", picture + "efeitos", "#grid", []string{"#view-erro", "#view-estimada"}},
		{"panel", picture + "vizinhas", "#panel", []string{"#tab-curva", "#tab-copiar", "#tab-porque"}},
		{"edit", picture + "vizinhas&celula=1-1", "#grid", []string{"#toggle"}},
		{"projector", picture + "vizinhas&projetar=1", "#grid", []string{"#next"}},
		{"challenge", "/desafio", "#play", []string{"#matrix-tabuada", "#matrix-filmes"}},
		{"by-hand-draw", "/desafio?matriz=imagem", "#play", []string{"#another-draw"}},
		{"check", "/desafio?matriz=imagem", "#play", []string{"#check"}},
		{"again", "/desafio?matriz=imagem&conferir=1", "#play", []string{"#again"}},
		{"exercise", "/exercicios?palpite-xadrez=um", "#xadrez", []string{"#xadrez-toggle"}},
		{"tournament", "/torneio", "#results", []string{"#another-draw"}},
	} {
		for _, m := range manners {
			b.Run(a.name+"/"+m.name, func(b *testing.B) { clickToPaint(b, visit(b, a.path), a, m, 20) })
		}
	}
}

func BenchmarkKeyToPaint(b *testing.B) {
	const picture = "/?matriz=imagem&estrategia=vizinhas"
	thereAndBack := slices.Concat(slices.Repeat([]string{kb.ArrowRight}, 8), slices.Repeat([]string{kb.ArrowLeft}, 8))
	for _, a := range []struct{ name, path, focused, watched string }{
		{"share", picture, "#share", "#grid"},
		{"cell", picture, cursor, "#panel"},
		{"projector", picture + "&projetar=1", "#next", "#grid"},
	} {
		b.Run(a.name, func(b *testing.B) {
			page := visit(b, a.path)
			page.focus(a.focused)
			untilPainted(b, page, "keydown", a.watched, 20, func(turn int, rest func()) {
				rest()
				page.press(thereAndBack[turn%len(thereAndBack)])
			}, func() {})
		})
	}
}

// The least that any page can take if it asks its server: a bare one that fetches a number.
func BenchmarkClickToPaintOnABarePage(b *testing.B) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			fmt.Fprint(w, `<!DOCTYPE html><p id="n" onclick="fetch('/n').then(r => r.text()).then(n => this.textContent = n)">0`)
		} else {
			fmt.Fprint(w, time.Now().UnixNano())
		}
	}))
	defer server.Close()
	for _, m := range manners {
		b.Run(m.name, func(b *testing.B) {
			clickToPaint(b, newTab(b, server.URL).open("/"), action{watched: "#n", targets: []string{"#n"}}, m, 20)
		})
	}
}

// At 40 × 40 a table has about ten times the entries of the lab's largest matrix.
func BenchmarkClickToPaintOnOwnData(b *testing.B) {
	for _, size := range []struct {
		side   int
		target float64
	}{{40, 35}, {200, 150}} {
		actions := []action{
			{"strategy", "/?", "#grid", []string{"#strategy-vizinhas", "#strategy-efeitos"}},
			{"draw", "/?estrategia=vizinhas", "#grid", []string{"#another-draw"}},
			{"step", "/?estrategia=efeitos&passo=0", "#panel", []string{"#next-step", "#next-step", "#previous-step"}},
			{"view", "/?estrategia=efeitos", "#grid", []string{"#view-erro", "#view-estimada"}},
			{"panel", "/?estrategia=vizinhas", "#panel", []string{"#tab-copiar", "#tab-porque"}},
			{"cell", "/?estrategia=vizinhas&painel=copiar", "#panel", []string{"#grid svg"}},
			{"edit", "/?estrategia=vizinhas&celula=1-1", "#panel", []string{"#toggle"}},
			{"projector", "/?projetar=1", "#grid", []string{"#next"}},
			{"tournament", "/torneio?", "#standings", []string{"#another-draw"}},
		}
		if size.side <= lab.MaxByHand {
			actions = append(actions,
				action{"by-hand-draw", "/desafio?", "#play", []string{"#another-draw"}},
				action{"check", "/desafio?", "#play", []string{"#check"}},
				action{"again", "/desafio?conferir=1", "#play", []string{"#again"}})
		}
		for _, a := range actions {
			for _, m := range manners {
				b.Run(fmt.Sprintf("%dx%[1]d/%s/%s", size.side, a.name, m.name), func(b *testing.B) {
					page := visit(b, "/dados").drop("table.csv", table(size.side))
					page.open(a.path + "&dados=" + path.Base(eval[string](page, "location.pathname")))
					clickToPaint(b, page, a, m, size.target)
				})
			}
		}
	}
}

// These wait for work that no page could do ahead, so they have the target of a page load.
func BenchmarkSlowClickToPaint(b *testing.B) {
	for _, a := range []action{
		{"auto", "/?matriz=imagem&estrategia=auto", "#grid", []string{"#another-draw"}},
		{"rank", "/?matriz=ruido&estrategia=als&painel=posto", "#grid", []string{"#another-draw"}},
		{"draws=100", "/torneio?sorteios=100", "#standings", []string{"#another-draw"}},
		{"draws=1000", "/torneio?sorteios=1000", "#standings", []string{"#another-draw"}},
	} {
		b.Run(a.name, func(b *testing.B) { clickToPaint(b, visit(b, a.path), a, mouse, loadTarget) })
	}
	for _, seats := range []int{30, 300} {
		b.Run(fmt.Sprint("start-and-reveal/seats=", seats), func(b *testing.B) {
			site := serve(b)
			host, code := openRoom(b, site)
			for k := range seats {
				testkit.NewVisitor(b, site, code).Seat(fmt.Sprint("Student ", k))
			}
			clickToPaint(b, host, action{watched: "#stage form", targets: []string{"#start", "#reveal"}}, mouse, loadTarget)
		})
	}
}
