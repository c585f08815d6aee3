package ensemble

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

const (
	ridge     = 0.05
	minWeight = 0.04 // a member with less is not worth running again, or explaining
)

// stackingWeights returns the weights, none negative and adding up to 1, for which
// the mix of the members' residuals, e = Σₖ wₖ·rₖ, is smallest.
//
// Among a few hundred entries, two or three outliers would decide a plain sum of
// squares alone. So there follow three rounds of reweighted least squares for the
// pseudo-Huber loss, which multiply every member's residual at cell c by
//
//	scale[c] = (1 + (e[c]/delta)²)^(−¼),  delta = 0.3·rootMeanSquare(e)
//
// Weights under minWeight are then dropped, and the rest scaled up.
func stackingWeights(residuals [][]float64) []float64 {
	weights := simplexLeastSquares(residuals)
	scaled := make([][]float64, len(residuals))
	for range 3 {
		mixed := weightedSum(residuals, weights)
		delta := 0.3 * rootMeanSquare(mixed)
		if delta == 0 {
			break
		}
		scale := make([]float64, len(mixed))
		for c, residual := range mixed {
			scale[c] = math.Pow(1+(residual/delta)*(residual/delta), -0.25)
		}
		for k := range scaled {
			scaled[k] = floats.MulTo(make([]float64, len(mixed)), residuals[k], scale)
		}
		weights = simplexLeastSquares(scaled)
	}
	for k, w := range weights {
		if w < minWeight {
			weights[k] = 0
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

// weightedSum returns Σₖ wₖ·rₖ, the residuals of the mix.
func weightedSum(residuals [][]float64, weights []float64) []float64 {
	sum := make([]float64, len(residuals[0]))
	for k, weight := range weights {
		floats.AddScaled(sum, weight, residuals[k])
	}
	return sum
}

// simplexLeastSquares minimises wᵀ·G·w over w ≥ 0 with Σw = 1, where G is the Gram
// matrix of the residuals, Gₚₖ = rₚ·rₖ, with its diagonal multiplied by 1 + ridge.
// That w is a multiple of the one that minimises wᵀ·G·w/2 − Σw over w ≥ 0 alone,
// which coordinate descent finds:
//
//	wₚ = max(0, wₚ + (1 − Σₖ Gₚₖ·wₖ) / Gₚₚ)
func simplexLeastSquares(residuals [][]float64) []float64 {
	n := len(residuals)
	gram := matrix.Generate(n, n, func(p, q int) float64 { return floats.Dot(residuals[p], residuals[q]) })
	_, largest := gram.Range()
	for p := range n { // a ridge, which shares the weight among members that did alike
		gram.Row(p)[p] += ridge*gram.At(p, p) + 1e-24*largest + 1e-280
	}
	weights := make([]float64, n)
	for range 200 {
		for p := range weights {
			weights[p] = max(0, weights[p]+(1-floats.Dot(gram.Row(p), weights))/gram.At(p, p))
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
