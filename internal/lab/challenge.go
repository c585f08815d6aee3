package lab

import (
	"cmp"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// SmallestFirst returns matrices in the challenge's order.
func SmallestFirst(specimens []Specimen) []Specimen {
	specimens = slices.Clone(specimens)
	slices.SortStableFunc(specimens, func(a, b Specimen) int { return cmp.Compare(a.Size(), b.Size()) })
	return specimens
}

// Guess scores a student's guesses. A hole with no guess counts as the global
// mean, and a guess for a known entry is ignored. Its only error is
// [estimate.ErrNothingKnown].
func (c Case) Guess(guesses map[matrix.Cell]float64) (completed matrix.Matrix, score matrix.Score, err error) {
	fallback, err := estimate.GlobalMean.Fit(c.Observed)
	if err != nil {
		return matrix.Matrix{}, matrix.Score{}, err
	}
	for cell, guess := range guesses {
		if !c.Observed.Known(cell.Row, cell.Col) {
			fallback.Completed.Set(cell, guess)
		}
	}
	return fallback.Completed, matrix.NewScorer(c.Truth, c.Observed).Score(fallback.Completed), nil
}
