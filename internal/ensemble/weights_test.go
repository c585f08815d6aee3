package ensemble

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func wantSimplex(t *testing.T, what string, weights []float64) {
	t.Helper()
	if !(slices.Min(weights) >= 0 && math.Abs(floats.Sum(weights)-1) < 1e-12) {
		t.Errorf("%s: the weights are %v", what, weights)
	}
}

// correlatedResiduals returns those of six members that share much of their error.
func correlatedResiduals(seed int) [][]float64 {
	random := seeded(seed)
	shared := normal(random, 1, 100).Entries()
	residuals := make([][]float64, 6)
	for k := range residuals {
		residuals[k] = normal(random, 1, 100).Entries()
		floats.AddScaled(residuals[k], 3*random.Float64(), shared)
	}
	return residuals
}

// At the minimum (Gw)ₚ equals wᵀGw for a member with a weight, and is no less for one without.
func TestSimplexLeastSquaresMeetsTheKKTConditions(t *testing.T) {
	unused := 0
	for seed := range 20 {
		residuals := correlatedResiduals(seed)
		weights := simplexLeastSquares(residuals)
		wantSimplex(t, fmt.Sprint("seed ", seed), weights)
		gradient := make([]float64, len(weights))
		for p, own := range residuals {
			gradient[p] = ridge * weights[p] * floats.Dot(own, own)
			for k, other := range residuals {
				gradient[p] += weights[k] * floats.Dot(own, other)
			}
		}
		for p, weight := range weights {
			excess := gradient[p]/floats.Dot(gradient, weights) - 1
			if excess < -1e-6 || weight > 0 && excess > 1e-6 {
				t.Errorf("seed %d: member %d has weight %v and a gradient off by %v", seed, p, weight, excess)
			}
			if weight == 0 {
				unused++
			}
		}
	}
	if unused == 0 {
		t.Error("no case reached the bound w ≥ 0")
	}
}

func TestStackingWeightsAreZeroOrWorthHaving(t *testing.T) {
	for seed := range 20 {
		weights := stackingWeights(correlatedResiduals(seed))
		wantSimplex(t, fmt.Sprint("seed ", seed), weights)
		if slices.ContainsFunc(weights, func(w float64) bool { return w > 0 && w < minWeight }) {
			t.Errorf("seed %d: the weights are %v", seed, weights)
		}
	}
}

func TestStackingWeightsInKnownCases(t *testing.T) {
	for name, c := range map[string]struct {
		residuals [][]float64
		want      []float64
	}{
		"one member":      {[][]float64{{1, 2}}, []float64{1}},
		"one is exact":    {[][]float64{{1, 2}, {0, 0}}, []float64{0, 1}},
		"all are exact":   {[][]float64{{0, 0}, {0, 0}}, []float64{0.5, 0.5}},
		"alike":           {[][]float64{{1, 2}, {1, 2}}, []float64{0.5, 0.5}},
		"the same, worse": {[][]float64{{1, 2}, {3, 6}}, []float64{1, 0}},
		"cancelling":      {[][]float64{{1, 2}, {-3, -6}}, []float64{0.75, 0.25}},
	} {
		wantClose(t, name, stackingWeights(c.residuals), c.want, 0.01)
	}
}

func TestUncorrelatedMembersAreWeightedByInverseVariance(t *testing.T) {
	got := simplexLeastSquares([][]float64{{1, 1, 1, 1}, {2, -2, 2, -2}})
	wantClose(t, "weights", got, []float64{0.8, 0.2}, 1e-12)
}

func TestAnOutlierDoesNotDecideTheWeights(t *testing.T) {
	random := seeded(1)
	good, poor := affine(normal(random, 1, 200), 0.1, 0).Entries(), normal(random, 1, 200).Entries()
	good[0] = 20
	residuals := [][]float64{good, poor}
	if plain, robust := simplexLeastSquares(residuals)[0], stackingWeights(residuals)[0]; plain > 0.5 || robust < 0.75 {
		t.Errorf("the good member has %v by plain least squares, and %v after reweighting", plain, robust)
	}
}
