package jobs_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
)

// hall is a server with strategies that take a minute each.
type hall struct {
	cache            jobs.Cache
	gate             *jobs.Gate
	started, stopped atomic.Int32
}

func newHall() *hall { return &hall{gate: jobs.NewGate()} }

func (h *hall) batch(id string) *jobs.Batch {
	b := h.cache.NewBatch()
	b.AddTrial(smallCase, estimate.List{teamOf(id, func(ctx context.Context) error {
		h.started.Add(1)
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			h.stopped.Add(1)
		}
		return ctx.Err()
	})}, "")
	return b
}

// waitFor asks for a strategy's result, and reports whether that came within its patience.
func (h *hall) waitFor(id string, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return h.batch(id).RunNext(ctx, h.gate, func() {}) == nil
}

func TestAClassSharesOneRunThoughItsFirstStudentLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall()
		var class sync.WaitGroup
		class.Go(func() { h.waitFor("a", 10*time.Second) })
		time.Sleep(time.Second)
		for range 100 {
			class.Go(func() {
				leave, err := h.gate.AdmitBatch(h.batch("a"))
				if err != nil {
					t.Error(err)
					return
				}
				defer leave()
				if !h.waitFor("a", time.Minute) {
					t.Error("no result")
				}
			})
		}
		class.Wait()
		if runs, free := h.started.Load(), freePlaces(h.gate); runs != 1 || free != jobs.MaxAdmitted {
			t.Errorf("%d runs, %d free places", runs, free)
		}
	})
}

func TestEvenClassmatesAreTurnedAwayInTheEnd(t *testing.T) {
	h := newHall()
	for range jobs.MaxAdmitted * jobs.ClassmatesPerPlace {
		if _, err := h.gate.AdmitBatch(h.batch("a")); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := h.gate.AdmitBatch(h.batch("a")); !errors.Is(err, jobs.ErrBusy) {
		t.Errorf("got %v", err)
	}
}

func TestARunOutlivesAClickButNotAVisit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall()
		h.waitFor("a", 30*time.Second)
		time.Sleep(time.Second)
		if !h.waitFor("a", 30*time.Second) || h.started.Load() != 1 {
			t.Error("the run started over")
		}
		h.waitFor("b", time.Second)
		time.Sleep(jobs.GracePeriod)
		synctest.Wait()
		if h.stopped.Load() != 1 {
			t.Error("the run went on with nobody waiting")
		}
	})
}

func TestAnAbandonedRunGivesWayAtOnce(t *testing.T) {
	delays := map[string]time.Duration{"to work that waits": time.Second, "to later work": 3 * time.Second}
	for name, delay := range delays {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h, start := newHall(), time.Now()
				go h.waitFor("a", 2*time.Second)
				time.Sleep(delay)
				h.waitFor("b", time.Hour)
				if took, want := time.Since(start), max(delay, 2*time.Second)+time.Minute; took != want {
					t.Errorf("it took %v, want %v", took, want)
				}
			})
		})
	}
}

func TestARunsPanicBecomesTheRequests(t *testing.T) {
	b := new(jobs.Cache).NewBatch()
	b.AddTrial(smallCase, estimate.List{teamOf("a", func(context.Context) error { panic("broken") })}, "")
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	_ = b.RunNext(t.Context(), jobs.NewGate(), func() {})
}
