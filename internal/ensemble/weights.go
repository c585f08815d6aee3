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

// stackingWeights returns the weights, none negative and adding up to 1, whose mix of the
// members' misses is smallest. Large misses are tempered: among a few hundred
// entries, two or three outliers would otherwise decide alone.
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

// simplexLeastSquares minimises w·Gw/2 − Σw over w ≥ 0, a coordinate at a time, where G
// has the inner products of the misses. Scaled to add up to 1, that w is the
// best of all that do.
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
