package jobs_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

var (
	small        = specimen(4, 5)
	large        = specimen(401, 2)
	standardDraw = lab.Draw{Share: lab.DefaultShare}
	smallCase    = small.Case(standardDraw)

	errBroken = errors.New("broken")
)

func specimen(rows, cols int) lab.Specimen {
	truth := matrix.Generate(rows, cols, func(i, j int) float64 { return float64((i + 1) * (j + 2)) })
	return lab.URLSpecimen(truth, nil)
}

// team is a slow strategy that counts its calls. It fills holes with 7, or fails with err.
type team struct {
	estimate.Strategy
	calls int
	err   error
}

func newTeam(id string) *team {
	f := &team{}
	f.Strategy = teamOf(id, func(context.Context) error {
		f.calls++
		return f.err
	})
	return f
}

// teamOf returns a slow strategy that does some work, and then fills holes with 7.
func teamOf(id string, work func(context.Context) error) estimate.Strategy {
	return estimate.Team(id, "1", func(ctx context.Context, m matrix.Matrix) (matrix.Matrix, time.Duration, error) {
		return m.Filled(7), 0, work(ctx)
	})
}

func idleTeam(id string) estimate.Strategy {
	return teamOf(id, func(context.Context) error { return nil })
}

func runAll(t *testing.T, b *jobs.Batch) {
	t.Helper()
	for b.Pending() {
		if err := b.RunNext(t.Context(), jobs.NewGate(), func() {}); err != nil {
			t.Fatal(err)
		}
	}
}

// attempt runs a strategy in a batch of its own.
func attempt(t *testing.T, cache *jobs.Cache, c lab.Case, s estimate.Strategy) lab.Attempt {
	t.Helper()
	b := cache.NewBatch()
	trial := b.AddTrial(c, estimate.List{s}, "")
	runAll(t, b)
	return trial.Attempts()[0]
}

func isCached(cache *jobs.Cache, c lab.Case, s estimate.Strategy) bool {
	b := cache.NewBatch()
	b.AddTrial(c, estimate.List{s}, "")
	return !b.Pending()
}

// directScore is what a strategy scores with no batch and no cache.
func directScore(c lab.Case, s estimate.Strategy) matrix.Score {
	return c.Try(estimate.Strategy.Fit, s)[0].Score
}
