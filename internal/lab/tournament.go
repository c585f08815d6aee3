package lab

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// Tournament sets strategies against each other on every specimen, over
// consecutive draws.
type Tournament struct {
	Specimens  []Specimen
	Strategies []estimate.Strategy
	First      Draw
	Draws      int
	// Clock, if set, times each strategy. It must be safe for concurrent use.
	Clock func() time.Duration
}

// Heat is the results of one draw, by specimen and then by strategy.
type Heat struct {
	Draw    Draw
	Results [][]Result
}

// Result is how one strategy did on one case.
type Result struct {
	matrix.Score
	Elapsed time.Duration
}

// Heats yields the tournament's heats in order. They are played a batch at a
// time on every processor, so breaking out of the loop stops the work.
func (t Tournament) Heats() iter.Seq[Heat] {
	const batchSize = 100
	return func(yield func(Heat) bool) {
		for done := 0; done < t.Draws; done += batchSize {
			batch := make([]Heat, min(batchSize, t.Draws-done))
			inParallel(len(batch), func(k int) { batch[k] = t.play(Draw{t.First.Share, t.First.Number + done + k}) })
			for _, heat := range batch {
				if !yield(heat) {
					return
				}
			}
		}
	}
}

func inParallel(n int, job func(k int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for k := int(next.Add(1)) - 1; k < n; k = int(next.Add(1)) - 1 {
				job(k)
			}
		})
	}
	workers.Wait()
}

func (t Tournament) play(d Draw) Heat {
	clock := t.Clock
	if clock == nil {
		clock = func() time.Duration { return 0 }
	}
	heat := Heat{Draw: d, Results: make([][]Result, len(t.Specimens))}
	for m, specimen := range t.Specimens {
		c := specimen.Case(d)
		scorer := matrix.NewScorer(c.Truth, c.Observed)
		heat.Results[m] = make([]Result, len(t.Strategies))
		for s, strategy := range t.Strategies {
			start := clock()
			fit, _ := strategy.Fit(c.Observed) // a draw always leaves something known
			elapsed := clock() - start
			heat.Results[m][s] = Result{scorer.Score(fit.Completed), elapsed}
		}
	}
	return heat
}
