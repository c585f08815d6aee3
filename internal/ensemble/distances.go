package ensemble

import (
	"context"
	"math"

	"matrizoculta/internal/matrix"
)

// distances takes each entry for a distance between two points, measured from the
// diagonal's value, zero:
//
//	xᵢⱼ = zero + sign·‖pᵢ − pⱼ‖
//	(xᵢⱼ − zero)² = ‖pᵢ‖² + ‖pⱼ‖² − 2·pᵢ·pⱼ
//
// In d dimensions the squares are row and column effects plus a matrix of rank d,
// while the distances have full rank. So it completes the squares, with [bayesian].
func distances(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	zero, sign := diagonalEnd(m)
	return transformed(ctx, m, standardised(bayesian{effects: true, noise: 0.001}.complete),
		func(_ int, x float64) float64 { return (x - zero) * (x - zero) },
		func(_ int, x float64) float64 { return zero + sign*math.Sqrt(max(x, 0)) })
}

func looksLikeDistances(m matrix.Matrix) bool {
	_, sign := diagonalEnd(m)
	return sign != 0
}

// diagonalEnd returns the end of a square matrix's range at which its whole
// diagonal stands, and the sign of the way from there to the other entries. The
// sign is 0 if there is no such end.
func diagonalEnd(m matrix.Matrix) (end, sign float64) {
	if m.Rows() != m.Cols() {
		return 0, 0
	}
	diagonal := matrix.Generate(1, m.Rows(), func(_, i int) float64 { return m.At(i, i) })
	least, most := diagonal.Range()
	switch low, high := m.Range(); {
	case diagonal.Blank():
		return 0, 0
	case most == low:
		return low, 1
	case least == high:
		return high, -1
	default:
		return 0, 0
	}
}
