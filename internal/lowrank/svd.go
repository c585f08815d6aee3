package lowrank

import (
	"iter"

	"matrizoculta/internal/matrix"
)

// Refill is the [Method] of repeated SVD, also known as hard impute. It fills the
// holes with the mean, and then repeats
//
//	U·Vᵀ = the best approximation of that rank to filled
//	filledᵢⱼ = uᵢ·vⱼ, at each hole
//
// No round raises S.
func Refill(observed matrix.Matrix, rank int) iter.Seq[Factors] {
	return func(yield func(Factors) bool) {
		filled, holes := meanFilled(observed), observed.Holes()
		for f := Approximate(filled, rank, 30); yield(f); f = subspaceIteration(filled, f.V, 4) {
			for _, c := range holes {
				filled.Set(c, f.At(c.Row, c.Col))
			}
		}
	}
}

func meanFilled(observed matrix.Matrix) matrix.Matrix {
	mean, _, _ := matrix.Moments(observed.Entries())
	return observed.Filled(mean)
}
