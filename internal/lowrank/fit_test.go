package lowrank_test

import (
	"context"
	"fmt"
	"iter"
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

// run returns the factors and S of every round.
func run(ctx context.Context, method lowrank.Method, m matrix.Matrix, rank int) ([]lowrank.Factors, []float64) {
	var rounds []lowrank.Factors
	var losses []float64
	for f, loss := range method.Run(ctx, m, rank) {
		rounds, losses = append(rounds, f), append(losses, loss)
	}
	return rounds, losses
}

func complete(ctx context.Context, method lowrank.Method, m matrix.Matrix, rank int) matrix.Matrix {
	rounds, _ := run(ctx, method, m, rank)
	return rounds[len(rounds)-1].Product()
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

func TestEachRefillIsATruncatedSVDAndLowersS(t *testing.T) {
	random := seeded(1)
	observed := hide(random, lowRank(random, 20, 15, 2, 0.3), 0.3)
	rounds, losses := run(t.Context(), lowrank.Refill, observed, 2)
	if len(rounds) < 5 {
		t.Fatalf("only %d rounds", len(rounds))
	}
	filled := observed.Filled(stat.Mean(knownEntries(observed), nil))
	for k, f := range rounds {
		wantClose(t, fmt.Sprint("round ", k), f.Product().Entries(), truncatedSVD(t, filled, 2).Entries(), 0.01)
		if k > 0 && losses[k] > losses[k-1] {
			t.Errorf("round %d raised S from %v to %v", k, losses[k-1], losses[k])
		}
		for _, c := range observed.Holes() {
			filled.Set(c, f.At(c.Row, c.Col))
		}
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

	rounds, losses := run(t.Context(), lowrank.Alternate, observed, rank)
	if len(rounds) < 5 {
		t.Fatalf("only %d rounds", len(rounds))
	}
	for k := 1; k < len(rounds); k++ {
		before, after := rounds[k-1], rounds[k]
		lambda := losses[k-1] / freedom / factorVariance
		wantClose(t, fmt.Sprint("U in round ", k), after.U.Entries(), ridge(t, observed, before.V, lambda), 1e-10)
		wantV := ridge(t, observed.Transposed(), after.U, lambda)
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

// scripted returns a method whose S against a single 0 is loss(round).
func scripted(loss func(round int) float64) lowrank.Method {
	return func(matrix.Matrix, int) iter.Seq[lowrank.Factors] {
		return func(yield func(lowrank.Factors) bool) {
			for round := 0; ; round++ {
				u := matrix.FromRows([]float64{math.Sqrt(loss(round))})
				if !yield(lowrank.Factors{U: u, V: matrix.FromRows([]float64{1})}) {
					return
				}
			}
		}
	}
}

func TestWhenRunStops(t *testing.T) {
	for name, c := range map[string]struct {
		loss      func(round int) float64
		lastRound int
	}{
		"exact":       {func(round int) float64 { return float64(max(3-round, 0)) }, 3},
		"settled":     {func(round int) float64 { return 1 + math.Pow(10, -float64(round)) }, 6},
		"not settled": {func(round int) float64 { return 1 / float64(round+1) }, lowrank.MaxRounds},
	} {
		if rounds, _ := run(t.Context(), scripted(c.loss), matrix.Zeros(1, 1), 1); len(rounds)-1 != c.lastRound {
			t.Errorf("%s: stopped after round %d, want %d", name, len(rounds)-1, c.lastRound)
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
