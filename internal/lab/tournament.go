package lab

import (
	"context"
	"iter"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// Tournament sets strategies against each other on every specimen, over
// consecutive draws.
type Tournament struct {
	Specimens  []Specimen
	Strategies estimate.List
	First      Draw
	Draws      int
	// Clock, if set, times each strategy. It must be safe for concurrent use.
	Clock func() time.Duration
	// Played, if set, is called after each case. It must be safe for concurrent use.
	Played func()
}

// Slow reports whether a heat takes long enough to notice.
func (t Tournament) Slow() bool {
	entries := 0
	for _, s := range t.Specimens {
		entries += s.Size()
	}
	return t.Strategies.Slow() || entries > 2000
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
	// Err says why the strategy gave no answer. The score is then undefined.
	Err error
}

// Heats yields the tournament's heats in order. They are played a batch at a
// time on every processor, and end early if ctx is done.
func (t Tournament) Heats(ctx context.Context) iter.Seq[Heat] {
	batchSize := 100
	if t.Slow() {
		batchSize = 2
	}
	return func(yield func(Heat) bool) {
		for done, n := 0, len(t.Specimens); done < t.Draws; done += batchSize {
			batch := make([]Heat, min(batchSize, t.Draws-done))
			for k := range batch {
				batch[k] = Heat{Draw{t.First.Share, t.First.Number + done + k}, make([][]Result, n)}
			}
			parallel.For(len(batch)*n, func(job int) {
				heat := batch[job/n]
				heat.Results[job%n] = t.play(ctx, t.Specimens[job%n].Case(heat.Draw))
				if t.Played != nil {
					t.Played()
				}
			})
			for _, heat := range batch {
				if ctx.Err() != nil || !yield(heat) {
					return
				}
			}
		}
	}
}

func (t Tournament) play(ctx context.Context, c Case) []Result {
	clock := t.Clock
	if clock == nil {
		clock = func() time.Duration { return 0 }
	}
	results := make([]Result, 0, len(t.Strategies))
	timed := func(s estimate.Strategy, observed matrix.Matrix) (estimate.Fit, error) {
		start := clock()
		fit, err := s.FitContext(ctx, observed)
		result := Result{Elapsed: clock() - start, Err: err}
		if team, ok := fit.Model.(*estimate.TeamModel); ok {
			result.Elapsed = team.Took
		}
		results = append(results, result)
		return fit, err
	}
	for k, a := range c.Try(timed, t.Strategies...) {
		results[k].Score = a.Score
	}
	return results
}
