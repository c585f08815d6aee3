package lowrank

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// The penalty starts at a share of the first guess's largest singular value, and each round keeps a share of it.
const firstPenalty, penaltyKept = 0.1, 0.8

// Alternate is the [Method] of alternating least squares. It starts from the
// best approximation to the matrix filled with its mean. A round balances the
// factors with [Factors.Canonical], and then minimises
//
//	S + λ(‖U‖² + ‖V‖²),  S = Σ (xᵢⱼ − uᵢ·vⱼ)² over the known entries,
//
// in two steps: over U, and then over V. The penalty λ starts high, which wipes out
// the weak layers of the first guess, and shrinks by a fifth each round, so that they
// grow back from the known entries alone. It stops shrinking at the variance of the
// noise over that of a factor's entries:
//
//	λ = max(annealed, (S / freedom) / factorVariance)
//	freedom = max(known − rank·(rows + cols − rank), known/4)
//	factorVariance = √(mean of xᵢⱼ² / rank)
//
// So it fades away on data that the rank fits exactly.
func Alternate(observed matrix.Matrix, rank int, tolerance float64) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		mean, deviation, known := matrix.Moments(observed.Entries())
		factorVariance := math.Hypot(mean, deviation)/math.Sqrt(float64(rank)) + math.SmallestNonzeroFloat64
		freedom := max(float64(known-rank*(observed.Rows()+observed.Cols()-rank)), float64(known)/4)
		transposed, settled := observed.Transposed(), settling(observed)

		var step Step
		take := func(kind StepKind, f Factors) bool {
			step.Kind, step.Factors, step.S = kind, f, f.Loss(observed)
			return yield(step)
		}
		if !take(Start, Approximate(meanFilled(observed), rank, 30).Canonical()) || deviation == 0 {
			return
		}
		largest := step.U.Transposed().Row(0) // its squares add up to its layer's singular value
		for annealed := firstPenalty * floats.Dot(largest, largest); step.Round < MaxRounds; annealed *= penaltyKept {
			before := step.S
			step.Round++
			step.Penalty = max(annealed, before/freedom/factorVariance, 1e-14*factorVariance)
			v := step.Canonical().V
			u := leastSquares(observed, v, step.Penalty)
			if !take(FittedRows, Factors{u, v}) {
				return
			}
			v = leastSquares(transposed, u, step.Penalty)
			if !take(FittedColumns, Factors{u, v}) || settled(before, step.S, tolerance) {
				return
			}
		}
	}
}

// NormalEquations sets gram, of which it writes the upper triangle, and rhs so that
// gram·u = rhs gives the vector u for a row, or a column, with those entries. The
// other factor's rows are vⱼ, and the sums are over the known entries:
//
//	gram = Σⱼ vⱼ·vⱼᵀ + penalty·I,  rhs = Σⱼ xⱼ·vⱼ
//
// It returns how many entries are known.
func NormalEquations(gram, rhs, entries []float64, other matrix.Matrix, penalty float64) (known int) {
	clear(gram)
	clear(rhs)
	for j, x := range entries {
		if !math.IsNaN(x) {
			known++
			AddOuter(gram, other.Row(j))
			floats.AddScaled(rhs, x, other.Row(j))
		}
	}
	for l := range rhs {
		gram[l*len(rhs)+l] += penalty
	}
	return known
}

// leastSquares returns the factor that best fits observed, given the other factor, by solving
// each row's [NormalEquations]. A row with nothing known takes the mean of the other rows' vectors.
func leastSquares(observed, other matrix.Matrix, penalty float64) matrix.Matrix {
	k := other.Cols()
	factor := matrix.Zeros(observed.Rows(), k)
	isEmpty := make([]bool, observed.Rows())
	solveRows := func(from, to int) {
		gram, rhs := make([]float64, k*k), make([]float64, k)
		for i := from; i < to; i++ {
			isEmpty[i] = NormalEquations(gram, rhs, observed.Row(i), other, penalty) == 0 || !Invert(gram, k)
			for l := 0; l < k && !isEmpty[i]; l++ {
				factor.Row(i)[l] = floats.Dot(gram[l*k:][:k], rhs)
			}
		}
	}
	const entriesPerBlock = 10_000
	if rows := max(entriesPerBlock/observed.Cols(), 1); rows < observed.Rows() {
		parallel.For((observed.Rows()+rows-1)/rows, func(b int) { solveRows(b*rows, min((b+1)*rows, observed.Rows())) })
	} else {
		solveRows(0, observed.Rows())
	}

	total := make([]float64, k)
	var empty []int
	for i := range observed.Rows() {
		floats.Add(total, factor.Row(i))
		if isEmpty[i] {
			empty = append(empty, i)
		}
	}
	for _, i := range empty {
		floats.ScaleTo(factor.Row(i), 1/float64(max(observed.Rows()-len(empty), 1)), total)
	}
	return factor
}
