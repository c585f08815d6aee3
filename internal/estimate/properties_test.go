package estimate_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line can still override.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// observedMatrices have few distinct values, so ties, flat rows and empty rows are common.
var observedMatrices = rapid.Custom(func(t *rapid.T) matrix.Matrix {
	rows, cols := rapid.IntRange(1, 8).Draw(t, "rows"), rapid.IntRange(1, 8).Draw(t, "cols")
	entry := rapid.SampledFrom([]float64{math.NaN(), 1, 0, math.NaN(), -3, 0.1, 2.5, 7, 12.3})
	return matrix.New(rows, cols, rapid.SliceOfN(entry, rows*cols, rows*cols).Draw(t, "entries"))
}).Filter(func(m matrix.Matrix) bool { return !m.Blank() })

func forEach(t *testing.T, strategies estimate.List, property func(*rapid.T, estimate.Strategy, matrix.Matrix)) {
	t.Helper()
	for _, s := range strategies {
		t.Run(s.ID, rapid.MakeCheck(func(t *rapid.T) { property(t, s, observedMatrices.Draw(t, "observed")) }))
	}
}

func sameMatrix(a, b matrix.Matrix) bool {
	return a.Rows() == b.Rows() && slices.EqualFunc(a.Entries(), b.Entries(), near)
}

func TestKnownEntriesPassAndEstimatesAreFinite(t *testing.T) {
	forEach(t, estimate.All(), func(t *rapid.T, s estimate.Strategy, observed matrix.Matrix) {
		before := observed.Clone()
		for c, x := range fit(t, s, observed).Completed.All() {
			if math.IsNaN(x) || math.IsInf(x, 0) || before.Known(c.Row, c.Col) && x != before.At(c.Row, c.Col) {
				t.Fatalf("%v became %v", c, x)
			}
		}
		if !sameMatrix(observed, before) {
			t.Fatal("the argument changed")
		}
	})
}

func TestEstimatesFollowScaleAndShift(t *testing.T) {
	forEach(t, estimate.All().Simple(), func(t *rapid.T, s estimate.Strategy, observed matrix.Matrix) {
		scale := rapid.SampledFrom([]float64{-2, 0.001, 0.7, 3, 250}).Draw(t, "scale")
		shift := rapid.SampledFrom([]float64{0, -4, 0.3, 10}).Draw(t, "shift")
		move := func(m matrix.Matrix) matrix.Matrix {
			return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return scale*m.At(i, j) + shift })
		}
		got, want := fit(t, s, move(observed)).Completed, move(fit(t, s, observed).Completed)
		if !sameMatrix(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestColumnMeanIsRowMeanOfTheTranspose(t *testing.T) {
	transpose := func(m matrix.Matrix) matrix.Matrix {
		return matrix.Generate(m.Cols(), m.Rows(), func(i, j int) float64 { return m.At(j, i) })
	}
	rapid.Check(t, func(t *rapid.T) {
		observed := observedMatrices.Draw(t, "observed")
		got := fit(t, estimate.ColumnMean, observed).Completed
		if want := transpose(fit(t, estimate.RowMean, transpose(observed)).Completed); !sameMatrix(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestNoHalfRoundRaisesS(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		losses := fit(t, estimate.Effects, observedMatrices.Draw(t, "observed")).Replay().Losses
		if len(losses) != 2*estimate.Rounds+1 {
			t.Fatalf("%d losses", len(losses))
		}
		for k := 1; k < len(losses); k++ {
			if losses[k] > losses[k-1]+1e-9 {
				t.Fatalf("half round %d raised S from %v to %v", k, losses[k-1], losses[k])
			}
		}
	})
}

func TestReplayEndsInTheCompletedMatrix(t *testing.T) {
	forEach(t, estimate.All(), func(t *rapid.T, s estimate.Strategy, observed matrix.Matrix) {
		f := fit(t, s, observed)
		replay := f.Replay()
		if got := replay.Stage(replay.Last).Matrix; !sameMatrix(got, f.Completed) {
			t.Fatalf("got %v, want %v", got, f.Completed)
		}
	})
}

func TestAStagesWorkingGivesItsOwnEstimates(t *testing.T) {
	strategies := estimate.List{estimate.Effects, estimate.SVD, estimate.ALS}
	forEach(t, strategies, func(t *rapid.T, s estimate.Strategy, observed matrix.Matrix) {
		replay := fit(t, s, observed).Replay()
		stage := replay.Stage(rapid.IntRange(0, replay.Last).Draw(t, "stage"))
		for _, c := range observed.Holes() {
			if got, want := stage.Working(c).Expr.Value(), stage.Matrix.At(c.Row, c.Col); !near(got, want) {
				t.Fatalf("%v: the formula gives %v, the estimate is %v", c, got, want)
			}
		}
	})
}

func TestExplanationsAddUp(t *testing.T) {
	forEach(t, estimate.All(), func(t *rapid.T, s estimate.Strategy, observed matrix.Matrix) {
		f := fit(t, s, observed)
		for _, c := range observed.Holes() {
			why := f.Explain(c)
			if got, want := why.Estimate.Expr.Value(), f.Completed.At(c.Row, c.Col); !near(got, want) {
				t.Fatalf("%v: the formula gives %v, the estimate is %v", c, got, want)
			}
			if s.ID == estimate.Effects.ID && why.Reason == estimate.Usual {
				alpha, beta := why.Margins.Rows.Values[c.Row], why.Margins.Cols.Values[c.Col]
				if !near(why.Support[0].Expr.Value(), alpha) || !near(why.Support[1].Expr.Value(), beta) {
					t.Fatalf("%v: the last round does not give the effects", c)
				}
			}
		}
	})
}

func TestSimilaritiesAreTheCosinesShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		observed := observedMatrices.Draw(t, "observed")
		f := fit(t, estimate.Neighbours, observed)
		for _, c := range observed.Holes() {
			for _, other := range f.Explain(c).Candidates {
				if math.Abs(other.Similarity) > 1+1e-12 {
					t.Fatalf("%v: similarity %v", c, other.Similarity)
				}
				if len(other.Cosine) > 0 && !near(other.Cosine[1].Expr.Value(), other.Similarity) {
					t.Fatalf("%v: the cosine of row %d is not its similarity", c, other.Row)
				}
			}
		}
	})
}
