package ensemble

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

const (
	ridge       = 0.05
	leastWeight = 0.04 // a member with less is not worth running again, or explaining
)

// weigh returns the weights, none negative and adding up to 1, whose mix of the
// members' misses is smallest. Large misses are tempered: among a few hundred
// entries, two or three outliers would otherwise decide alone.
func weigh(misses [][]float64) []float64 {
	weights := leastSquares(misses)
	tempered := make([][]float64, len(misses))
	for range 3 {
		left := mix(misses, weights)
		usual := 0.3 * rootMeanSquare(left)
		if usual == 0 {
			break
		}
		for c, miss := range left {
			left[c] = math.Pow(1+(miss/usual)*(miss/usual), -0.25)
		}
		for k := range tempered {
			tempered[k] = floats.MulTo(make([]float64, len(left)), misses[k], left)
		}
		weights = leastSquares(tempered)
	}
	for k, w := range weights {
		if w < leastWeight {
			weights[k] = 0
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

func mix(misses [][]float64, weights []float64) []float64 {
	sum := make([]float64, len(misses[0]))
	for k, weight := range weights {
		floats.AddScaled(sum, weight, misses[k])
	}
	return sum
}

// leastSquares minimises w·Gw/2 − Σw over w ≥ 0, a coordinate at a time, where G
// has the inner products of the misses. Scaled to add up to 1, that w is the
// best of all that do.
func leastSquares(misses [][]float64) []float64 {
	n := len(misses)
	gram := matrix.Generate(n, n, func(p, q int) float64 { return floats.Dot(misses[p], misses[q]) })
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
