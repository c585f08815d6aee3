package lab

import (
	"math"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// Case is a problem to solve: a matrix, and what is left of it to see.
type Case struct{ Truth, Observed matrix.Matrix }

// Targets returns the holes whose truth is known, which are the ones that are scored.
func (c Case) Targets() []matrix.Cell {
	return slices.DeleteFunc(c.Observed.Holes(), func(h matrix.Cell) bool { return !c.Truth.Known(h.Row, h.Col) })
}

// Fitter runs a strategy: [estimate.Strategy.Fit], or something that may have the answer already.
type Fitter func(estimate.Strategy, matrix.Matrix) (estimate.Fit, error)

// Attempt is one strategy's answer to a case.
type Attempt struct {
	Strategy estimate.Strategy
	// Err says why there is no answer. The score is then undefined.
	Err error
	estimate.Fit
	matrix.Score
}

// Try runs strategies on the case.
func (c Case) Try(fit Fitter, strategies ...estimate.Strategy) []Attempt {
	scorer := matrix.NewScorer(c.Truth, c.Observed)
	attempts := make([]Attempt, len(strategies))
	for k, s := range strategies {
		a := Attempt{Strategy: s, Score: matrix.Undefined()}
		a.Fit, a.Err = fit(s, c.Observed)
		if a.Err == nil {
			a.Score = scorer.Score(a.Completed)
		}
		attempts[k] = a
	}
	return attempts
}

// TrySimple runs the five simple strategies on the case.
func (c Case) TrySimple() []Attempt { return c.Try(estimate.Strategy.Fit, estimate.All().Simple()...) }

// Errors are what a chart plots of a strategy's answer. NaN stands for undefined.
type Errors struct {
	matrix.Score
	// OnKnown is the typical error of a low-rank model on the entries that it was fitted to.
	OnKnown float64
}

// NoErrors are those of no answer.
func NoErrors() Errors { return Errors{matrix.Undefined(), math.NaN()} }

// Measure returns the errors of what a strategy returned for the case.
func (c Case) Measure(fit estimate.Fit, err error) Errors {
	errors := NoErrors()
	if err != nil {
		return errors
	}
	errors.Score = matrix.NewScorer(c.Truth, c.Observed).Score(fit.Completed)
	if model, ok := fit.Model.(*estimate.FactorModel); ok {
		_, _, known := matrix.Moments(c.Observed.Entries())
		errors.OnKnown = math.Sqrt(model.Loss(c.Observed) / float64(known))
	}
	return errors
}

// TieTolerance is how close two relative errors must be to tie. Without it,
// rounding noise would choose among strategies that are all exact.
const TieTolerance = 1e-9

// Places ranks relative errors from 1, the lowest. Tied errors share a place,
// and the places after them are skipped. An undefined error gets place 0.
func Places(errors []float64) []int {
	sorted := slices.DeleteFunc(slices.Clone(errors), math.IsNaN)
	slices.Sort(sorted)
	places := make([]int, len(errors))
	for k, own := range errors {
		if !math.IsNaN(own) {
			better, _ := slices.BinarySearch(sorted, own-TieTolerance)
			places[k] = better + 1
		}
	}
	return places
}

// Tied reports whether the place at k, in an ordered list, is shared.
func Tied(places []int, k int) bool {
	return k > 0 && places[k-1] == places[k] || k+1 < len(places) && places[k+1] == places[k]
}
