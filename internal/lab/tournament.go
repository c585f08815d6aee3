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
	// InTurn, if set, runs each short piece of the work when it sees fit, or else
	// returns once the context is done. A piece has one team's function, or strategies
	// that are no team's; first is the first of them.
	InTurn func(first estimate.Strategy, piece func())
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

// BatchSize returns how many heats are played before any of them is yielded.
func (t Tournament) BatchSize() int {
	if t.Slow() {
		return 1
	}
	return 100
}

// Heats yields the tournament's heats in order. They are played a batch at a
// time on every processor, and end early if ctx is done.
func (t Tournament) Heats(ctx context.Context) iter.Seq[Heat] {
	return func(yield func(Heat) bool) {
		for done, size := 0, t.BatchSize(); done < t.Draws; done += size {
			batch := make([]Heat, min(size, t.Draws-done))
			for k := range batch {
				batch[k] = Heat{Draw{t.First.Share, t.First.Number + done + k}, make([][]Result, len(t.Specimens))}
			}
			t.playBatch(ctx, batch)
			for _, heat := range batch {
				if ctx.Err() != nil || !yield(heat) {
					return
				}
			}
		}
	}
}

func (t Tournament) playBatch(ctx context.Context, batch []Heat) {
	n := len(t.Specimens)
	cases := len(batch) * n
	perPiece, groups := cases, []estimate.List{t.Strategies}
	inTurn := func(_ estimate.Strategy, piece func()) { piece() }
	if t.InTurn != nil {
		inTurn, groups = t.InTurn, splitAtTeams(t.Strategies)
		if t.Slow() {
			perPiece = 2
		}
	}
	for first := 0; first < cases && ctx.Err() == nil; first += perPiece {
		for _, group := range groups {
			inTurn(group[0], func() {
				parallel.For(min(perPiece, cases-first), func(k int) {
					heat, m := batch[(first+k)/n], (first+k)%n
					results := t.play(ctx, t.Specimens[m].Case(heat.Draw), group)
					heat.Results[m] = append(heat.Results[m], results...)
					if t.Played != nil && len(heat.Results[m]) == len(t.Strategies) {
						t.Played()
					}
				})
			})
		}
	}
}

// splitAtTeams cuts a list, in its order, so that each team's function stands alone.
func splitAtTeams(strategies estimate.List) (groups []estimate.List) {
	for k, s := range strategies {
		if k == 0 || s.Kind == estimate.TeamFunction || strategies[k-1].Kind == estimate.TeamFunction {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s)
	}
	return groups
}

func (t Tournament) play(ctx context.Context, c Case, strategies estimate.List) []Result {
	clock := t.Clock
	if clock == nil {
		clock = func() time.Duration { return 0 }
	}
	results := make([]Result, 0, len(strategies))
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
	for k, a := range c.Try(timed, strategies...) {
		results[k].Score = a.Score
	}
	return results
}
