package jobs_test

import (
	"math"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

func setValue(x float64) lab.Edits {
	return lab.Edits{Values: map[matrix.Cell]float64{{Row: 1, Col: 1}: x}}
}

func TestPointsMeasureTheEditedCaseAtTheirDraws(t *testing.T) {
	edits := setValue(100)
	for _, s := range []estimate.Strategy{estimate.RowMean, estimate.ALS, idleTeam("slow")} {
		b := new(jobs.Cache).NewBatch()
		series := b.Series(small, edits)
		points := map[lab.Draw]jobs.Point{}
		for _, d := range []lab.Draw{{Share: 20}, {Share: 50}, {Share: 50, Number: 1}} {
			points[d] = series.AddPoint(s, d)
		}
		if b.Pending() != s.Slow() {
			t.Errorf("%s: pending %t", s.ID, b.Pending())
		}
		runAll(t, b)
		for d, point := range points {
			if got, want := point.Errors().Score, directScore(edits.Apply(small.Case(d)), s); got != want {
				t.Errorf("%s at %v: got %v, want %v", s.ID, d, got, want)
			}
		}
	}
}

func TestAPointIsUndefinedWhilePendingOrAfterAFailure(t *testing.T) {
	b, broken := new(jobs.Cache).NewBatch(), newTeam("broken")
	broken.err = errBroken
	point := b.Series(small, lab.Edits{}).AddPoint(broken.Strategy, standardDraw)
	wantUndefined := func(calls int) {
		t.Helper()
		if e := point.Errors(); !math.IsNaN(e.Relative) || !math.IsNaN(e.OnKnown) || broken.calls != calls {
			t.Errorf("errors %v after %d calls, want NaN after %d", e, broken.calls, calls)
		}
	}
	wantUndefined(0)
	runAll(t, b)
	wantUndefined(1)
}

func TestAPointIsCachedForItsOwnMatrixEditsAndDraw(t *testing.T) {
	cache, slow := new(jobs.Cache), newTeam("slow")
	b := cache.NewBatch()
	b.Series(small, setValue(100)).AddPoint(slow.Strategy, standardDraw)
	runAll(t, b)

	renamed, masked, changed := small, small, small
	renamed.ID = "other" // which seeds other draws
	masked.Mask = lab.FixedMask{{}}
	changed.Truth = small.Truth.Clone()
	changed.Truth.Set(matrix.Cell{}, -1)
	hiding, revealing := setValue(100), setValue(100)
	hiding.Hidden, revealing.Revealed = []matrix.Cell{{}}, []matrix.Cell{{}}

	for name, c := range map[string]struct {
		specimen lab.Specimen
		edits    lab.Edits
		draw     lab.Draw
		cached   bool
	}{
		"the same":        {small, setValue(100), standardDraw, true},
		"another id":      {renamed, setValue(100), standardDraw, false},
		"another mask":    {masked, setValue(100), standardDraw, false},
		"another entry":   {changed, setValue(100), standardDraw, false},
		"another value":   {small, setValue(101), standardDraw, false},
		"a hidden cell":   {small, hiding, standardDraw, false},
		"a revealed cell": {small, revealing, standardDraw, false},
		"another share":   {small, setValue(100), lab.Draw{Share: 50}, false},
		"another draw":    {small, setValue(100), lab.Draw{Share: lab.DefaultShare, Number: 1}, false},
	} {
		b := cache.NewBatch()
		b.Series(c.specimen, c.edits).AddPoint(slow.Strategy, c.draw)
		if b.Pending() == c.cached {
			t.Errorf("%s: pending %t", name, b.Pending())
		}
	}
}

func TestAPointLeavesItsFitInTheCacheUnlessItIsLarge(t *testing.T) {
	for _, c := range []struct {
		specimen lab.Specimen
		strategy estimate.Strategy
		kept     bool
	}{
		{small, estimate.ALS, true},
		{large, estimate.GlobalMean, false},
	} {
		cache := new(jobs.Cache)
		b := cache.NewBatch()
		b.Series(c.specimen, lab.Edits{}).AddPoint(c.strategy, standardDraw)
		runAll(t, b)
		if kept := isCached(cache, c.specimen.Case(standardDraw), c.strategy); kept != c.kept {
			t.Errorf("%d entries: kept %t", c.specimen.Size(), kept)
		}
	}
}
