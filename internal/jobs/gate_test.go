package jobs_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/matrix"
)

func TestLaneOf(t *testing.T) {
	slow := idleTeam("slow")
	for name, c := range map[string]struct {
		strategy estimate.Strategy
		matrices []matrix.Matrix
		want     jobs.Lane
	}{
		"no matrix":             {estimate.ALS, nil, jobs.Small},
		"5000 entries":          {estimate.ALS, []matrix.Matrix{matrix.Zeros(1, 5000)}, jobs.Small},
		"5001 entries":          {estimate.ALS, []matrix.Matrix{matrix.Zeros(1, 5001)}, jobs.Large},
		"400 rows":              {estimate.RowMean, []matrix.Matrix{matrix.Zeros(400, 1)}, jobs.Small},
		"401 rows":              {estimate.RowMean, []matrix.Matrix{matrix.Zeros(401, 1)}, jobs.Large},
		"one large of two":      {estimate.ALS, []matrix.Matrix{small.Truth, large.Truth}, jobs.Large},
		"a team on a small one": {slow, []matrix.Matrix{small.Truth}, jobs.Teams},
		"a team on a large one": {slow, []matrix.Matrix{large.Truth}, jobs.Teams},
	} {
		if got := jobs.LaneOf(c.strategy, c.matrices...); got != c.want {
			t.Errorf("%s: lane %d, want %d", name, got, c.want)
		}
	}
}

// freePlaces returns how many more requests a gate admits.
func freePlaces(g *jobs.Gate) int {
	for free := 0; ; free++ {
		leave, err := g.Admit()
		if err != nil {
			return free
		}
		defer leave()
	}
}

// forbidden is work that must not be done.
func forbidden(t *testing.T) func() error {
	t.Helper()
	return func() error {
		t.Error("the work was done")
		return nil
	}
}

// workers are requests whose work goes on until they are told to finish.
type workers struct {
	working atomic.Int32
	finish  chan struct{}
}

// startWorkers sends a request to each of some lanes, and returns when all of them are working or waiting.
func startWorkers(t *testing.T, g *jobs.Gate, lanes ...jobs.Lane) *workers {
	t.Helper()
	w := &workers{finish: make(chan struct{})}
	t.Cleanup(func() { close(w.finish) })
	for _, lane := range lanes {
		go func() {
			_ = g.Run(t.Context(), lane, func() error { // those still waiting end with the test
				w.working.Add(1)
				defer w.working.Add(-1)
				<-w.finish
				return nil
			})
		}()
	}
	synctest.Wait()
	return w
}

func (w *workers) finishOne() {
	w.finish <- struct{}{}
	synctest.Wait()
}

func TestAFullGateIsBusyUntilOneLeaves(t *testing.T) {
	g := jobs.NewGate()
	var leave func()
	for k := range jobs.MaxAdmitted {
		var err error
		leave, err = g.Admit()
		if err != nil {
			t.Fatalf("request %d: %v", k, err)
		}
	}
	if _, err := g.Admit(); !errors.Is(err, jobs.ErrBusy) {
		t.Errorf("Admit returned %v", err)
	}
	if err := g.Run(t.Context(), jobs.Small, forbidden(t)); !errors.Is(err, jobs.ErrBusy) {
		t.Errorf("Run returned %v", err)
	}
	if err := g.InTurn(t.Context(), jobs.Small, func() error { return nil }); err != nil {
		t.Errorf("an admitted request got %v", err)
	}
	leave()
	if free := freePlaces(g); free != 1 {
		t.Errorf("%d places are free", free)
	}
}

func TestALaneWorksOneAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := jobs.NewGate()
		w := startWorkers(t, g, jobs.Small, jobs.Small, jobs.Small)
		for left := 3; left > 0; left-- {
			if working, admitted := w.working.Load(), jobs.MaxAdmitted-freePlaces(g); working != 1 || admitted != left {
				t.Fatalf("with %d left, %d are working and %d admitted", left, working, admitted)
			}
			w.finishOne()
		}
	})
}

func TestNoLaneWaitsForAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startWorkers(t, jobs.NewGate(), jobs.Small, jobs.Large, jobs.Teams)
		if working := w.working.Load(); working != 3 {
			t.Errorf("%d are working", working)
		}
	})
}

func TestAWaiterLeavesWhenItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := jobs.NewGate()
		startWorkers(t, g, jobs.Small)
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- g.Run(ctx, jobs.Small, forbidden(t)) }()
		synctest.Wait()
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("Run returned %v", err)
		}
		if free := freePlaces(g); free != jobs.MaxAdmitted-1 {
			t.Errorf("%d places are free", free)
		}
		if startWorkers(t, g, jobs.Small).working.Load() != 0 {
			t.Error("the waiter gave away a turn that was not its own")
		}
	})
}

func TestARequestThatEndsBadlyFreesItsPlaceAndItsLane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := jobs.NewGate()
		if err := g.Run(t.Context(), jobs.Small, func() error { return errBroken }); !errors.Is(err, errBroken) {
			t.Errorf("failed work: %v", err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		for range 50 { // select chooses at random between a free lane and an ended context
			if err := g.Run(ctx, jobs.Small, forbidden(t)); !errors.Is(err, context.Canceled) {
				t.Fatalf("ended context: %v", err)
			}
		}
		if free := freePlaces(g); free != jobs.MaxAdmitted {
			t.Errorf("%d places are free", free)
		}
		if startWorkers(t, g, jobs.Small).working.Load() != 1 {
			t.Error("the lane is still taken")
		}
	})
}
