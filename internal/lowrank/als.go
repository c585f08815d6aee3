package lowrank

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

// Alternate is the [Method] of alternating least squares. It starts from the
// best approximation to the matrix filled with its mean. A round minimises
//
//	S + λ(‖U‖² + ‖V‖²),  S = Σ (xᵢⱼ − uᵢ·vⱼ)² over the known entries,
//
// first over U and then over V. The penalty λ is set at the start of each round,
// to the variance of the noise over that of a factor's entries:
//
//	λ = (S / freedom) / factorVariance
//	freedom = max(known − rank·(rows + cols − rank), known/4)
//	factorVariance = √(mean of xᵢⱼ² / rank)
//
// So it fades away on data that the rank fits exactly.
func Alternate(observed matrix.Matrix, rank int) iter.Seq[Factors] {
	return func(yield func(Factors) bool) {
		mean, deviation, known := matrix.Moments(observed.Entries())
		factorVariance := math.Hypot(mean, deviation)/math.Sqrt(float64(rank)) + math.SmallestNonzeroFloat64
		freedom := max(float64(known-rank*(observed.Rows()+observed.Cols()-rank)), float64(known)/4)

		transposed := observed.Transposed()
		for f := Approximate(meanFilled(observed), rank, 30).Canonical(); yield(f); {
			penalty := max(f.Loss(observed)/freedom/factorVariance, 1e-14*factorVariance)
			f.U = leastSquares(observed, f.V, penalty)
			f.V = leastSquares(transposed, f.U, penalty)
		}
	}
}

// leastSquares returns the factor that best fits observed, given the other
// factor, whose rows are vⱼ. Each row is a ridge regression on its known entries:
//
//	uᵢ = gram⁻¹·rhs,  gram = Σⱼ vⱼ·vⱼᵀ + penalty·I,  rhs = Σⱼ xᵢⱼ·vⱼ
//
// A row with nothing known takes the mean of the other rows' uᵢ.
func leastSquares(observed, other matrix.Matrix, penalty float64) matrix.Matrix {
	k := other.Cols()
	factor := matrix.Zeros(observed.Rows(), k)
	gram, rhs, total := make([]float64, k*k), make([]float64, k), make([]float64, k)
	var empty []int
	for i := range observed.Rows() {
		clear(gram)
		clear(rhs)
		known := false
		for j, x := range observed.Row(i) {
			if !math.IsNaN(x) {
				known = true
				AddOuter(gram, other.Row(j))
				floats.AddScaled(rhs, x, other.Row(j))
			}
		}
		for l := range k {
			gram[l*k+l] += penalty
		}
		if !known || !Invert(gram, k) {
			empty = append(empty, i)
			continue
		}
		for l := range k {
			factor.Row(i)[l] = floats.Dot(gram[l*k:][:k], rhs)
		}
		floats.Add(total, factor.Row(i))
	}
	for _, i := range empty {
		floats.ScaleTo(factor.Row(i), 1/float64(max(observed.Rows()-len(empty), 1)), total)
	}
	return factor
}
