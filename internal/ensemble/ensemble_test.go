package ensemble

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"matrizoculta/internal/matrix"
)

func fit(t *testing.T, observed matrix.Matrix) (r Result, completed matrix.Matrix) {
	t.Helper()
	r, err := Fit(t.Context(), observed, nil)
	if err != nil {
		t.Fatal(err)
	}
	var weights []float64
	for _, trial := range r.Trials {
		weights = append(weights, trial.Weight)
	}
	wantSimplex(t, "Fit", weights)
	return r, matrix.Generate(observed.Rows(), observed.Cols(), r.At)
}

func TestFitIsNearlyAsGoodAsItsBestMember(t *testing.T) {
	random := seeded(1)
	for k, truth := range []matrix.Matrix{
		lowRank(random, 25, 20, 3, 0.2),
		walkingRows(random),
		affine(normal(random, 25, 20), 1, 10),
	} {
		observed := hide(random, truth, 0.2)
		r, completed := fit(t, observed)
		best := math.Inf(1)
		for _, trial := range r.Trials {
			own := runMember(t.Context(), memberNamed(t, trial.ID), observed)
			best = min(best, relativeError(truth, observed, own))
		}
		if e := relativeError(truth, observed, completed); !(e < 1.1*best) {
			t.Errorf("matrix %d: the error is %v, and the best member's %v", k, e, best)
		}
	}
}

func TestFitIsRepeatableAndKeepsTheKnownEntries(t *testing.T) {
	random := seeded(2)
	observed := hide(random, lowRank(random, 12, 10, 2, 0.2), 0.2)
	before := observed.Clone()
	_, first := fit(t, observed)
	_, second := fit(t, observed)
	wantClose(t, "second run", second.Entries(), first.Entries(), 0)
	if want := fmt.Sprint(before); fmt.Sprint(observed) != want || fmt.Sprint(first.Hide(before.Holes()...)) != want {
		t.Error("a known entry or a hole of the observed matrix was changed")
	}
}

// A member that could see a held-back entry, or its twin, would have a residual of 0.
func TestCrossValidationHidesAnEntryAndItsTwin(t *testing.T) {
	base := normal(seeded(3), 10, 10)
	m := matrix.Generate(10, 10, func(i, j int) float64 { return base.At(i, j) + base.At(j, i) })
	copier := member{complete: func(_ context.Context, seen matrix.Matrix) matrix.Matrix {
		return matrix.Generate(10, 10, func(i, j int) float64 {
			if seen.Known(i, j) {
				return seen.At(i, j)
			}
			return seen.At(j, i)
		}).Filled(1)
	}}
	_, orbit := applyRules(m)
	folds := m.Folds(foldCount, minHeldBack)
	var want []float64
	for _, c := range slices.Concat(folds...) {
		want = append(want, 1-m.At(c.Row, c.Col))
	}
	outcomes := tryAll(t.Context(), newValidation(m, folds, orbit), []member{copier})
	wantClose(t, "residuals", outcomes[0].residuals, want, 0)
}

func TestFitRoundsToTheValuesOfABlockMatrix(t *testing.T) {
	random := seeded(4)
	blocks := normal(random, 4, 4)
	truth := matrix.Generate(20, 20, func(i, j int) float64 { return math.Copysign(1, blocks.At(i/5, j/5)) })
	_, completed := fit(t, hide(random, truth, 0.2))
	wantClose(t, "completion", completed.Entries(), truth.Entries(), 0)
}

func TestSnapLeavesWhatIsHalfwayOrFarOutside(t *testing.T) {
	for x, want := range map[float64]float64{-5: -5, -0.2: 0, 0.4: 0, 0.5: 0.5, 0.6: 1, 4: 1, 6: 6, 12: 11, 30: 30} {
		if got := (levels{0, 1, 11}).snap(x); got != want {
			t.Errorf("snap(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestEmptyLinesAreInterpolatedOnlyWhereNeighboursPredict(t *testing.T) {
	hole := math.NaN()
	for name, c := range map[string]struct{ line, want []float64 }{
		"trend":  {[]float64{0, 1, hole, hole, 4, 5, hole}, []float64{0, 1, 2, 3, 4, 5, 5}},
		"zigzag": {[]float64{1, 5, 1, 5, 1, 5, hole}, []float64{1, 5, 1, 5, 1, 5, 3}},
	} {
		row := matrix.FromRows(c.line)
		for _, observed := range []matrix.Matrix{row, row.Transposed()} {
			wantClose(t, name, interpolateEmptyLines(observed.Filled(99), observed).Entries(), c.want, 1e-12)
		}
	}
}

func TestFitInterpolatesAnEmptyRowAndColumn(t *testing.T) {
	truth := matrix.Generate(10, 8, func(i, j int) float64 { return float64((i + 1) * (2*j + 3)) })
	observed := truth.Clone()
	for c := range truth.All() {
		if c.Row == 2 || c.Col == 5 {
			observed.Set(c, math.NaN())
		}
	}
	_, completed := fit(t, observed)
	wantClose(t, "completion", completed.Entries(), truth.Entries(), 1e-6)
}

func TestFitFallsBackOnTheMeanWithNothingToTry(t *testing.T) {
	hole := math.NaN()
	for name, c := range map[string]struct{ entries, want []float64 }{
		"constant":        {[]float64{7, hole, 7, 7}, []float64{7, 7, 7, 7}},
		"one entry":       {[]float64{hole, 5, hole, hole}, []float64{5, 5, 5, 5}},
		"none to spare":   {[]float64{1, hole, hole, 3}, []float64{1, 2, 2, 3}},
		"nothing to fill": {[]float64{1, 2, 3, 5}, []float64{1, 2, 3, 5}},
	} {
		r, completed := fit(t, matrix.New(2, 2, c.entries))
		wantClose(t, name, completed.Entries(), c.want, 1e-12)
		if len(r.Trials) != 1 || r.Trials[0].ID != "mean" || !math.IsNaN(r.Trials[0].Error) || r.HeldBack != 0 {
			t.Errorf("%s: trials %v on %d entries", name, r.Trials, r.HeldBack)
		}
	}
}

func TestFitCompletesASingleLine(t *testing.T) {
	row := matrix.FromRows([]float64{1, 2, 3, math.NaN(), 5, 6, 7, 8})
	for _, observed := range []matrix.Matrix{row, row.Transposed()} {
		_, completed := fit(t, observed)
		wantClose(t, "completion", completed.Entries(), []float64{1, 2, 3, 4, 5, 6, 7, 8}, 1e-9)
	}
}

func TestFitReportsCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	random := seeded(5)
	if _, err := Fit(ctx, hide(random, normal(random, 10, 10), 0.2), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v", err)
	}
}
