package lowrank_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

var methods = map[string]lowrank.Method{"Refill": lowrank.Refill, "Alternate": lowrank.Alternate}

func run(ctx context.Context, method lowrank.Method, m matrix.Matrix, rank int) []lowrank.Step {
	return slices.Collect(method.Run(ctx, m, rank))
}

func complete(ctx context.Context, method lowrank.Method, m matrix.Matrix, rank int) matrix.Matrix {
	steps := run(ctx, method, m, rank)
	return steps[len(steps)-1].Product()
}

func knownEntries(m matrix.Matrix) []float64 {
	return slices.DeleteFunc(slices.Clone(m.Entries()), math.IsNaN)
}

func TestAnExactlyLowRankMatrixIsRecovered(t *testing.T) {
	for name, method := range methods {
		t.Run(name, func(t *testing.T) {
			for rank := 1; rank <= 4; rank++ {
				random := seeded(rank)
				truth := lowRank(random, 40, 30, rank, 0)
				observed := hide(random, truth, 0.25)
				before := fmt.Sprint(observed)
				got := complete(t.Context(), method, observed, rank)
				wantClose(t, fmt.Sprint("rank ", rank), got.Entries(), truth.Entries(), 1e-4)
				if fmt.Sprint(observed) != before {
					t.Error("the observed matrix was changed")
				}
			}
		})
	}
}

func TestEachRefillIsATruncatedSVDWhoseRankRisesByOneAndLowersS(t *testing.T) {
	random := seeded(1)
	observed := hide(random, lowRank(random, 20, 15, 3, 0.3), 0.3)
	filled := observed.Filled(stat.Mean(knownEntries(observed), nil))
	rank, before := 1, math.Inf(1)
	for k, step := range run(t.Context(), lowrank.Refill, observed, 3) {
		if step.Kind == lowrank.Raised {
			rank++
		}
		want := truncatedSVD(t, filled, rank).Entries()
		wantClose(t, fmt.Sprint("round ", k), step.Product().Entries(), want, 0.01)
		if step.S > before || step.S != step.Loss(observed) || step.Round != k {
			t.Errorf("round %d (%d) took S from %v to %v", k, step.Round, before, step.S)
		}
		before = step.S
		for _, c := range observed.Holes() {
			filled.Set(c, step.At(c.Row, c.Col))
		}
	}
	if rank != 3 {
		t.Errorf("it ended at rank %d", rank)
	}
}

// ridge fits each row of observed to other's rows. It appends √λ·I to them and
// solves by QR, where Alternate forms the normal equations.
func ridge(t *testing.T, observed, other matrix.Matrix, lambda float64) (entries []float64) {
	t.Helper()
	rank := other.Cols()
	for i := range observed.Rows() {
		a, b := mat.NewDense(other.Rows()+rank, rank, nil), mat.NewVecDense(other.Rows()+rank, nil)
		for j, x := range observed.Row(i) {
			if !math.IsNaN(x) {
				a.SetRow(j, other.Row(j))
				b.SetVec(j, x)
			}
		}
		for l := range rank {
			a.Set(other.Rows()+l, l, math.Sqrt(lambda))
		}
		var u mat.VecDense
		if err := u.SolveVec(a, b); err != nil {
			t.Fatal(err)
		}
		entries = append(entries, u.RawVector().Data...)
	}
	return entries
}

func TestEachAlternationIsTwoRidgeRegressionsAndLowersTheObjective(t *testing.T) {
	const rows, cols, rank = 20, 15, 3
	random := seeded(2)
	observed := hide(random, lowRank(random, rows, cols, rank, 0.5), 0.3)
	known := knownEntries(observed)
	freedom := float64(len(known) - rank*(rows+cols-rank))
	factorVariance := math.Sqrt(floats.Dot(known, known) / float64(len(known)) / rank)

	steps := run(t.Context(), lowrank.Alternate, observed, rank)
	if len(steps) < 10 {
		t.Fatalf("only %d steps", len(steps))
	}
	annealed := 0.1 * lowrank.SingularValues(steps[0].Product())[0]
	for k := 1; 2*k < len(steps); k++ {
		before, half, after := steps[2*k-2].Canonical(), steps[2*k-1], steps[2*k].Factors
		lambda := max(annealed, steps[2*k-2].S/freedom/factorVariance)
		annealed *= 0.8
		wantClose(t, fmt.Sprint("λ in round ", k), []float64{half.Penalty}, []float64{lambda}, 1e-10)
		wantClose(t, fmt.Sprint("U in round ", k), half.U.Entries(), ridge(t, observed, before.V, lambda), 1e-10)
		wantV := ridge(t, observed.Transposed(), half.U, lambda)
		wantClose(t, fmt.Sprint("V in round ", k), after.V.Entries(), wantV, 1e-10)

		objective := func(f lowrank.Factors) float64 {
			u, v := f.U.Entries(), f.V.Entries()
			return f.Loss(observed) + lambda*(floats.Dot(u, u)+floats.Dot(v, v))
		}
		if objective(after) > objective(before) {
			t.Errorf("round %d raised the objective from %v to %v", k, objective(before), objective(after))
		}
	}
}

