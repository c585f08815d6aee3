package estimate_test

import (
	"math"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

func TestAutoHoldsRatingsToTheirScaleAndSaysSo(t *testing.T) {
	specimen, _ := lab.Find("filmes")
	reasons := map[estimate.Reason]int{}
	for number := range 40 {
		observed := specimen.Case(lab.Draw{Share: 30, Number: number}).Observed
		if number%2 == 1 { // upside down, so that both ends are tried alike
			observed = affine(observed, -1, 6)
		}
		f := fit(t, estimate.Auto, observed)
		if low, high := f.Completed.Range(); low < 1 || high > 5 {
			t.Errorf("draw %d: the estimates run from %v to %v", number, low, high)
		}
		if replay := f.Replay(); !sameMatrix(replay.Stage(replay.Last).Matrix, f.Completed) {
			t.Errorf("draw %d: the replay does not end in the result", number)
		}
		for _, c := range observed.Holes() {
			why, x := f.Explain(c), f.Completed.At(c.Row, c.Col)
			reasons[why.Reason]++
			if !near(why.Estimate.Expr.Value(), x) {
				t.Errorf("draw %d, %v: the formula does not give %v", number, c, x)
			}
			if why.Reason == estimate.LowerBound && why.Support[0].Expr.Value() >= x ||
				why.Reason == estimate.UpperBound && why.Support[0].Expr.Value() <= x {
				t.Errorf("draw %d, %v: %s, but the mix is inside it", number, c, why.Reason)
			}
		}
	}
	if reasons[estimate.LowerBound] == 0 || reasons[estimate.UpperBound] == 0 {
		t.Errorf("the reasons given are %v", reasons)
	}
}

func TestAutoFindsTheCornersOfTheTimesTable(t *testing.T) {
	specimen, _ := lab.Find("tabuada")
	for number := range 20 {
		observed := specimen.Case(lab.Draw{Share: 30, Number: number}).Observed
		completed := fit(t, estimate.Auto, observed.Hide(matrix.Cell{}, matrix.Cell{Row: 7, Col: 7})).Completed
		if first, last := completed.At(0, 0), completed.At(7, 7); math.Abs(first-1) > 0.05 || math.Abs(last-64) > 0.05 {
			t.Errorf("draw %d: the corners are %v and %v", number, first, last)
		}
	}
}

func TestAutoRecoversTheTimesTableToSixPlaces(t *testing.T) {
	specimen, _ := lab.Find("tabuada")
	for number := range 5 {
		if e := relative(t, estimate.Auto, specimen.Case(lab.Draw{Share: 30, Number: number})); e > 1e-6 {
			t.Errorf("draw %d: relative error %v", number, e)
		}
	}
}

// On these draws, the posterior mean of a model that is told the rank, the noise and the origin scores 0.154.
func TestAutoIsNearTheBestPossibleOnRankTwoWithNoise(t *testing.T) {
	specimen, _ := lab.Find("ruido")
	var mean float64
	for number := range 100 {
		mean += relative(t, estimate.Auto, specimen.Case(lab.Draw{Share: 30, Number: number})) / 100
	}
	if mean > 0.163 {
		t.Errorf("the mean relative error is %v", mean)
	}
}

func TestOnlyAutoSendsDraftsAndItsLastIsTheResult(t *testing.T) {
	specimen, _ := lab.Find("filmes")
	observed := specimen.Case(lab.Draw{Share: 30}).Observed
	for _, s := range estimate.All() {
		want := fit(t, s, observed).Completed
		var drafts []matrix.Matrix
		s.OnDraft = func(draft matrix.Matrix) { drafts = append(drafts, draft) }
		if !sameMatrix(fit(t, s, observed).Completed, want) {
			t.Errorf("%s: the drafts change the result", s.ID)
		}
		if sent := drafts != nil; sent != (s.ID == estimate.Auto.ID) {
			t.Errorf("%s sent %d drafts", s.ID, len(drafts))
		} else if sent && !sameMatrix(drafts[len(drafts)-1], want) {
			t.Errorf("%s: the last draft is not the result", s.ID)
		}
	}
}
