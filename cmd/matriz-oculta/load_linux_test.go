package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"matrizoculta/internal/testkit"
)

// liveRoom is a room on the built program, with a stream open for every seat and
// for the host. The students share the processors with the server.
type liveRoom struct {
	process
	host     *testkit.Visitor
	students []*testkit.Visitor
	streams  []*testkit.Stream
}

// streamTimeout is longer than any benchmark, whose streams stay open all through it.
const streamTimeout = 10 * time.Minute

func newLiveRoom(b *testing.B, program string, seats int) *liveRoom {
	b.Helper()
	server := launch(b, program, "--addr", "127.0.0.1:0", "--data", b.TempDir())
	room := &liveRoom{process: server, students: make([]*testkit.Visitor, seats)}
	room.host = testkit.OpenRoom(b, room.site)
	room.host.Timeout = streamTimeout
	hostStream := room.host.Listen("")
	go func() { _, _ = hostStream.Until("never") }()
	room.each(func(k int) { room.students[k] = room.host.Seat(fmt.Sprint("Student ", k)) })
	for _, student := range room.students {
		student.Timeout = streamTimeout
		room.streams = append(room.streams, student.Listen(""))
	}
	return room
}

// each does job for every student, a few at a time, and returns the milliseconds that took.
func (room *liveRoom) each(job func(k int)) float64 {
	start := time.Now()
	var next atomic.Int64
	var workers sync.WaitGroup
	for range 32 {
		workers.Go(func() {
			for k := int(next.Add(1)) - 1; k < len(room.students); k = int(next.Add(1)) - 1 {
				job(k)
			}
		})
	}
	workers.Wait()
	return float64(time.Since(start).Milliseconds())
}

// announce has the host act, and returns the milliseconds until every seat has seen part.
func (room *liveRoom) announce(b *testing.B, act func(), part string) float64 {
	b.Helper()
	start := time.Now()
	act()
	room.each(func(k int) {
		if _, err := room.streams[k].Until(part); err != nil {
			b.Error(err)
		}
	})
	return float64(time.Since(start).Milliseconds())
}

// answer has every student answer, evenly spread over a while.
func (room *liveRoom) answer(over time.Duration) float64 {
	page := room.students[0].Get("").Body
	forms := make([]url.Values, 50)
	for k := range forms {
		forms[k] = testkit.Form(page, strconv.Itoa(k))
	}
	start := time.Now()
	return room.each(func(k int) {
		time.Sleep(time.Until(start.Add(over * time.Duration(k) / time.Duration(len(room.students)))))
		room.students[k].Post("/palpites", forms[k%len(forms)]).Want(http.StatusSeeOther)
	})
}

func (room *liveRoom) reportLosses(b *testing.B) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(room.students)*b.N+1-strings.Count(room.host.Get("/resultados.csv").Body, "\n")), "lost")
	room.reportPeak(b)
}

func (p process) reportPeak(b *testing.B) {
	b.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	kibibytes, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
}

// patternTable is a square matrix as CSV.
func patternTable(side int) string {
	var table strings.Builder
	for k := range side * side {
		fmt.Fprint(&table, (k/side)*(k%side)%23+k*k%7, map[bool]string{true: "\n", false: ","}[k%side == side-1])
	}
	return table.String()
}

// BenchmarkRoom reports the worst of its rounds.
func BenchmarkRoom(b *testing.B) {
	program := build(b)
	for _, seats := range []int{200, 2000} {
		b.Run("seats="+strconv.Itoa(seats), func(b *testing.B) {
			room := newLiveRoom(b, program, seats)
			var answering, revealing float64
			for b.Loop() {
				room.announce(b, func() { room.host.Start("tabuada") }, `id="send"`)
				answering = max(answering, room.answer(0))
				revealing = max(revealing, room.announce(b, room.host.Reveal, `id="outcome"`))
			}
			room.reportLosses(b)
			b.ReportMetric(answering, "answers-ms")
			b.ReportMetric(revealing, "reveal-ms")
			b.ReportMetric(1000, "reveal-target-ms")
			b.ReportMetric(250, "peak-target-MB")
		})
	}
}

// click asks for a page's fragments and reads them all.
func click(ctx context.Context, address string) error {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	r.Header.Set("Datastar-Request", "true")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", address, response.Status)
	}
	return err
}

// BenchmarkClicksUnderLoad times the lab's replies while 2,000 seats answer
// within 10 s and ten visitors run all strategies on 100 draws of a 200 × 200 table.
func BenchmarkClicksUnderLoad(b *testing.B) {
	room := newLiveRoom(b, build(b), 2000)
	heaviest := room.site + "/torneio?grupo=posto-baixo&sorteios=100&dados=" + room.host.AddTable(patternTable(200))

	var times []float64
	for b.Loop() {
		room.announce(b, func() { room.host.Start("tabuada") }, `id="send"`)
		ctx, stop := context.WithCancel(b.Context())
		var visitors sync.WaitGroup
		for range 10 {
			visitors.Go(func() {
				if err := click(ctx, heaviest); ctx.Err() == nil {
					b.Errorf("the heavy request did not last: %v", err)
				}
			})
		}
		visitors.Go(func() {
			for n := 0; ctx.Err() == nil; n++ {
				address := fmt.Sprint(room.site, "/?matriz=imagem&estrategia=vizinhas&sorteio=", n)
				start := time.Now()
				if err := click(b.Context(), address); err != nil {
					b.Error(err)
				}
				times = append(times, time.Since(start).Seconds()*1000)
				time.Sleep(20 * time.Millisecond)
			}
		})
		room.answer(9 * time.Second)
		stop()
		visitors.Wait()
		room.announce(b, room.host.Reveal, `id="outcome"`)
	}
	slices.Sort(times)
	room.reportLosses(b)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*99/100], "p99-ms")
	b.ReportMetric(100, "p99-target-ms")
}
