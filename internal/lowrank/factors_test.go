package lowrank_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

func ExampleFactors() {
	f := lowrank.Factors{
		U: matrix.FromRows([]float64{1, 0}, []float64{2, 1}),
		V: matrix.FromRows([]float64{3, 1}, []float64{4, -1}),
	}
	fmt.Println(f.Layer(0).Entries(), f.Product().Entries())
	fmt.Println(f.Loss(matrix.FromRows([]float64{3, math.NaN()}, []float64{8, 10})))
	// Output:
	// [3 4 6 8] [3 4 7 7]
	// 10
}

func TestSingularValues(t *testing.T) {
	// AᵀA has the eigenvalues 45 and 5.
	got := lowrank.SingularValues(matrix.FromRows([]float64{3, 0}, []float64{4, 5}))
	wantClose(t, "singular values", got, []float64{math.Sqrt(45), math.Sqrt(5)}, 1e-12)
}

func TestCanonicalFactorsAreTheSVD(t *testing.T) {
	for rank := 1; rank <= 5; rank++ {
		random := seeded(rank)
		f := lowrank.Factors{U: normal(random, 9, rank), V: normal(random, 5, rank)}
		c := f.Canonical()
		wantClose(t, "product", c.Product().Entries(), f.Product().Entries(), 1e-12)

		sigma := mat.DenseCopyOf(mat.NewDiagDense(rank, lowrank.SingularValues(f.Product())[:rank]))
		for _, factor := range []matrix.Matrix{c.U, c.V} {
			var gram mat.Dense
			gram.Mul(lowrank.Dense(factor).T(), lowrank.Dense(factor))
			wantClose(t, "Gram matrix", gram.RawMatrix().Data, sigma.RawMatrix().Data, 1e-12)
		}
		for l := range rank {
			if sum := floats.Sum(c.V.Transposed().Row(l)); sum <= 0 {
				t.Errorf("rank %d: column %d of V adds up to %v", rank, l, sum)
			}
		}
	}
}

func TestApproximateAgreesWithTheTruncatedSVD(t *testing.T) {
	for _, c := range []struct{ rows, cols, rank int }{{20, 12, 3}, {12, 20, 1}, {6, 6, 6}, {1, 7, 1}, {7, 1, 1}} {
		m := lowRank(seeded(c.rows), c.rows, c.cols, c.rank, 0.1)
		got := lowrank.Approximate(m, c.rank, 30).Product()
		wantClose(t, fmt.Sprint(c), got.Entries(), truncatedSVD(t, m, c.rank).Entries(), 1e-4)
	}
}

// With no gap between singular values the iteration is slow, but its loss still comes near the least.
func TestApproximateNearsTheEckartYoungBound(t *testing.T) {
	const rank = 4
	m := normal(seeded(1), 30, 20)
	dropped := lowrank.SingularValues(m)[rank:]
	if got, least := lowrank.Approximate(m, rank, 30).Loss(m), floats.Dot(dropped, dropped); !(got <= 1.002*least) {
		t.Errorf("the loss is %v, and the least possible %v", got, least)
	}
}
