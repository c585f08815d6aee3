package lowrank

import (
	"context"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// MaxRounds is the most rounds that a method runs.
const MaxRounds = 100

// MaxRank is the highest rank on offer.
const MaxRank = 20

// Method yields better and better factors of that rank for a matrix with
// something known, a first guess and then one for each round, without end.
type Method func(observed matrix.Matrix, rank int) iter.Seq[Factors]

// Run yields the factors and S after each round of a method, until S settles. It
// stops early, with any result, once ctx is done.
func (method Method) Run(ctx context.Context, observed matrix.Matrix, rank int) iter.Seq2[Factors, float64] {
	return method.run(ctx, observed, rank, 1e-5)
}

// run is Run with the relative change in S that counts as settled.
func (method Method) run(
	ctx context.Context, observed matrix.Matrix, rank int, tolerance float64,
) iter.Seq2[Factors, float64] {
	return func(yield func(Factors, float64) bool) {
		_, deviation, known := matrix.Moments(observed.Entries())
		exact := 1e-14 * deviation * deviation * float64(known)
		before, round := math.Inf(1), 0
		for f := range method(observed, min(rank, observed.Rows(), observed.Cols())) {
			loss := f.Loss(observed)
			settled := loss <= exact || math.Abs(before-loss) <= tolerance*loss
			if !yield(f, loss) || settled || round == MaxRounds || ctx.Err() != nil {
				return
			}
			before = loss
			round++
		}
	}
}

// ChooseRank returns the rank with which the method best finds known entries that
// are hidden from it, by cross-validation. It tries ranks from 1 up. A higher one
// must cut the least squared error so far by 5%, and the search ends after two
// in a row that do not, or at a fit that is all but exact.
func (method Method) ChooseRank(ctx context.Context, observed matrix.Matrix) int {
	const maxRatio, patience = 0.95, 2
	folds := observed.Folds(8, 100)
	_, deviation, _ := matrix.Moments(observed.Entries())
	exact := 1e-6 * deviation * deviation * float64(len(slices.Concat(folds...)))

	highest := min(MaxRank, observed.Rows(), observed.Cols())
	best, least := 1, math.Inf(1)
	for rank := 1; rank <= min(best+patience, highest) && least > exact && ctx.Err() == nil; rank++ {
		squares := make([]float64, len(folds))
		parallel.For(len(folds), func(k int) {
			var last Factors
			for f := range method.run(ctx, observed.Hide(folds[k]...), rank, 1e-2) {
				last = f
			}
			for _, c := range folds[k] {
				residual := last.At(c.Row, c.Col) - observed.At(c.Row, c.Col)
				squares[k] += residual * residual
			}
		})
		if total := floats.Sum(squares); total < maxRatio*least {
			best, least = rank, total
		}
	}
	return best
}
