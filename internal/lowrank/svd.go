package lowrank

import (
	"iter"
	"math"

	"matrizoculta/internal/matrix"
)

// The rank rises when a round lowers S by at most this share, or after this many rounds.
const nearlySettled, roundsPerRank = 0.1, 10

// The iteration carries this many layers beyond the rank, or it could not tell close singular values apart.
const spareLayers = 2

// Refill is the [Method] of iterative SVD, also known as hard impute. It fills the
// holes with the mean, and then repeats
//
//	U·Vᵀ = the best approximation of rank r to filled
//	filledᵢⱼ = uᵢ·vⱼ, at each hole
//
// The rank r starts at 1, and rises by one whenever S has nearly settled. At the full
// rank from the start, the later layers would learn the error of filling with the
// mean, and keep it. No round raises S.
func Refill(observed matrix.Matrix, rank int, tolerance float64) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		filled, holes, settled := meanFilled(observed), observed.Holes(), settling(observed)
		wide := Approximate(filled, min(rank+spareLayers, observed.Rows(), observed.Cols()), 30)
		step := Step{Factors: wide.leading(1)}
		step.S = step.Loss(observed)
		before, rounds := math.Inf(1), 0 // at the present rank
		for yield(step) {
			for _, c := range holes {
				filled.Set(c, step.At(c.Row, c.Col))
			}
			r := step.Rank()
			switch {
			case r < rank && (settled(before, step.S, nearlySettled) || rounds == roundsPerRank):
				step.Kind, r = Raised, r+1
				before, rounds = math.Inf(1), 0
			case settled(before, step.S, tolerance) || rounds == MaxRounds:
				return
			default:
				step.Kind = Refilled
				before, rounds = step.S, rounds+1
			}
			wide = subspaceIteration(filled, wide.V, 4)
			step.Factors = wide.leading(r)
			step.S = step.Loss(observed)
			step.Round++
		}
	}
}

func meanFilled(observed matrix.Matrix) matrix.Matrix {
	mean, _, _ := matrix.Moments(observed.Entries())
	return observed.Filled(mean)
}
