package ensemble

import (
	"math"

	"matrizoculta/internal/matrix"
)

// Blocks are cut from rows that are fewer than this many apart.
const rowWindow = 5

// origin returns the number to measure entries from, for a low-rank model. That
// is their mean, unless the matrix is nearly of rank one or two about some other
// number, as a times table is about 0: centring it would add one to its rank.
//
// The determinant of a block of known entries, measured from t, is y − t·x. It
// vanishes if the block's side exceeds the rank, so t is the slope of a regression.
func origin(m matrix.Matrix) float64 {
	mean, deviation, _ := matrix.Moments(m.Entries())
	z := matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return (m.At(i, j) - mean) / deviation })
	var rankOne, rankTwo regression
	for i := range z.Rows() {
		for r := i + 1; r < min(i+rowWindow, z.Rows()); r++ {
			rankOne.addBlocks(z.Row(i), z.Row(r))
			for s := r + 1; s < min(i+rowWindow, z.Rows()); s++ {
				rankTwo.addBlocks(z.Row(i), z.Row(r), z.Row(s))
			}
		}
	}
	switch {
	case rankOne.fits(3, 0.9):
		return mean + deviation*rankOne.xy/rankOne.xx
	case rankTwo.fits(8, 0.4):
		return mean + deviation*rankTwo.xy/rankTwo.xx
	default:
		return mean
	}
}

// regression fits y = t·x.
type regression struct{ xx, xy, yy, count float64 }

// fits reports whether there are that many points, and the line explains that share of y.
func (r *regression) fits(points, share float64) bool {
	const roundingError = 1e-12
	return r.count >= points && r.xx > roundingError && r.xy*r.xy > share*r.xx*r.yy
}

// addBlocks adds the square blocks of two or three rows, sliding along the columns that all of them know.
func (r *regression) addBlocks(rows ...[]float64) {
	var block [3][3]float64 // by columns, the latest first
	seen := 0
	for j := range rows[0] {
		var column [3]float64
		for i, row := range rows {
			column[i] = row[j]
		}
		if math.IsNaN(column[0] + column[1] + column[2]) {
			continue
		}
		block = [3][3]float64{column, block[0], block[1]}
		seen++
		if seen >= len(rows) {
			y := determinant(block, len(rows), 0)
			x := y - determinant(block, len(rows), 1)
			r.xx, r.xy, r.yy, r.count = r.xx+x*x, r.xy+x*y, r.yy+y*y, r.count+1
		}
	}
}

// determinant is that of a block of side two or three, with its entries measured from t.
func determinant(b [3][3]float64, side int, t float64) float64 {
	minor := func(i, j int) float64 { return (b[0][i]-t)*(b[1][j]-t) - (b[0][j]-t)*(b[1][i]-t) }
	if side == 2 {
		return minor(0, 1)
	}
	return (b[2][0]-t)*minor(1, 2) - (b[2][1]-t)*minor(0, 2) + (b[2][2]-t)*minor(0, 1)
}
