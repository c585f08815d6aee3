package ensemble

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// scaledIdentity returns scale·I.
func scaledIdentity(n int, scale float64) *mat.Dense {
	m := mat.NewDense(n, n, nil)
	for i := range n {
		m.Set(i, i, scale)
	}
	return m
}

// pathLaplacian returns DᵀD, where D takes the differences between n points in a row.
func pathLaplacian(n int) *mat.Dense {
	d := mat.NewDense(n-1, n, nil)
	for i := range n - 1 {
		d.Set(i, i, -1)
		d.Set(i, i+1, 1)
	}
	var laplacian mat.Dense
	laplacian.Mul(d.T(), d)
	return &laplacian
}

// solveHoles returns the x that keeps the known entries and has Qx = 0 on the holes, by a direct solve.
func solveHoles(t *testing.T, q mat.Matrix, observed matrix.Matrix) matrix.Matrix {
	t.Helper()
	n := len(observed.Entries())
	system := scaledIdentity(n, 1)
	for k, x := range observed.Entries() {
		if math.IsNaN(x) {
			system.SetRow(k, mat.Row(nil, k, q))
		}
	}
	var x mat.VecDense
	if err := x.SolveVec(system, mat.NewVecDense(n, observed.Filled(0).Entries())); err != nil {
		t.Fatal(err)
	}
	return matrix.New(observed.Rows(), observed.Cols(), x.RawVector().Data)
}

// Conjugate gradients stop once the squared gradient on the holes has fallen by a factor of 10⁵.
func TestThinPlateMinimisesItsRoughness(t *testing.T) {
	const rows, cols = 9, 7
	random := seeded(1)
	observed := hide(random, normal(random, rows, cols), 0.3)

	var down, across, laplacian, q mat.Dense
	down.Kronecker(pathLaplacian(rows), scaledIdentity(cols, 1))
	across.Kronecker(scaledIdentity(rows, 1), pathLaplacian(cols))
	laplacian.Add(&down, &across)
	q.Add(&laplacian, scaledIdentity(rows*cols, tension))
	q.Mul(&q, &laplacian)

	squaredGradient := func(x matrix.Matrix) (sum float64) {
		for _, c := range observed.Holes() {
			g := floats.Dot(q.RawRowView(c.Row*cols+c.Col), x.Entries())
			sum += g * g
		}
		return sum
	}
	start, end := squaredGradient(observed.Filled(0)), squaredGradient(thinPlate(t.Context(), observed))
	if !(end <= 1e-5*start) {
		t.Errorf("the squared gradient went from %v to %v", start, end)
	}
}

func TestRandomWalkAgreesWithADirectSolve(t *testing.T) {
	const rows, cols, priorSamples = 14, 4, 0.3 * 4
	random := seeded(2)
	observed := hide(random, lowRank(random, rows, cols, 2, 0.5), 0.25)

	var a, q, covariance, precision mat.Dense
	a.Add(pathLaplacian(rows), scaledIdentity(rows, meanReversion))
	q.Kronecker(&a, scaledIdentity(cols, 1))
	x := lowrank.Dense(solveHoles(t, &q, observed))

	covariance.Product(x.T(), &a, x)
	covariance.Scale(rows*cols/covariance.Trace(), &covariance)
	covariance.Add(&covariance, scaledIdentity(cols, priorSamples))
	if err := precision.Inverse(&covariance); err != nil { // P's scale does not move the minimum
		t.Fatal(err)
	}
	q.Kronecker(&a, &precision)

	wantClose(t, "completion", randomWalk(t.Context(), observed).Entries(), solveHoles(t, &q, observed).Entries(), 0.01)
}
