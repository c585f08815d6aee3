// Package jobs runs slow strategies for the pages, in turns, and remembers their results.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// ErrPending stands for a result that has not been worked out yet.
var ErrPending = errors.New("still being worked out")

// Batch is the jobs that one page needs. Adding a job gives a handle on its
// result, which is there at once if the job is quick or cached, and otherwise
// once [Batch.RunNext] has come to it. Reading a handle starts no work.
type Batch struct {
	cache   *Cache
	pending []job
}

type job struct {
	key key
	// draftKey is where it keeps its rough results, if it has any.
	draftKey key
	lane     Lane
	run      func(context.Context) result
	result   *result
}

// NewBatch returns an empty batch.
func (c *Cache) NewBatch() *Batch { return &Batch{cache: c} }

func (b *Batch) add(j job) *result {
	if cached, ok := b.cache.get(j.key); ok {
		return &cached
	}
	j.result = &result{err: ErrPending}
	b.pending = append(b.pending, j)
	return j.result
}

// Pending reports whether any job is still to be run.
func (b *Batch) Pending() bool { return len(b.pending) > 0 }

// NextLane returns the lane of the first pending job.
func (b *Batch) NextLane() Lane { return b.pending[0].lane }

// Abandon gives up the pending jobs.
func (b *Batch) Abandon() { b.pending = nil }

// Progress is how far a batch is. It changes with each result and each draft.
type Progress struct {
	pending int
	draft   int64
}

// HasDraft reports whether the job under way has one.
func (p Progress) HasDraft() bool { return p.draft > 0 }

// Progress returns how far the batch is.
func (b *Batch) Progress() Progress {
	if !b.Pending() {
		return Progress{}
	}
	draft, _ := b.cache.get(b.pending[0].draftKey)
	return Progress{len(b.pending), draft.recovered.Draft}
}

// RunNext has the first pending job run in its turn, and calls meanwhile every so
// often as it waits. Its only error is ctx's, and the job then stays pending.
func (b *Batch) RunNext(ctx context.Context, gate *Gate, meanwhile func()) error {
	next := b.pending[0]
	r, isCached := b.cache.get(next.key)
	if !isCached {
		shared := next
		shared.run = func(ctx context.Context) result { return b.cache.getOrRun(ctx, next) }
		var err error
		r, err = gate.share(ctx, shared, meanwhile)
		if err != nil {
			return err
		}
	}
	*next.result = r
	b.pending = slices.Delete(b.pending, 0, 1)
	return nil
}

func isQuick(strategy estimate.Strategy, m matrix.Matrix) bool {
	return !strategy.Slow() && !isLarge(m)
}

func fitJob(strategy estimate.Strategy, observed matrix.Matrix) job {
	run := func(ctx context.Context) result {
		fit, err := strategy.FitContext(ctx, observed)
		return result{fit: fit, err: err}
	}
	return job{key: keyOf(strategy, digest(observed)), lane: LaneOf(strategy, observed), run: run}
}

func (b *Batch) addFit(strategy estimate.Strategy, observed matrix.Matrix) *result {
	if isQuick(strategy, observed) || observed.Blank() {
		fit, err := strategy.Fit(observed)
		return &result{fit: fit, err: err}
	}
	return b.add(fitJob(strategy, observed))
}

// Trial is a handle on some strategies' attempts at a case.
type Trial struct {
	lab.Case
	strategies estimate.List
	results    map[string]*result
}

// AddTrial adds a job for each strategy. The one whose id is first, if any, is run before the others.
func (b *Batch) AddTrial(c lab.Case, strategies estimate.List, first string) Trial {
	t := Trial{Case: c, strategies: strategies, results: map[string]*result{}}
	if s, ok := strategies.Find(first); ok {
		t.results[first] = b.addFit(s, c.Observed)
	}
	for _, s := range strategies {
		if s.ID != first {
			t.results[s.ID] = b.addFit(s, c.Observed)
		}
	}
	return t
}

// Attempts returns them as they stand, in the strategies' order. One that is still to come has [ErrPending].
func (t Trial) Attempts() []lab.Attempt {
	lookUp := func(s estimate.Strategy, _ matrix.Matrix) (estimate.Fit, error) {
		r := t.results[s.ID]
		return r.fit, r.err
	}
	return t.Try(lookUp, t.strategies...)
}

// Series adds the points of a chart to a batch. They are on one matrix, with a student's edits, at any draw.
type Series struct {
	batch    *Batch
	specimen lab.Specimen
	edits    lab.Edits
	name     string
}

// Series returns the series on an edited matrix.
func (b *Batch) Series(specimen lab.Specimen, edits lab.Edits) Series {
	fixed := specimen.Case(lab.Draw{})
	return Series{b, specimen, edits, fmt.Sprint(specimen.ID, digest(fixed.Truth, fixed.Observed), edits)}
}

func (s Series) at(d lab.Draw) lab.Case { return s.edits.Apply(s.specimen.Case(d)) }

// AddPoint adds the job of measuring a strategy at a draw. A chart has many
// points, so the batch keeps neither their cases nor their models.
func (s Series) AddPoint(strategy estimate.Strategy, d lab.Draw) Point {
	if isQuick(strategy, s.specimen.Truth) {
		c := s.at(d)
		return Point{&result{errors: c.Measure(strategy.Fit(c.Observed))}}
	}
	lane := LaneOf(strategy, s.specimen.Truth)
	run := func(ctx context.Context) result {
		c := s.at(d)
		fit := fitJob(strategy, c.Observed)
		var r result
		if lane == Large { // a hundred such models would push all else out of the cache
			r = fit.run(ctx)
		} else {
			r = s.batch.cache.getOrRun(ctx, fit)
		}
		return result{errors: c.Measure(r.fit, r.err), err: r.err}
	}
	return Point{s.batch.add(job{key: keyOf(strategy, fmt.Sprint(s.name, d)), lane: lane, run: run})}
}

// Point is a handle on a point of a chart.
type Point struct{ result *result }

// Errors returns the point's errors, which are NaN while it is pending or if its strategy failed.
func (p Point) Errors() lab.Errors {
	if p.result.err != nil {
		return lab.NoErrors()
	}
	return p.result.errors
}
