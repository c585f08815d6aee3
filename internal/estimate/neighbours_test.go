package estimate_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

func TestEveryRowGetsItsVerdict(t *testing.T) {
	hole := math.NaN()
	observed := matrix.FromRows(
		[]float64{1, 2, 3, hole},
		[]float64{2, 4, 6, 4}, // deviations in proportion: the cosine is 1
		[]float64{0, 1, 2, 1},
		[]float64{5, 6, 7, 6},
		[]float64{1, 4, 7, 4},
		[]float64{1, 2, 3, 9},
		[]float64{1, 2, 3, hole},
		[]float64{3, 2, 1, 2}, // opposite: −1
		[]float64{4, 4, 4, 4},
		[]float64{1, hole, hole, 5},
	)
	type outcome struct {
		verdict    estimate.Verdict
		similarity float64
	}
	want := map[int]outcome{
		1: {estimate.Chosen, 1}, 2: {estimate.Chosen, 1}, 3: {estimate.Chosen, 1}, 4: {estimate.LostTie, 1},
		5: {estimate.Outranked, math.Sqrt(2 / 11.1875)}, 6: {estimate.LacksColumn, 1},
		7: {estimate.NotPositive, -1}, 8: {estimate.Flat, 0}, 9: {estimate.FewShared, 0},
	}
	got := map[int]outcome{}
	for _, c := range fit(t, estimate.Neighbours, observed).Explain(matrix.Cell{Col: 3}).Candidates {
		got[c.Row] = outcome{c.Verdict, c.Similarity}
	}
	same := func(a, b outcome) bool { return a.verdict == b.verdict && near(a.similarity, b.similarity) }
	if !maps.EqualFunc(got, want, same) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// Empty rows are nobody's neighbours, but enough of them change how similarities are stored.
func TestEmptyRowsChangeNoEstimate(t *testing.T) {
	observed := lowRankCase(50, 12, 3, 0.3).Observed
	tall := matrix.Generate(200, 12, func(i, j int) float64 {
		if i >= observed.Rows() {
			return math.NaN()
		}
		return observed.At(i, j)
	})
	want, err := estimate.Neighbours.Fit(observed)
	if err != nil {
		t.Fatal(err)
	}
	got, err := estimate.Neighbours.Fit(tall)
	if err != nil {
		t.Fatal(err)
	}
	for c, x := range want.Completed.All() {
		if y := got.Completed.At(c.Row, c.Col); y != x {
			t.Fatalf("%v: %v with empty rows, %v without", c, y, x)
		}
	}
}

// Filling reads a shortlist of rows where it can, and an explanation reads them all.
func TestAShortlistChangesNoEstimate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	observed := matrix.Generate(150, 8, func(_, j int) float64 {
		if random.IntN(8) < j { // the last columns are known to few
			return math.NaN()
		}
		return float64(random.IntN(3)) // with many ties
	})
	answer := fit(t, estimate.Neighbours, observed)
	for _, c := range observed.Holes() {
		if got, want := answer.Completed.At(c.Row, c.Col), answer.Explain(c).Estimate.Expr.Value(); !near(got, want) {
			t.Fatalf("%v: filled with %v, explained as %v", c, got, want)
		}
	}
}
