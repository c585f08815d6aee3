package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"matrizoculta/internal/testkit"
)

// BenchmarkRoomTyping has 2,500 seats each type 14 cells, a request for each, at random moments within 30 s.
// Every seat has a stream open, and a connection of its own for its requests, as a phone has.
func BenchmarkRoomTyping(b *testing.B) {
	const seats, within = 2500, 30 * time.Second
	room := newLiveRoom(b, build(b), seats)
	for _, student := range room.students {
		student.Transport = &http.Transport{}
	}
	var acknowledged []float64
	var revealing float64
	lost, round := 0, 0
	for b.Loop() {
		round++
		room.announce(b, func() { room.host.Start("filmes") }, `id="send"`)
		form := testkit.Form(room.students[0].Get("").Body, "")
		form.Del("rodada")
		cells := slices.Sorted(maps.Keys(form))
		guess := func(seat, cell int) string { return strconv.Itoa(1 + (seat+cell)%5) }

		times := make([][]float64, seats)
		var class sync.WaitGroup
		start := time.Now()
		for k, student := range room.students {
			class.Go(func() {
				for n, moment := range randomMoments(uint64(k), len(cells), within) {
					time.Sleep(time.Until(start.Add(moment)))
					change := url.Values{cells[n]: {guess(k, n)}, "ordem": {strconv.Itoa(n + 1)}}
					student.Post(fmt.Sprint("/celulas?rodada=", round), change).Want(http.StatusOK)
					times[k] = append(times[k], time.Since(start.Add(moment)).Seconds()*1000) // from when it was due
				}
			})
		}
		class.Wait()
		acknowledged = append(acknowledged, slices.Concat(times...)...)

		for k, student := range room.students {
			saved := testkit.Form(student.Get("").Body, "")
			for n, cell := range cells {
				if saved.Get(cell) != guess(k, n) {
					lost++
				}
			}
		}
		revealing = max(revealing, room.announce(b, room.host.Reveal, `id="outcome"`))
	}
	slices.Sort(acknowledged)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(acknowledged)), "cells")
	b.ReportMetric(float64(lost), "lost")
	b.ReportMetric(acknowledged[len(acknowledged)/2], "median-ms")
	b.ReportMetric(acknowledged[len(acknowledged)*99/100], "p99-ms")
	b.ReportMetric(250, "p99-target-ms")
	b.ReportMetric(revealing, "reveal-ms")
	b.ReportMetric(1000, "reveal-target-ms")
	room.reportPeak(b)
	b.ReportMetric(300, "peak-target-MB")
}

func randomMoments(seed uint64, count int, within time.Duration) []time.Duration {
	random := rand.New(rand.NewPCG(seed, 0))
	moments := make([]time.Duration, count)
	for k := range moments {
		moments[k] = time.Duration(random.Int64N(int64(within)))
	}
	slices.Sort(moments)
	return moments
}
