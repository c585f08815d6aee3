package lab

import (
	"math"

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
	places := make([]int, len(errors))
	for k, own := range errors {
		if math.IsNaN(own) {
			continue
		}
		places[k] = 1
		for _, other := range errors {
			if other < own-TieTolerance {
				places[k]++
			}
		}
	}
	return places
}
