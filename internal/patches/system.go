package patches

import (
	"math"

	"github.com/tphakala/simd/f32"
)

// The vector instructions are quickest on a multiple of lanes entries, and of batch inner products.
const lanes, batch = 16, 4

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

const width = (area + lanes - 1) / lanes * lanes

// system is a positive-definite system of equations, A·x = b, with fewer than area unknowns.
type system struct {
	// rows has the lower triangle of A, and then b as one more row.
	rows   [width + batch][width]float32
	factor [width + batch][width]float32
	pivots [area]float32
}

// solve returns x, which lasts until the next call.
func (s *system) solve(n int) []float32 {
	var rows [width + batch][]float32
	var products [width + batch]float32
	for i := range n + batch {
		rows[i] = s.factor[i][:]
		clear(rows[i])
	}
	for j := range n {
		count := roundUp(n+1-j, batch)
		f32.DotProductBatch(products[j:j+count], rows[j:j+count], rows[j][:roundUp(j, lanes)])
		s.pivots[j] = float32(1 / math.Sqrt(float64(s.rows[j][j]-products[j])))
		for i := j + 1; i <= n; i++ {
			s.factor[i][j] = (s.rows[i][j] - products[i]) * s.pivots[j]
		}
	}
	x := rows[n]
	for j := n - 1; j >= 0; j-- {
		x[j] *= s.pivots[j]
		padded := roundUp(j, lanes)
		f32.AddScaled(x[:padded], -x[j], rows[j][:padded])
	}
	return x[:n]
}
