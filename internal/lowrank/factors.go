// Package lowrank completes a matrix with a product of two thin ones.
package lowrank

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/matrix"
)

// Factors stand for the matrix U·Vᵀ, whose rank is at most their number of columns.
type Factors struct{ U, V matrix.Matrix }

// Dense returns m as Gonum's matrix. The two share their entries.
func Dense(m matrix.Matrix) *mat.Dense { return mat.NewDense(m.Rows(), m.Cols(), m.Entries()) }

// Rank returns the number of layers.
func (f Factors) Rank() int { return f.U.Cols() }

// At returns Σ uᵢₗ·vⱼₗ, over the layers l.
func (f Factors) At(i, j int) float64 { return floats.Dot(f.U.Row(i), f.V.Row(j)) }

// Product returns U·Vᵀ.
func (f Factors) Product() matrix.Matrix { return matrix.Generate(f.U.Rows(), f.V.Rows(), f.At) }

// Layer returns the matrix of rank one that column l of U and of V make.
func (f Factors) Layer(l int) matrix.Matrix {
	return matrix.Generate(f.U.Rows(), f.V.Rows(), func(i, j int) float64 { return f.U.At(i, l) * f.V.At(j, l) })
}

// Loss returns S, the sum of the squared differences from the known entries.
func (f Factors) Loss(observed matrix.Matrix) float64 {
	var squares float64
	// A row at a time, since many short inner products take much longer.
	layers, residuals := f.V.Transposed(), make([]float64, observed.Cols())
	for i := range observed.Rows() {
		copy(residuals, observed.Row(i))
		for l, u := range f.U.Row(i) {
			floats.AddScaled(residuals, -u, layers.Row(l))
		}
		for _, residual := range residuals {
			if !math.IsNaN(residual) {
				squares += residual * residual
			}
		}
	}
	return squares
}

// Canonical returns factors of the same product whose layers are those of its
// singular value decomposition: largest first, each split evenly between U and
// V, and signed so that V's column has a positive sum.
//
// With orthonormal bases L and R for the columns of U and of V, only a
// rank × rank core needs decomposing:
//
//	Lᵀ·U·Vᵀ·R = coreU·Σ·coreVᵀ,  U′ = L·coreU·√Σ,  V′ = R·coreV·√Σ
func (f Factors) Canonical() Factors {
	leftBasis, rightBasis := Dense(f.U.Clone()), Dense(f.V.Clone())
	orthonormalise(leftBasis)
	orthonormalise(rightBasis)
	var left, right, middle, coreU, coreV mat.Dense
	left.Mul(leftBasis.T(), Dense(f.U))
	right.Mul(rightBasis.T(), Dense(f.V))
	middle.Mul(&left, right.T())
	var core mat.SVD
	if !core.Factorize(&middle, mat.SVDThin) {
		return f
	}
	core.UTo(&coreU)
	core.VTo(&coreV)

	c := Factors{matrix.Zeros(f.U.Rows(), f.Rank()), matrix.Zeros(f.V.Rows(), f.Rank())}
	u, v := Dense(c.U), Dense(c.V)
	u.Mul(leftBasis, &coreU)
	v.Mul(rightBasis, &coreV)
	for l, sigma := range core.Values(nil) {
		scale := math.Copysign(math.Sqrt(sigma), mat.Sum(v.ColView(l)))
		for _, factor := range []matrix.Matrix{c.U, c.V} {
			for i := range factor.Rows() {
				factor.Row(i)[l] *= scale
			}
		}
	}
	return c
}

// leading returns the best approximation of that rank to the product.
func (f Factors) leading(rank int) Factors {
	c := f.Canonical()
	return Factors{matrix.Generate(c.U.Rows(), rank, c.U.At), matrix.Generate(c.V.Rows(), rank, c.V.At)}
}

// SignedLike returns the same product, with each layer's two columns negated if its
// V points away from that of other. The sign of a layer is free, and should not jump.
func (f Factors) SignedLike(other Factors) Factors {
	signs := make([]float64, f.Rank())
	for l := range signs {
		signs[l] = math.Copysign(1, mat.Dot(Dense(f.V).ColView(l), Dense(other.V).ColView(l)))
	}
	signed := func(m matrix.Matrix) matrix.Matrix {
		return matrix.Generate(m.Rows(), m.Cols(), func(i, l int) float64 { return signs[l] * m.At(i, l) })
	}
	return Factors{signed(f.U), signed(f.V)}
}

// SingularValues returns those of a matrix with no holes, largest first.
func SingularValues(m matrix.Matrix) []float64 {
	var svd mat.SVD
	if !svd.Factorize(Dense(m), mat.SVDNone) {
		return nil
	}
	return svd.Values(nil)
}

// Decompose returns the singular value decomposition of a matrix with no holes, and its singular values. They are in U.
func Decompose(m matrix.Matrix) (Factors, []float64) {
	rank := min(m.Rows(), m.Cols())
	f := Factors{matrix.Zeros(m.Rows(), rank), matrix.Zeros(m.Cols(), rank)}
	var svd mat.SVD
	if !svd.Factorize(Dense(m), mat.SVDThinV) {
		return f, make([]float64, rank)
	}
	svd.VTo(Dense(f.V))
	Dense(f.U).Mul(Dense(m), Dense(f.V))
	return f, svd.Values(nil)
}

// Approximate returns the best approximation of that rank to a matrix with no
// holes, as nearly as that many steps of iteration allow.
func Approximate(m matrix.Matrix, rank, steps int) Factors {
	return subspaceIteration(m, matrix.Generate(m.Cols(), rank, anyStart), steps)
}

// anyStart gives the entries of a first basis. Any will do that is not at right angles to the answer.
func anyStart(j, l int) float64 { return math.Sin(float64((j+1)*(j+2*l+3) + 7*l)) }

// subspaceIteration turns a basis V towards the leading right singular vectors of
// m, or X, and returns X's projection on it, with U = X·V. A step is
//
//	V = orthonormalise(Xᵀ·orthonormalise(X·V))
//
// It stops early once the residual ‖X − U·Vᵀ‖² = ‖X‖² − ‖U‖² settles. From a near
// start that takes a step or two, where a whole decomposition would take a
// hundred times as long.
func subspaceIteration(m, basis matrix.Matrix, steps int) Factors {
	f := Factors{matrix.Zeros(m.Rows(), basis.Cols()), basis.Clone()}
	x, u, v := Dense(m), Dense(f.U), Dense(f.V)
	// The products go through Vᵀ, whose rows are long. Gonum is slow on V's short ones.
	vT := mat.DenseCopyOf(v.T())
	u.Mul(x, vT.T())
	total, residual := floats.Dot(m.Entries(), m.Entries()), math.Inf(1)
	for range steps {
		orthonormalise(u)
		vT.Mul(u.T(), x)
		v.Copy(vT.T())
		orthonormalise(v)
		vT.Copy(v.T())
		u.Mul(x, vT.T())
		before := residual
		residual = total - floats.Dot(f.U.Entries(), f.U.Entries())
		if before-residual <= 1e-4*residual+1e-14*total {
			break
		}
	}
	return f
}

// orthonormalise replaces m with the Q of its QR decomposition.
func orthonormalise(m *mat.Dense) {
	a := m.RawMatrix()
	work := make([]float64, 2*a.Cols)
	lapack64.Geqrf(a, work[:a.Cols], work[a.Cols:], a.Cols)
	lapack64.Orgqr(a, work[:a.Cols], work[a.Cols:], a.Cols)
}
