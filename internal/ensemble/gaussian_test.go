package ensemble

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distmv"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// The reference does the same ten rounds with Gonum's conditional normal, which
// works from the covariance where gaussian works from the precision.
func TestGaussianAgreesWithTextbookEM(t *testing.T) {
	const rows, n, priorSamples = 30, 6, 0.1
	random := seeded(1)
	observed := hide(random, lowRank(random, rows, n, 2, 0.5), 0.2)

	want, holeCovariance := observed.Filled(0), mat.NewSymDense(n, nil)
	for _, c := range observed.Holes() {
		holeCovariance.SetSym(c.Col, c.Col, holeCovariance.At(c.Col, c.Col)+0.5)
	}
	for range 10 {
		var covariance mat.SymDense
		stat.CovarianceMatrix(&covariance, lowrank.Dense(want), nil)
		covariance.ScaleSym(rows-1, &covariance)
		covariance.AddSym(&covariance, holeCovariance)
		covariance.AddSym(&covariance, mat.NewDiagDense(n, slices.Repeat([]float64{priorSamples}, n)))
		covariance.ScaleSym(1/(rows+priorSamples), &covariance)
		mean := make([]float64, n)
		for i := range rows {
			floats.AddScaled(mean, 1.0/rows, want.Row(i))
		}
		joint, ok := distmv.NewNormal(mean, &covariance, nil)
		if !ok {
			t.Fatal("the covariance is not positive definite")
		}
		holeCovariance = expectHoles(t, joint, observed, want)
	}
	wantClose(t, "completion", gaussian(t.Context(), observed).Entries(), want.Entries(), 1e-9)
}

// expectHoles sets the holes of filled to their conditional means, and returns the sum of their covariances.
func expectHoles(t *testing.T, joint *distmv.Normal, observed, filled matrix.Matrix) *mat.SymDense {
	t.Helper()
	total := mat.NewSymDense(observed.Cols(), nil)
	for i := range observed.Rows() {
		var holes, known []int
		var values []float64
		for j, x := range observed.Row(i) {
			if math.IsNaN(x) {
				holes = append(holes, j)
			} else {
				known, values = append(known, j), append(values, x)
			}
		}
		if len(holes) == 0 {
			continue
		}
		conditional, ok := joint.ConditionNormal(known, values, nil)
		if !ok {
			t.Fatalf("row %d cannot be conditioned on", i)
		}
		var covariance mat.SymDense
		conditional.CovarianceMatrix(&covariance)
		for p, j := range holes {
			filled.Row(i)[j] = conditional.Mean(nil)[p]
			for q, k := range holes[:p+1] {
				total.SetSym(j, k, total.At(j, k)+covariance.At(p, q))
			}
		}
	}
	return total
}
