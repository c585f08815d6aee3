package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// A whole page should come quickly enough to keep a visitor's train of thought.
const loadTarget = 500

func BenchmarkFirstPage(b *testing.B) {
	var bytes, fonts float64
	for b.Loop() {
		bytes, fonts = 0, 0
		page := visit(b, "/")
		sizes := eval[map[string]float64](page, `document.fonts.ready.then(() => Object.fromEntries(
			["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
				.map(entry => [entry.name, entry.transferSize])))`)
		for name, size := range sizes {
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

func BenchmarkLoadToPaint(b *testing.B) {
	for _, path := range []string{"/", "/desafio", "/torneio", "/exercicios", "/guia", "/sala", "/dados"} {
		b.Run("page="+path[1:], func(b *testing.B) {
			page := visit(b, path)
			var times []float64
			for b.Loop() {
				page.open(path)
				times = append(times, eval[float64](page, `new Promise(done =>
					new PerformanceObserver(paints => done(paints.getEntries().at(-1).startTime))
						.observe({type: "largest-contentful-paint", buffered: true}))`))
			}
			reportTimes(b, times, loadTarget)
		})
	}
}

func BenchmarkDropToPaint(b *testing.B) {
	for _, side := range []int{20, 200} {
		b.Run(fmt.Sprintf("%dx%[1]d", side), func(b *testing.B) {
			page, content := newTab(b, serve(b)), table(side)
			var times []float64
			for b.Loop() {
				page.open("/dados")
				start := time.Now()
				page.drop("table.csv", content)
				times = append(times, time.Since(start).Seconds()*1000)
			}
			reportTimes(b, times, loadTarget)
		})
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