func TestAlternateGivesAnEmptyColumnTheMeanOfTheOthers(t *testing.T) {
	observed := lowRank(seeded(3), 8, 6, 2, 0.1)
	for i := range observed.Rows() {
		observed.Row(i)[0] = math.NaN()
	}
	got := complete(t.Context(), lowrank.Alternate, observed, 2)
	for i := range got.Rows() {
		wantClose(t, fmt.Sprint("row ", i), got.Row(i)[:1], []float64{stat.Mean(got.Row(i)[1:], nil)}, 1e-12)
	}
}

// At full rank, the matrix filled with its mean fits the known entries exactly.
func TestTooHighARankStillLearnsFromTheKnownEntries(t *testing.T) {
	random := seeded(1)
	truth := lowRank(random, 6, 12, 1, 0)
	observed := hide(random, truth, 0.25)
	distance := func(m matrix.Matrix) float64 { return floats.Distance(m.Entries(), truth.Entries(), 2) }
	ofMean := distance(observed.Filled(stat.Mean(knownEntries(observed), nil)))
	for name, method := range methods {
		if got := distance(complete(t.Context(), method, observed, 6)); got > ofMean/2 {
			t.Errorf("%s is %v away, and the mean %v", name, got, ofMean)
		}
	}
}

func TestDegenerateMatrices(t *testing.T) {
	hole := math.NaN()
	line, filledLine := matrix.FromRows([]float64{1, hole, 2, 6}), []float64{1, 3, 2, 6}
	for name, method := range methods {
		t.Run(name, func(t *testing.T) {
			for name, c := range map[string]struct {
				observed matrix.Matrix
				want     []float64
			}{
				"one row":    {line, filledLine},
				"one column": {line.Transposed(), filledLine},
				"one entry":  {matrix.New(2, 2, []float64{hole, 5, hole, hole}), []float64{5, 5, 5, 5}},
				"constant":   {matrix.New(2, 3, []float64{7, hole, 7, 7, 7, hole}), []float64{7, 7, 7, 7, 7, 7}},
				"zeros":      {matrix.New(2, 2, []float64{0, hole, 0, 0}), []float64{0, 0, 0, 0}},
			} {
				for _, rank := range []int{method.ChooseRank(t.Context(), c.observed), lowrank.MaxRank} {
					got := complete(t.Context(), method, c.observed, rank)
					wantClose(t, fmt.Sprint(name, " at rank ", rank), got.Entries(), c.want, 1e-6)
				}
			}
		})
	}
}

func TestChooseRankFindsTheTrueRank(t *testing.T) {
	for name, method := range methods {
		t.Run(name, func(t *testing.T) {
			for _, noise := range []float64{0, 0.2} {
				for _, rank := range []int{1, 2, 5} {
					random := seeded(rank)
					observed := hide(random, lowRank(random, 40, 30, rank, noise), 0.25)
					if got := method.ChooseRank(t.Context(), observed); got != rank {
						t.Errorf("noise %v: chose rank %d, want %d", noise, got, rank)
					}
				}
			}
		})
	}
}

func TestAMethodStopsOnceSHasSettled(t *testing.T) {
	random := seeded(5)
	observed := hide(random, lowRank(random, 30, 20, 2, 0.3), 0.3)
	for name, method := range methods {
		var changes []float64
		before := math.Inf(1)
		for _, step := range run(t.Context(), method, observed, 2) {
			if step.Kind != lowrank.FittedRows && step.Rank() == 2 {
				changes, before = append(changes, math.Abs(before-step.S)/step.S), step.S
			}
		}
		if k := slices.IndexFunc(changes, func(x float64) bool { return x <= 1e-5 }); k != len(changes)-1 {
			t.Errorf("%s: S changed by %v", name, changes)
		}
	}
}

func TestAMethodThatDoesNotSettleStopsAfterItsRounds(t *testing.T) {
	random := seeded(6)
	observed := hide(random, lowRank(random, 30, 20, 1, 0.3), 0.3)
	for name, method := range methods {
		const never = -1
		if steps := slices.Collect(method(observed, 1, never)); steps[len(steps)-1].Round != lowrank.MaxRounds {
			t.Errorf("%s stopped after round %d", name, steps[len(steps)-1].Round)
		}
	}
}

func TestCancellationStopsTheWork(t *testing.T) {
	random := seeded(4)
	observed := hide(random, lowRank(random, 30, 20, 3, 0.1), 0.3)
	for name, method := range methods {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			rounds := 0
			for range method.Run(ctx, observed, 3) {
				rounds++
				if rounds == 2 {
					cancel()
				}
			}
			if rounds != 2 {
				t.Errorf("cancelled in round 2, and ran %d", rounds)
			}
			if rank := method.ChooseRank(ctx, observed); rank != 1 {
				t.Errorf("the search went on to rank %d", rank)
			}
		})
	}
}
