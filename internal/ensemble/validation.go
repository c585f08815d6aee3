package ensemble

import (
	"context"
	"math"
	"slices"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// A member's variants may win if its error is at most promisingRatio times the best one's. They also
// may if it is at most promisingShare of the data's deviation, since one of them could then be exact.
const promisingRatio, promisingShare = 1.25, 0.05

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

// truths returns the entries that were held back.
func (v validation) truths() []float64 {
	truths := make([]float64, len(v.held))
	for k, c := range v.held {
		truths[k] = v.given.At(c.Row, c.Col)
	}
	return truths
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
	m := o.member
	if o.resume != nil {
		m.complete = func(ctx context.Context, observed matrix.Matrix) matrix.Matrix {
			return o.resume(ctx, observed, o.estimate)
		}
	}
	completed := runMember(ctx, m, given)
	if m.fillsEmptyLines {
		return completed
	}
	return interpolateEmptyLines(completed, given)
}

// tryAll runs every member on every fold.
func tryAll(ctx context.Context, v validation, members []member) []outcome {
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
// did well.
func tryPromising(ctx context.Context, v validation, members []member) []outcome {
	originals := slices.DeleteFunc(slices.Clone(members), func(m member) bool { return m.variantOf != "" })
	outcomes := tryAll(ctx, v, originals)
	errors, best := map[string]float64{}, math.Inf(1)
	for _, o := range outcomes {
		errors[o.id] = o.typicalError()
		best = min(best, errors[o.id])
	}
	_, deviation, _ := matrix.Moments(v.given.Entries())
	limit := max(promisingRatio*best, promisingShare*deviation)
	variants := slices.DeleteFunc(slices.Clone(members), func(m member) bool {
		return m.variantOf == "" || errors[m.variantOf] > limit
	})
	return append(outcomes, tryAll(ctx, v, variants)...)
}
