package ensemble

import (
	"math"

	"matrizoculta/internal/matrix"
)

const (
	// A smaller matrix has too few patches to learn from.
	minPictureSide, minPictureEntries = 32, 64 * 64
	// In a picture, entries that are side by side differ by at most this share of what any two in a line do.
	maxNeighbourRatio = 0.8
)

// looksLikePicture reports whether m is large, and its entries resemble their neighbours both across and down.
func looksLikePicture(m matrix.Matrix) bool {
	large := min(m.Rows(), m.Cols()) >= minPictureSide && len(m.Entries()) >= minPictureEntries
	return large && smoothAcross(m) && smoothAcross(m.Transposed())
}

// smoothAcross is von Neumann's test that the order of the columns matters. With σᵢ the deviation
// of row i, and sums over the pairs of known entries that are gap columns apart, it asks whether
//
//	Σ (xᵢ,ⱼ₊gap − xᵢⱼ)² ≤ maxNeighbourRatio·Σ 2σᵢ²
//
// The two sums are about equal if the columns are shuffled. The gap is the least that gives enough pairs.
func smoothAcross(m matrix.Matrix) bool {
	const maxGap, minPairs = 4, 30
	for gap := 1; gap <= maxGap; gap++ {
		var near, anywhere float64
		pairs := 0
		for i := range m.Rows() {
			row := m.Row(i)
			_, deviation, _ := matrix.Moments(row)
			for j, x := range row[gap:] {
				if difference := x - row[j]; !math.IsNaN(difference) {
					near += difference * difference
					anywhere += 2 * deviation * deviation
					pairs++
				}
			}
		}
		if pairs >= minPairs {
			return near <= maxNeighbourRatio*anywhere
		}
	}
	return false
}
