package lab

import (
	"math"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// Case is a problem to solve: a matrix, and what is left of it to see.
type Case struct{ Truth, Observed matrix.Matrix }

// Attempt is one strategy's answer to a case.
type Attempt struct {
	Strategy estimate.Strategy
	estimate.Fit
	matrix.Score
}

// Try runs strategies on the case. Its only error is [estimate.ErrNothingKnown].
func (c Case) Try(strategies ...estimate.Strategy) ([]Attempt, error) {
	scorer := matrix.NewScorer(c.Truth, c.Observed)
	attempts := make([]Attempt, len(strategies))
	for k, s := range strategies {
		fit, err := s.Fit(c.Observed)
		if err != nil {
			return nil, err
		}
		attempts[k] = Attempt{s, fit, scorer.Score(fit.Completed)}
	}
	return attempts, nil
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
