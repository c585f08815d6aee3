package lowrank_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func normal(random *rand.Rand, rows, cols int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(int, int) float64 { return random.NormFloat64() })
}

// lowRank returns a random matrix of that rank, plus noise of that deviation.
func lowRank(random *rand.Rand, rows, cols, rank int, noise float64) matrix.Matrix {
	m := matrix.Zeros(rows, cols)
	lowrank.Dense(m).Mul(lowrank.Dense(normal(random, rows, rank)), lowrank.Dense(normal(random, rank, cols)))
	floats.AddScaled(m.Entries(), noise, normal(random, rows, cols).Entries())
	return m
}

// hide hides each entry with that probability.
func hide(random *rand.Rand, m matrix.Matrix, share float64) matrix.Matrix {
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 {
		if random.Float64() < share {
			return math.NaN()
		}
		return m.At(i, j)
	})
}

// truncatedSVD returns the best approximation of that rank, from Gonum's whole decomposition.
func truncatedSVD(t *testing.T, m matrix.Matrix, rank int) matrix.Matrix {
	t.Helper()
	var svd mat.SVD
	if !svd.Factorize(lowrank.Dense(m), mat.SVDThin) {
		t.Fatal("the decomposition failed")
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	sigma := svd.Values(nil)
	clear(sigma[rank:])
	best := matrix.Zeros(m.Rows(), m.Cols())
	lowrank.Dense(best).Product(&u, mat.NewDiagDense(len(sigma), sigma), v.T())
	return best
}

func wantClose(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	for k := range got {
		if !(math.Abs(got[k]-want[k]) <= tolerance) {
			t.Errorf("%s: value %d is %v, want %v", what, k, got[k], want[k])
			return
		}
	}
}
