// Package ensemble completes a matrix with a weighted mean of many models, a
// method known as stacking. [Fit] takes four steps:
//
//  1. Exact rules, such as symmetry, copy known entries into the holes that they settle.
//  2. The members are cross-validated. A fold of the known entries is held back at a
//     time, and member k estimates it from the rest. Its residuals, estimate minus
//     truth over all the folds, make a vector rₖ.
//  3. The weights minimise a robust, regularised form of ‖Σₖ wₖ·rₖ‖², with wₖ ≥ 0
//     and Σₖ wₖ = 1.
//  4. Each member with a weight is fitted again, to all the known entries.
//
// The estimate for a hole is then
//
//	x̂ᵢⱼ = Σₖ wₖ·x̂ᵢⱼ⁽ᵏ⁾
//
// which is held within the bounds that the known entries show, and rounded to a known
// value if the matrix has few and that helped in step 2.
//
// A matrix that looks like a picture has one more member, and a shorter step 2: see [planFor].
package ensemble

import (
	"context"
	"math"
	"slices"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// A tenth of the known entries is held back at a time, until this many have been.
const foldCount, minHeldBack = 10, 200

// Trial is how a member fared.
type Trial struct {
	ID string
	// Error is its typical error on the entries held back, or NaN if none could be.
	Error  float64
	Weight float64
	// Completed is its own answer. It is there only if Weight is above 0.
	Completed matrix.Matrix
}

// Result is a completion and how it came about.
type Result struct {
	// Given is the observed matrix plus the entries that exact rules settle.
	Given matrix.Matrix
	// Copies says, for each of those, which rule settled it and from which entry.
	Copies   map[matrix.Cell]Copy
	HeldBack int
	Trials   []Trial
	levels   levels
	bounds   []interval // one for each column
}

// At returns the estimate for a hole: a copy, or else the mix. That is held at a bound if
// it passes one, or moved to a nearby known value if the matrix has few and that did
// well in the trials.
func (r Result) At(i, j int) float64 {
	if r.Given.Known(i, j) {
		return r.Given.At(i, j)
	}
	x := r.bounds[j].clamp(r.Mix(i, j))
	if low, high := r.Bounds(j); low < x && x < high {
		if level := r.levels.snap(x); low <= level && level <= high {
			return level
		}
	}
	return x
}

// Bounds returns the bounds that the known entries show for column j. An end with none is infinite.
func (r Result) Bounds(j int) (low, high float64) { return r.bounds[j].low, r.bounds[j].high }

// Mix returns the weighted mean of the members' estimates for a hole of Given.
func (r Result) Mix(i, j int) float64 {
	var sum float64
	for _, t := range r.Trials {
		if t.Weight > 0 {
			sum += t.Weight * t.Completed.At(i, j)
		}
	}
	return sum
}

// Fit completes a matrix that has something known. Its only error is ctx's.
//
// If onDraft is not nil, it is called with completions that get better as the work goes on, one call
// at a time. The last is the result.
func Fit(ctx context.Context, observed matrix.Matrix, onDraft func(matrix.Matrix)) (Result, error) {
	drafts := drafter{observed, onDraft}
	p := planFor(observed, drafts.send)
	drafts.sendFirst(ctx, p.quickest)

	r, orbit := applyRules(observed)
	members := slices.DeleteFunc(p.members, func(m member) bool { return m.applies != nil && !m.applies(r.Given) })
	folds := r.Given.Folds(foldCount, p.minHeldBack)
	if low, high := observed.Range(); len(folds) == 0 || low == high || len(r.Given.Holes()) == 0 {
		completed := runMember(ctx, members[0], r.Given)
		r.Trials = []Trial{{ID: members[0].id, Error: math.NaN(), Weight: 1, Completed: completed}}
		r.bounds = slices.Repeat([]interval{unbounded()}, observed.Cols())
	} else {
		v := newValidation(r.Given, folds, orbit)
		outcomes := p.try(ctx, v, members)
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		weights, mixed := weigh(outcomes)
		r.HeldBack = len(v.held)
		r.Trials = refitAll(ctx, outcomes, weights, r.Given)
		r.bounds = boundsOf(observed, mostlyExact(observed, v.held, mixed))
		if l := levelsOf(observed); l.snappingHelps(v.truths(), mixed, p.snapLoss) {
			r.levels = l
		}
	}
	drafts.sendResult(ctx, r)
	return r, ctx.Err()
}

// weigh returns each member's weight, and the residuals of their mix.
func weigh(outcomes []outcome) (weights, mixed []float64) {
	residuals := make([][]float64, len(outcomes))
	for k, o := range outcomes {
		residuals[k] = o.residuals
	}
	weights = stackingWeights(residuals)
	return weights, weightedSum(residuals, weights)
}

// refitAll returns the members' trials, with an estimate from all of given for each that has a weight.
func refitAll(ctx context.Context, outcomes []outcome, weights []float64, given matrix.Matrix) []Trial {
	trials := make([]Trial, len(outcomes))
	parallel.For(len(outcomes), func(k int) {
		trials[k] = Trial{ID: outcomes[k].id, Error: outcomes[k].typicalError(), Weight: weights[k]}
		if weights[k] > 0 {
			trials[k].Completed = outcomes[k].refit(ctx, given)
		}
	})
	return trials
}

// runMember runs a member and clamps its estimates to the data's range, widened on
// each side by twice its length. One that is NaN becomes the mean.
func runMember(ctx context.Context, m member, observed matrix.Matrix) matrix.Matrix {
	mean, _, _ := matrix.Moments(observed.Entries())
	low, high := observed.Range()
	if ctx.Err() != nil || low == high {
		return observed.Filled(mean)
	}
	completed := m.complete(ctx, observed).Filled(mean)
	margin := 2 * (high - low)
	for k, x := range completed.Entries() {
		completed.Entries()[k] = min(max(x, low-margin), high+margin)
	}
	return completed
}

func rootMeanSquare(values []float64) float64 {
	mean, deviation, _ := matrix.Moments(values)
	return math.Hypot(mean, deviation)
}
