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
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"

	"matrizoculta/internal/testkit"
)

const pressTime = 60 * time.Millisecond

// device is what a visitor clicks on, with its targets in milliseconds.
type device struct {
	name               string
	slowdown           float64
	latency            time.Duration
	target, handInTime float64
}

var (
	laptop    = device{name: "laptop", slowdown: 1, target: 30, handInTime: 100}
	slowPhone = device{name: "slow-phone", slowdown: 4, latency: 40 * time.Millisecond, target: 70, handInTime: 200}
)

func (d device) delay(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(d.latency)
		next.ServeHTTP(w, r)
	})
}

func (d device) open(b *testing.B, site, path string) *tab {
	b.Helper()
	page := newTab(b, site).open(path)
	call(page, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: d.slowdown})
	return page
}

// action is a click on each of controls in turn, which changes the watched element.
type action struct {
	name, path, watched string
	controls            []string
}

// undoers are the controls that bring back one that is gone, or spent, once
// clicked. Their own clicks are not timed.
var undoers = map[string]string{"#check": "#again", "#again": "#check", "#grid svg": "#tab-copiar"}

// timeNextClick sets painted to a promise of two times from the next click: to the start of the first frame in
// which the watched element has changed and waits for no more numbers, and to the end of that frame's painting.
const timeNextClick = `
	const watched = () => document.querySelector(%q);
	const look = () => watched().textContent + watched().querySelector("image")?.getAttribute("href");
	const waits = () =>
		document.querySelector(%q)?.textContent.includes("…") || document.querySelector("[aria-busy=true]");
	window.painted = new Promise(done => addEventListener("click", ({timeStamp}) => {
		const before = look();
		const elapsed = () => performance.now() - timeStamp;
		const finish = start => scheduler.postTask(() => done([start, elapsed()]), {priority: "user-blocking"});
		const frame = () => look() === before || waits() ? requestAnimationFrame(frame) : finish(elapsed());
		requestAnimationFrame(frame);
	}, {once: true, capture: true}))`

func clickToPaint(b *testing.B, page *tab, a action, target float64) {
	b.Helper()
	// Visitors have no developer tools watching the document and the network.
	call(page, css.Disable, cdp.Empty{})
	call(page, dom.Disable, cdp.Empty{})
	call(page, network.Disable, cdp.Empty{})
	var started, painted []float64
	for turn := 0; b.Loop(); turn++ {
		x, y := page.centre(a.controls[turn%len(a.controls)])
		page.do(fmt.Sprintf(timeNextClick, a.watched, chosenScore))
		// A person finds the page at rest, and acts anywhere within a frame.
		time.Sleep(400*time.Millisecond + time.Duration(turn*7%17)*time.Millisecond)
		released := time.After(pressTime)
		page.mouse(input.DispatchMouseEventTypeMousePressed, x, y)
		<-released
		page.mouse(input.DispatchMouseEventTypeMouseReleased, x, y)
		times := eval[[2]float64](page, "painted")
		started, painted = append(started, times[0]), append(painted, times[1])
		if undoer, ok := undoers[a.controls[0]]; ok {
			page.do(element(undoer) + ".click()")
		}
	}
	reportTimes(b, painted, target)
	slices.Sort(started)
	b.ReportMetric(started[len(started)/2], "frame-start-ms")
}

func reportTimes(b *testing.B, times []float64, target float64) {
	b.Helper()
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*9/10], "p90-ms")
	b.ReportMetric(target, "target-ms")
}

