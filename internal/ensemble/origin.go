package ensemble

import (
	"math"

	"matrizoculta/internal/matrix"
)

// origin returns the number to measure entries from, for a low-rank model. That
// is their mean, unless the matrix is nearly of rank one about some other
// number, as a times table is about 0: centring it would double its rank.
//
// Four entries a, b, c, d at the corners of a rectangle have rank one about t
// when ad − bc = t·(a + d − b − c), so t is the slope of a regression.
func origin(m matrix.Matrix) float64 {
	mean, _, _ := matrix.Moments(m.Entries())
	var xx, xy, yy, rectangles float64
	for i := range m.Rows() {
		for r := i + 1; r < min(i+5, m.Rows()); r++ {
			a, c := math.NaN(), math.NaN()
			for j := range m.Cols() {
				b, d := m.At(i, j)-mean, m.At(r, j)-mean
				if math.IsNaN(b + d) {
					continue
				}
				if x, y := a+d-b-c, a*d-b*c; !math.IsNaN(x) {
					xx, xy, yy, rectangles = xx+x*x, xy+x*y, yy+y*y, rectangles+1
				}
				a, c = b, d
			}
		}
	}
	if rectangles < 3 || xy*xy <= 0.9*xx*yy {
		return mean
	}
	return mean + xy/xx
}
