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

// MaxRounds is the most rounds that a method runs at its full rank.
const MaxRounds = 100

// MaxRank is the highest rank on offer.
const MaxRank = 20

// Step is a method's factors at one moment of its work.
type Step struct {
	Factors
	// S is their loss.
	S float64
	// Round is 0 for the first guess.
	Round int
	Kind  StepKind
	// Penalty is the λ with which a factor was fitted.
	Penalty float64
}

// StepKind is what a step did.
type StepKind int

// The kinds.
const (
	// Start approximates the matrix filled with its mean.
	Start StepKind = iota
	// Refilled approximates it again, with new values in the holes.
	Refilled
	// Raised does that with one more layer.
	Raised
	// FittedRows finds U for a fixed V, and FittedColumns V for a fixed U.
	FittedRows
	FittedColumns
)

// Method yields better and better factors for a matrix with something known. It ends at
// that rank, once a round changes S by no more than a share of it, the tolerance.
type Method func(observed matrix.Matrix, rank int, tolerance float64) iter.Seq[Step]

// Run yields the method's steps. It stops early, with any result, once ctx is done.
func (method Method) Run(ctx context.Context, observed matrix.Matrix, rank int) iter.Seq[Step] {
	return method.run(ctx, observed, rank, 1e-5)
}

func (method Method) run(ctx context.Context, observed matrix.Matrix, rank int, tolerance float64) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for step := range method(observed, min(rank, observed.Rows(), observed.Cols()), tolerance) {
			if !yield(step) || ctx.Err() != nil {
				return
			}
		}
	}
}

// settling returns a function that reports whether S has settled in going from before to after:
// it has changed by at most a share, or the fit is exact but for rounding.
func settling(observed matrix.Matrix) func(before, after, tolerance float64) bool {
	_, deviation, known := matrix.Moments(observed.Entries())
	exact := 1e-14 * deviation * deviation * float64(known)
	return func(before, after, tolerance float64) bool {
		return after <= exact || math.Abs(before-after) <= tolerance*after
	}
}

// ChooseRank returns the rank with which the method best finds known entries that
// are hidden from it, by cross-validation. It tries ranks from 1 up. A higher one
// must cut the least error so far by 2.5%, and the search ends after two in a row
// that do not, or at a fit that is all but exact. The error is the sum of absolute
// values, since in one of squares a single starved row would decide.
func (method Method) ChooseRank(ctx context.Context, observed matrix.Matrix) int {
	const maxRatio, patience = 0.975, 2
	folds := observed.Folds(8, 100)
	_, deviation, _ := matrix.Moments(observed.Entries())
	exact := 1e-3 * deviation * float64(len(slices.Concat(folds...)))

	highest := min(MaxRank, observed.Rows(), observed.Cols())
	best, least := 1, math.Inf(1)
	for rank := 1; rank <= min(best+patience, highest) && least > exact && ctx.Err() == nil; rank++ {
		errors := make([]float64, len(folds))
		parallel.For(len(folds), func(k int) {
			var last Step
			for step := range method.run(ctx, observed.Hide(folds[k]...), rank, 1e-2) {
				last = step
			}
			for _, c := range folds[k] {
				errors[k] += math.Abs(last.At(c.Row, c.Col) - observed.At(c.Row, c.Col))
			}
		})
		if total := floats.Sum(errors); total < maxRatio*least {
			best, least = rank, total
		}
	}
	return best
}