// BenchmarkClickToPaint has the largest of the twelve matrices, at 14 × 14.
func BenchmarkClickToPaint(b *testing.B) {
	const lab, challenge = "/?matriz=imagem&estrategia=", "/desafio?matriz=imagem"
	actions := []action{
		{"strategy", lab + "media-global", "#grid", []string{"#strategy-vizinhas", "#strategy-efeitos"}},
		{"draw", lab + "vizinhas", "#grid", []string{"#another-draw"}},
		{"matrix", lab + "vizinhas", "#grid", []string{"#matrix-ruido", "#matrix-imagem"}},
		{"cell", lab + "vizinhas", "#panel", []string{cell(2, 4), cell(1, 1), cell(3, 5)}},
		{"step", lab + "efeitos&passo=0", "#panel", []string{"#next-step", "#next-step", "#previous-step"}},
		{"view", lab + "efeitos", "#grid", []string{"#view-erro", "#view-estimada"}},
		{"panel", lab + "vizinhas", "#panel", []string{"#tab-curva", "#tab-copiar", "#tab-porque"}},
		{"edit", lab + "vizinhas&celula=1-1", "#grid", []string{"#toggle"}},
		{"projector", lab + "vizinhas&projetar=1", "#grid", []string{"#next"}},
		{"challenge-draw", challenge, "#play", []string{"#another-draw"}},
		{"hand-in", challenge, "#play", []string{"#check"}},
		{"exercise", "/exercicios?palpite-xadrez=um", "#xadrez", []string{"#xadrez-toggle"}},
		{"tournament", "/torneio", "#results", []string{"#another-draw"}},
	}
	for _, d := range []device{laptop, slowPhone} {
		for _, a := range actions {
			target := d.target
			if a.name == "hand-in" {
				target = d.handInTime
			}
			b.Run(d.name+"/"+a.name, func(b *testing.B) {
				clickToPaint(b, d.open(b, serve(b, d.delay), a.path), a, target)
			})
		}
	}
}

// For comparison, a bare page that fetches one number when it is clicked.
func BenchmarkBareClickToPaint(b *testing.B) {
	const page = `<!DOCTYPE html>
		<p id="n" onclick="fetch('/n').then(r => r.text()).then(n => this.textContent = n)">0`
	bare := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			fmt.Fprint(w, page)
		} else {
			fmt.Fprint(w, time.Now().UnixNano())
		}
	})
	for _, d := range []device{laptop, slowPhone} {
		b.Run(d.name, func(b *testing.B) {
			server := httptest.NewServer(d.delay(bare))
			defer server.Close()
			clickToPaint(b, d.open(b, server.URL, "/"), action{watched: "#n", controls: []string{"#n"}}, d.target)
		})
	}
}

func BenchmarkOwnDataClickToPaint(b *testing.B) {
	inLab := []action{
		{"strategy", "/?", "#grid", []string{"#strategy-vizinhas", "#strategy-efeitos"}},
		{"draw", "/?estrategia=vizinhas", "#grid", []string{"#another-draw"}},
		{"step", "/?estrategia=efeitos&passo=0", "#panel", []string{"#next-step", "#next-step", "#previous-step"}},
		{"cell", "/?estrategia=vizinhas&painel=copiar", "#panel", []string{"#grid svg"}},
		{"tournament", "/torneio?", "#standings", []string{"#another-draw"}},
	}
	byHand := []action{
		{"challenge-draw", "/desafio?", "#play", []string{"#another-draw"}},
		{"hand-in", "/desafio?", "#play", []string{"#check"}},
		{"again", "/desafio?conferir=1", "#play", []string{"#again"}},
	}
	for _, size := range []struct {
		side    int
		actions []action
		target  float64
	}{
		{40, slices.Concat(inLab, byHand), 100},
		{200, inLab, 150},
	} {
		for _, a := range size.actions {
			b.Run(fmt.Sprintf("%dx%[1]d/%s", size.side, a.name), func(b *testing.B) {
				page := visit(b, "/dados").drop("table.csv", table(size.side))
				page.open(a.path + "&dados=" + path.Base(eval[string](page, "location.pathname")))
				clickToPaint(b, page, a, size.target)
			})
		}
	}
}

// These wait for heavy work, so they have the target of a page load.
func BenchmarkSlowClickToPaint(b *testing.B) {
	for _, a := range []action{
		{"auto", "/?matriz=imagem&estrategia=auto", "#grid", []string{"#another-draw"}},
		{"rank", "/?matriz=ruido&estrategia=als&painel=posto", "#grid", []string{"#another-draw"}},
		{"draws=1000", "/torneio?sorteios=1000", "#standings", []string{"#another-draw"}},
	} {
		b.Run(a.name, func(b *testing.B) { clickToPaint(b, visit(b, a.path), a, loadTarget) })
	}
	b.Run("start-and-reveal", func(b *testing.B) {
		site := serve(b)
		host, code := openRoom(b, site)
		for k := range 300 {
			testkit.NewVisitor(b, site, code).Seat(fmt.Sprint("Student ", k))
		}
		clickToPaint(b, host, action{watched: "#stage form", controls: []string{"#start", "#reveal"}}, loadTarget)
	})
}
