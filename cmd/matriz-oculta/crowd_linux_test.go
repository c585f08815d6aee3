package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/testkit"
)

// probeDuring repeats probe while load runs, and reports the longest that it took.
func probeDuring(b *testing.B, load, probe func()) {
	b.Helper()
	done := make(chan struct{})
	go func() {
		defer close(done)
		load()
	}()
	var longest time.Duration
	for start := time.Now(); ; {
		before := time.Now()
		probe()
		longest = max(longest, time.Since(before))
		select {
		case <-time.After(50 * time.Millisecond):
		case <-done:
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(time.Since(start).Seconds(), "load-s")
			b.ReportMetric(longest.Seconds()*1000, "others-wait-ms")
			return
		}
	}
}

// BenchmarkCrowd has forty visitors do something heavy at once, while another keeps adding a tiny table.
func BenchmarkCrowd(b *testing.B) {
	program, table := build(b), patternTable(200)
	open := func(query string) func(v *testkit.Visitor, id string, k int) {
		return func(v *testkit.Visitor, id string, k int) {
			if err := click(b.Context(), fmt.Sprint(v.Site, "/?", query, "&dados=", id, "&sorteio=", k)); err != nil {
				b.Error(err)
			}
		}
	}
	firstRow, _, _ := strings.Cut(table, "\n")
	padded := table + strings.Repeat(" ", 9_700_000)
	for _, crowd := range []struct {
		name string
		act  func(v *testkit.Visitor, id string, k int)
	}{
		{"curve", open("painel=curva")},
		{"low-rank", open("estrategia=auto")},
		{"uploads", func(v *testkit.Visitor, _ string, k int) {
			// One address may store 250 MB a day, so half of the files are refused for one row too many.
			reply := v.Send("/dados", url.Values{"texto": {padded + strings.Repeat("\n"+firstRow, k%2)}})
			reply.Want([]int{http.StatusSeeOther, http.StatusUnprocessableEntity}[k%2])
		}},
	} {
		b.Run(crowd.name, func(b *testing.B) {
			for b.Loop() {
				server := launch(b, program, "--addr", "127.0.0.1:0", "--data", b.TempDir())
				bystander := testkit.NewVisitor(b, server.site, "")
				id := bystander.AddTable(table)
				probeDuring(b, func() {
					var visitors sync.WaitGroup
					for k := range 40 {
						visitors.Go(func() { crowd.act(testkit.NewVisitor(b, server.site, ""), id, k) })
					}
					visitors.Wait()
				}, func() { bystander.AddTable("1,2\n3,4") })
				server.reportPeak(b)
			}
			b.ReportMetric(500, "peak-target-MB")
		})
	}
}

// BenchmarkCrowdedRoomLoads restarts a server that has the largest of rooms, and types in another while it loads.
func BenchmarkCrowdedRoomLoads(b *testing.B) {
	program, data := build(b), b.TempDir()
	server := launch(b, program, "--addr", "127.0.0.1:0", "--data", data)
	room := &liveRoom{
		process:  server,
		host:     testkit.OpenRoom(b, server.site),
		students: make([]*testkit.Visitor, classroom.MaxSeats),
	}
	room.each(func(k int) { room.students[k] = room.host.Seat(fmt.Sprint("Student ", k)) })
	for range classroom.MaxRounds {
		room.host.Start("filmes")
		room.answer(0)
		room.host.Reveal()
	}
	other := testkit.OpenRoom(b, server.site)
	ana := other.Seat("Ana")
	other.Start("filmes")
	page, n := ana.Get("").Body, 0

	for b.Loop() {
		_ = server.Process.Kill()
		_ = server.Wait()
		server = launch(b, program, "--addr", server.addr(), "--data", data)
		ana.Get("").Want(http.StatusOK)
		probeDuring(b, func() { room.host.Get("/painel").Want(http.StatusOK, "Rodada 100") }, func() {
			n++
			ana.Post("/palpites", testkit.Form(page, fmt.Sprint(n))).Want(http.StatusSeeOther)
		})
		server.reportPeak(b)
	}
}

// BenchmarkCrowdOnAPhoto has students open the same photo at once, and fetch its pictures.
func BenchmarkCrowdOnAPhoto(b *testing.B) {
	program := build(b)
	for _, students := range []int{1, 100} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				server := launch(b, program, "--addr", "127.0.0.1:0", "--data", b.TempDir())
				var class sync.WaitGroup
				for range students {
					class.Go(func() {
						for _, path := range []string{"", "/original.png", "/danificada.png", "/recuperada.png"} {
							if err := click(b.Context(), server.site+"/foto"+path); err != nil {
								b.Error(err)
							}
						}
					})
				}
				class.Wait()
				server.reportPeak(b)
			}
			b.ReportMetric(500, "peak-target-MB")
		})
	}
}
