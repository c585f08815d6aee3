package patches

import (
	"math"

	"github.com/tphakala/simd/f32"
)

// The vector instructions are quickest on a multiple of lanes entries, and of batch inner products.
// Both divide area, and the work here is padded with zeros to suit them.
const lanes, batch = 16, 4

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// solver solves positive-definite systems by Cholesky's method, in single precision and in its own memory.
// A picture takes some hundred thousand of them, where Gonum would spend its time on calls and checks.
type solver struct {
	// factor has L below the diagonal, then z as one more row, and zeros elsewhere.
	factor [area + batch][area]float32
	rows   [area + batch][]float32 // those of factor
	pivots [area]float32           // 1/Lⱼⱼ
}

// solve returns the x for which a[K, K]·x = b[K], which lasts until the next call. K has fewer than area
// places. With A = a[K, K] = L·Lᵀ, it finds L and z = L⁻¹·b[K] a column at a time, and then x from its end:
//
//	Lᵢⱼ = (Aᵢⱼ − Σₖ Lᵢₖ·Lⱼₖ) / Lⱼⱼ  for i ≥ j, over k < j
//	zⱼ = (bⱼ − Σₖ zₖ·Lⱼₖ) / Lⱼⱼ     over k < j
//	xⱼ = (zⱼ − Σᵢ Lᵢⱼ·xᵢ) / Lⱼⱼ     over i > j
func (s *solver) solve(a *square, b *[area]float32, places []int) []float32 {
	n := len(places)
	clear(s.factor[:n+1])
	for i := range n + batch {
		s.rows[i] = s.factor[i][:]
	}
	var products [area + batch]float32
	for j, p := range places {
		end := j + roundUp(n+1-j, batch)
		f32.DotProductBatch(products[j:end], s.rows[j:end], s.rows[j][:roundUp(j, lanes)])
		pivot := float32(1 / math.Sqrt(float64(a[p][p]-products[j])))
		for i := j + 1; i < n; i++ {
			s.factor[i][j] = (a[p][places[i]] - products[i]) * pivot
		}
		s.factor[n][j] = (b[p] - products[n]) * pivot
		s.pivots[j] = pivot
	}
	x := s.rows[n]
	for j := n - 1; j >= 0; j-- {
		x[j] *= s.pivots[j]
		f32.AddScaled(x, -x[j], s.rows[j][:roundUp(j, lanes)])
	}
	return x[:n]
}
