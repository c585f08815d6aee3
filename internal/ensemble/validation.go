package ensemble

import (
	"context"
	"math"
	"slices"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// A member whose error is over this many times the best one's is out of the running, with its variants.
const hopelessRatio = 1.25

// validation is the folds of a cross-validation, and what is left to learn from when each is held back.
type validation struct {
	given    matrix.Matrix
	folds    [][]matrix.Cell
	held     []matrix.Cell // those of all the folds, in order
	training []matrix.Matrix
}

// newValidation hides each cell of a fold along with its orbit, the cells that a rule makes equal to it.
func newValidation(given matrix.Matrix, folds [][]matrix.Cell, orbit orbitFunc) validation {
	training := make([]matrix.Matrix, len(folds))
	for f, fold := range folds {
		var hidden []matrix.Cell
		for _, c := range fold {
			hidden = append(hidden, orbit(c)...)
		}
		training[f] = given.Hide(hidden...)
		if training[f].Blank() {
			training[f] = given.Hide(fold...)
		}
	}
	return validation{given, folds, slices.Concat(folds...), training}
}

// outcome is what a member did in a cross-validation.
type outcome struct {
	member
	residuals []float64     // on the held-back cells
	estimate  matrix.Matrix // in the first fold, if the member can resume from it
}

func (o outcome) typicalError() float64 { return rootMeanSquare(o.residuals) }

// refit returns the member's estimate from all the known entries.
func (o outcome) refit(ctx context.Context, given matrix.Matrix) matrix.Matrix {
	if o.resume == nil {
		return interpolateEmptyLines(runMember(ctx, o.member, given), given)
	}
	resumed := func(ctx context.Context, m matrix.Matrix) matrix.Matrix { return o.resume(ctx, m, o.estimate) }
	return runMember(ctx, member{complete: resumed}, given)
}

// tryAll runs every member on every fold.
func (v validation) tryAll(ctx context.Context, members []member) []outcome {
	outcomes := make([]outcome, len(members))
	for k, m := range members {
		outcomes[k] = outcome{member: m, residuals: make([]float64, len(v.held))}
	}
	starts := make([]int, len(v.folds)+1)
	for f, fold := range v.folds {
		starts[f+1] = starts[f] + len(fold)
	}
	parallel.For(len(members)*len(v.folds), func(job int) {
		o, f := &outcomes[job/len(v.folds)], job%len(v.folds)
		completed := runMember(ctx, o.member, v.training[f])
		for n, c := range v.folds[f] {
			o.residuals[starts[f]+n] = completed.At(c.Row, c.Col) - v.given.At(c.Row, c.Col)
		}
		if f == 0 && o.resume != nil {
			o.estimate = completed
		}
	})
	return outcomes
}

// tryPromising is tryAll, except that a variant is tried only if the member that it is a variant of
// came near the best.
func (v validation) tryPromising(ctx context.Context, members []member) []outcome {
	outcomes := v.tryAll(ctx, slices.DeleteFunc(slices.Clone(members), func(m member) bool { return m.variantOf != "" }))
	errors, best := map[string]float64{}, math.Inf(1)
	for _, o := range outcomes {
		errors[o.id] = o.typicalError()
		best = min(best, errors[o.id])
	}
	variants := slices.DeleteFunc(slices.Clone(members), func(m member) bool {
		return m.variantOf == "" || errors[m.variantOf] > hopelessRatio*best
	})
	return append(outcomes, v.tryAll(ctx, variants)...)
}
