// Package jobs runs slow strategies for the pages, and remembers their answers.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// ErrPending stands for an answer that has not been worked out yet.
var ErrPending = errors.New("still being worked out")

// isLarge reports whether even a simple strategy must wait its turn on m. One of them compares every pair of rows.
func isLarge(m matrix.Matrix) bool { return len(m.Entries()) > 5000 || m.Rows() > 400 }

// Lane is a kind of work. Each has a queue of its own, so that none waits for another.
type Lane int

// The lanes.
const (
	Small Lane = iota
	Large
	Teams
	Lanes // how many there are
)

// LaneOf returns the lane for a strategy on some matrices.
func LaneOf(strategy estimate.Strategy, matrices ...matrix.Matrix) Lane {
	switch {
	case strategy.Kind == estimate.TeamFunction:
		return Teams
	case slices.ContainsFunc(matrices, isLarge):
		return Large
	default:
		return Small
	}
}

// Sheet is the work for one page. Drawing the page asks it for answers, and it
// notes those that it lacks; once they are worked out, the page is drawn again.
type Sheet struct {
	cache   *Cache
	answers map[key]answer // its own, so that a busy cache cannot take one back
	pending []job
}

type job struct {
	key  key
	lane Lane
	work func(context.Context) answer
}

// NewSheet returns a sheet with nothing pending.
func (c *Cache) NewSheet() *Sheet { return &Sheet{cache: c, answers: map[key]answer{}} }

func isQuick(strategy estimate.Strategy, m matrix.Matrix) bool {
	return !strategy.Slow() && !isLarge(m)
}

// Fit returns a quick strategy's answer, or a slow one's if it is ready, or else [ErrPending].
func (s *Sheet) Fit(strategy estimate.Strategy, observed matrix.Matrix) (estimate.Fit, error) {
	if isQuick(strategy, observed) || observed.Blank() {
		return strategy.Fit(observed)
	}
	a := s.ask(fitJob(strategy, observed))
	return a.fit, a.err
}

func fitJob(strategy estimate.Strategy, observed matrix.Matrix) job {
	work := func(ctx context.Context) answer {
		fit, err := strategy.FitContext(ctx, observed)
		return answer{fit: fit, err: err}
	}
	return job{keyOf(strategy, digest(observed)), LaneOf(strategy, observed), work}
}

// Series is the cases of a chart: one matrix, with a student's edits, at any draw.
type Series struct {
	sheet    *Sheet
	specimen lab.Specimen
	edits    lab.Edits
	name     string
}

// Series returns a series whose errors the sheet works out.
func (s *Sheet) Series(specimen lab.Specimen, edits lab.Edits) Series {
	fixed := specimen.Case(lab.Draw{})
	return Series{s, specimen, edits, fmt.Sprint(specimen.ID, digest(fixed.Truth, fixed.Observed), edits)}
}

// Errors is like [Sheet.Fit] for a point of a chart, and gives NaN where there is no answer.
// A chart has many points, so the sheet keeps neither their cases nor their models.
func (s Series) Errors(strategy estimate.Strategy, d lab.Draw) lab.Errors {
	if isQuick(strategy, s.specimen.Truth) {
		c := s.at(d)
		return c.Measure(strategy.Fit(c.Observed))
	}
	lane := LaneOf(strategy, s.specimen.Truth)
	work := func(ctx context.Context) answer {
		c := s.at(d)
		fit := fitJob(strategy, c.Observed)
		var a answer
		if lane == Large { // a hundred such models would push all else out of the cache
			a = fit.work(ctx)
		} else {
			a = s.sheet.cache.do(ctx, fit)
		}
		return answer{errors: c.Measure(a.fit, a.err), err: a.err}
	}
	a := s.sheet.ask(job{keyOf(strategy, fmt.Sprint(s.name, d)), lane, work})
	if a.err != nil {
		return lab.NoErrors()
	}
	return a.errors
}

func (s Series) at(d lab.Draw) lab.Case { return s.edits.Apply(s.specimen.Case(d)) }

func (s *Sheet) ask(j job) answer {
	a, ok := s.answers[j.key]
	if !ok {
		a, ok = s.cache.get(j.key)
	}
	if !ok {
		a.err = ErrPending
		s.pending = append(s.pending, j)
	}
	s.answers[j.key] = a
	return a
}

// Pending reports whether any answer that was asked for is still lacking.
func (s *Sheet) Pending() bool { return len(s.pending) > 0 }

// NextLane returns the lane of the first pending answer.
func (s *Sheet) NextLane() Lane { return s.pending[0].lane }

// Work works out the first pending answer. Its only error is ctx's.
func (s *Sheet) Work(ctx context.Context) error {
	next := s.pending[0]
	a := s.cache.do(ctx, next)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.answers[next.key] = a
	s.pending[0] = job{} // lets go of its matrix
	s.pending = s.pending[1:]
	return nil
}

// do returns a job's answer, which a classmate may have asked for already.
func (c *Cache) do(ctx context.Context, j job) answer {
	if a, ok := c.get(j.key); ok {
		return a
	}
	a := j.work(ctx)
	if ctx.Err() == nil && !os.IsTimeout(a.err) { // a timeout may only mean that the computer was busy
		c.put(j.key, a)
	}
	return a
}
