package ensemble

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

// withRowAndColumnEffects is αᵢ + βⱼ plus a matrix of rank one.
func withRowAndColumnEffects(random *rand.Rand) matrix.Matrix {
	alpha, beta, rest := normal(random, 30, 1), normal(random, 1, 20), lowRank(random, 30, 20, 1, 0.02)
	return matrix.Generate(30, 20, func(i, j int) float64 { return alpha.At(i, 0) + beta.At(0, j) + rest.At(i, j) })
}

// inMixedUnits has rank two, with columns on scales from 1 to 1000.
func inMixedUnits(random *rand.Rand) matrix.Matrix {
	m := lowRank(random, 40, 16, 2, 0.02)
	return matrix.Generate(40, 16, func(i, j int) float64 { return (m.At(i, j) + 3) * math.Pow(10, float64(j%4)) })
}

// normalRows are samples of one normal distribution with strong correlations.
func normalRows(random *rand.Rand) matrix.Matrix { return lowRank(random, 150, 10, 2, 0.1) }

// walkingRows are random walks whose steps are correlated.
func walkingRows(random *rand.Rand) matrix.Matrix {
	m := lowRank(random, 100, 6, 2, 0.3)
	for i := 1; i < m.Rows(); i++ {
		floats.Add(m.Row(i), m.Row(i-1))
	}
	return m
}

func smoothSurface(*rand.Rand) matrix.Matrix {
	return matrix.Generate(24, 24, func(i, j int) float64 {
		return math.Cos(math.Hypot(float64(i-9), float64(j-14)) / 3)
	})
}

func planeDistances(random *rand.Rand) matrix.Matrix {
	points := normal(random, 25, 2)
	return matrix.Generate(25, 25, func(i, j int) float64 { return floats.Distance(points.Row(i), points.Row(j), 2) })
}

func TestEachMemberRecoversDataFromItsOwnModel(t *testing.T) {
	type generator func(*rand.Rand) matrix.Matrix
	sideways := func(draw generator) generator {
		return func(random *rand.Rand) matrix.Matrix { return draw(random).Transposed() }
	}
	for _, c := range []struct {
		id    string
		draw  generator
		limit float64 // on the relative error, which is about 1 for the mean
	}{
		{"low-rank", func(random *rand.Rand) matrix.Matrix { return lowRank(random, 30, 20, 3, 0) }, 1e-6},
		{"low-rank-effects", withRowAndColumnEffects, 0.03},
		{"low-rank-columns", inMixedUnits, 0.03},
		{"gaussian-columns", normalRows, 0.15},
		{"gaussian-rows", sideways(normalRows), 0.15},
		{"walk-rows", walkingRows, 0.15},
		{"walk-columns", sideways(walkingRows), 0.15},
		{"surface", smoothSurface, 0.06},
		{"distances", planeDistances, 0.001},
		{"distances", func(random *rand.Rand) matrix.Matrix { return affine(planeDistances(random), -1, 9) }, 0.001},
	} {
		m := memberNamed(t, c.id)
		for seed := range 3 {
			random := seeded(seed)
			truth := c.draw(random)
			observed := hide(random, truth, 0.2)
			if m.applies != nil && !m.applies(observed) {
				t.Errorf("%s, seed %d: the member does not apply", c.id, seed)
			}
			e := relativeError(truth, observed, m.complete(t.Context(), observed))
			if !(e < c.limit) {
				t.Errorf("%s, seed %d: relative error %v, want under %v", c.id, seed, e, c.limit)
			}
		}
	}
}

func TestEveryMemberFollowsAChangeOfUnit(t *testing.T) {
	random := seeded(1)
	observed := hide(random, planeDistances(random), 0.2)
	for _, m := range members() {
		want := m.complete(t.Context(), observed)
		for _, scale := range []float64{1e-6, -40} {
			got := affine(m.complete(t.Context(), affine(observed, scale, 5*scale)), 1/scale, -5)
			wantClose(t, fmt.Sprint(m.id, " times ", scale), got.Entries(), want.Entries(), 1e-5)
		}
	}
}

func TestEveryMemberStopsWhenCancelled(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	random := seeded(1)
	truth := planeDistances(random)
	observed := hide(random, truth, 0.2)
	for _, m := range members()[1:] { // the mean has no rounds to leave out
		stopped := relativeError(truth, observed, m.complete(cancelled, observed))
		if finished := relativeError(truth, observed, m.complete(t.Context(), observed)); stopped == finished {
			t.Errorf("%s ran to the end", m.id)
		}
	}
}

func TestWildEstimatesAreClamped(t *testing.T) {
	wild := member{complete: func(context.Context, matrix.Matrix) matrix.Matrix {
		return matrix.FromRows([]float64{math.Inf(-1), math.NaN(), 4, 1e9})
	}}
	got := runMember(t.Context(), wild, matrix.FromRows([]float64{1, math.NaN(), math.NaN(), 3}))
	wantClose(t, "estimates", got.Entries(), []float64{-3, 2, 4, 7}, 0)
}

func TestDistancesNeedADiagonalAtOneEndOfTheRange(t *testing.T) {
	hole := math.NaN()
	for name, m := range map[string]matrix.Matrix{
		"not square":       matrix.New(2, 3, []float64{0, 1, 2, 1, 0, 3}),
		"unequal diagonal": matrix.New(2, 2, []float64{0, 2, 2, 1}),
		"in the middle":    matrix.New(2, 2, []float64{0, -1, 1, 0}),
		"hidden diagonal":  matrix.New(2, 2, []float64{hole, 0, 1, hole}),
	} {
		if looksLikeDistances(m) {
			t.Errorf("%s: taken for distances", name)
		}
	}
}

func TestOriginIsWhereTheRankIsLeast(t *testing.T) {
	for rank := 1; rank <= 2; rank++ {
		random := seeded(rank)
		observed := hide(random, affine(lowRank(random, 15, 15, rank, 0), 1, 7), 0.2)
		if got := origin(observed); !(math.Abs(got-7) < 1e-9) {
			t.Errorf("rank %d about 7: the origin is %v", rank, got)
		}
	}
	noise := normal(seeded(3), 15, 15)
	if got, mean := origin(noise), floats.Sum(noise.Entries())/225; !(math.Abs(got-mean) < 1e-12) {
		t.Errorf("noise: the origin is %v, want the mean, %v", got, mean)
	}
}
