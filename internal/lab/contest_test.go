package lab_test

import (
	"fmt"
	"math"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

func ExamplePlaces() {
	fmt.Println(lab.Places([]float64{0.5, 1e-12, 0, math.NaN(), 0.5 + 1e-8}))
	// Output: [3 1 1 0 4]
}

func ExampleCase_Guess() {
	truth := matrix.FromRows([]float64{1, 2, 4, 9})
	c := lab.Case{Truth: truth, Observed: truth.Hide(matrix.Cell{Col: 0}, matrix.Cell{Col: 3})}
	completed, score, _ := c.Guess(map[matrix.Cell]float64{{Col: 3}: 7, {Col: 1}: 100})
	fmt.Println(completed.Entries(), score)
	// Output: [3 2 4 7] {2 0.5}
}

func ExampleEdits() {
	truth := matrix.FromRows([]float64{1, 2, 3})
	first, second := matrix.Cell{Col: 0}, matrix.Cell{Col: 1}
	base := lab.Case{Truth: truth, Observed: truth.Hide(first)}

	edits := lab.Edits{Values: map[matrix.Cell]float64{first: 8}}.Toggle(base, first).Toggle(base, second)
	fmt.Println(edits.Apply(base).Observed.Entries(), edits.Count())
	edits = edits.Toggle(base, first).Toggle(base, second)
	fmt.Println(edits.Apply(base).Observed.Entries(), edits.Count())
	// Output:
	// [8 NaN 3] 3
	// [NaN 2 3] 1
}

func TestStandingsMatchTheHeats(t *testing.T) {
	const draws = 130 // more than one batch
	chessboard, stripes := specimen(t, "xadrez"), specimen(t, "listras")
	tournament := lab.Tournament{
		Specimens:  []lab.Specimen{chessboard, stripes},
		Strategies: []estimate.Strategy{estimate.RowMean, estimate.Neighbours},
		First:      lab.Draw{Share: 30, Number: 5}, Draws: draws,
	}
	standings := tournament.NewStandings()
	var sum, squares float64
	for heat := range tournament.Heats(t.Context()) {
		if heat.Draw.Number != 5+standings.Heats {
			t.Fatalf("heat %d has draw %d", standings.Heats, heat.Draw.Number)
		}
		standings.Add(heat)
		e := try(t, chessboard.Case(heat.Draw), estimate.RowMean).Relative
		sum, squares = sum+e, squares+e*e
	}

	mean := sum / draws
	cell := standings.Cells[0][0]
	if math.Abs(cell.Mean()-mean) > 1e-9 || math.Abs(cell.Spread()-math.Sqrt(squares/draws-mean*mean)) > 1e-9 {
		t.Errorf("mean %v and spread %v, want mean %v", cell.Mean(), cell.Spread(), mean)
	}
	if got := standings.Overall[0].Mean(); math.Abs(got-mean/2) > 1e-9 {
		t.Errorf("overall mean %v, want %v", got, mean/2)
	}
	// Both are exact on the stripes, so both win there.
	if standings.WinShare(0) != 0.5 || standings.WinShare(1) != 1 {
		t.Errorf("wins %v of %d", standings.Wins, standings.Cases)
	}
}

func TestUndefinedErrorsStayOutOfMeans(t *testing.T) {
	tournament := lab.Tournament{Specimens: make([]lab.Specimen, 2), Strategies: estimate.All().Simple()[:1]}
	standings := tournament.NewStandings()
	standings.Add(lab.Heat{Results: [][]lab.Result{
		{{Score: matrix.Score{Relative: math.NaN()}}}, {{Score: matrix.Score{Relative: 0.4}}},
	}})
	if standings.Overall[0].Mean() != 0.4 || !math.IsNaN(standings.Cells[0][0].Mean()) || standings.Wins[0] != 1 {
		t.Errorf("standings %+v", standings)
	}
}

func TestEveryExplanationGivesItsEstimate(t *testing.T) {
	for _, s := range lab.Specimens() {
		for _, share := range []int{lab.MinShare, lab.DefaultShare, lab.MaxShare} {
			c := s.Case(lab.Draw{Share: share})
			for _, strategy := range estimate.All() {
				attempt := try(t, c, strategy)
				for _, h := range c.Observed.Holes() {
					got, want := attempt.Explain(h).Estimate.Expr.Value(), attempt.Completed.At(h.Row, h.Col)
					if math.Abs(got-want) > 1e-9 {
						t.Errorf("%s, %s, %d%%, %v: the formula gives %v, the estimate is %v",
							s.ID, strategy.ID, share, h, got, want)
					}
				}
			}
		}
	}
}

func BenchmarkTournament(b *testing.B) {
	t := lab.Tournament{Specimens: lab.Specimens(), Strategies: estimate.All().Simple(), First: standard, Draws: 100}
	for b.Loop() {
		t.Play()
	}
}
