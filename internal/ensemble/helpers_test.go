package ensemble

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func normal(random *rand.Rand, rows, cols int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(int, int) float64 { return random.NormFloat64() })
}

// lowRank returns a random matrix of that rank, plus noise of that deviation.
func lowRank(random *rand.Rand, rows, cols, rank int, noise float64) matrix.Matrix {
	m := lowrank.Factors{U: normal(random, rows, rank), V: normal(random, cols, rank)}.Product()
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

func affine(m matrix.Matrix, scale, shift float64) matrix.Matrix {
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return scale*m.At(i, j) + shift })
}

func relativeError(truth, observed, completed matrix.Matrix) float64 {
	return matrix.NewScorer(truth, observed).Score(completed).Relative
}

func memberNamed(t *testing.T, id string) member {
	t.Helper()
	k := slices.IndexFunc(members(), func(m member) bool { return m.id == id })
	if k < 0 {
		t.Fatalf("no member is named %s", id)
	}
	return members()[k]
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
