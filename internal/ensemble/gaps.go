package ensemble

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

// bridgeRows redoes the rows of completed that observed knows nothing of. No
// held-back entry is in such a row, so a model's weight says nothing about its
// guess there. The row gets the mean of the others, moved towards the line
// between its neighbours as far as that helps to predict the rows that are known.
func bridgeRows(completed, observed matrix.Matrix) {
	var known, empty []int
	for i := range observed.Rows() {
		if observed.BlankRow(i) {
			empty = append(empty, i)
		} else {
			known = append(known, i)
		}
	}
	if len(empty) == 0 {
		return
	}
	mean := make([]float64, completed.Cols())
	for _, i := range known {
		floats.AddScaled(mean, 1/float64(len(known)), completed.Row(i))
	}
	// lean is how far from the mean the line through two rows is at row i.
	lean := func(i, j, above, below int) float64 {
		along := float64(i-above) / float64(max(below-above, 1))
		return (1-along)*completed.At(above, j) + along*completed.At(below, j) - mean[j]
	}

	var agreement, size float64
	for k := 1; k < len(known)-1; k++ {
		for j := range mean {
			guess := lean(known[k], j, known[k-1], known[k+1])
			agreement, size = agreement+guess*(completed.At(known[k], j)-mean[j]), size+guess*guess
		}
	}
	trust := 0.0
	if agreement > 0 {
		trust = min(agreement/size, 1)
	}
	for _, i := range empty {
		k, _ := slices.BinarySearch(known, i)
		for j := range mean {
			completed.Row(i)[j] = mean[j] + trust*lean(i, j, known[max(k-1, 0)], known[min(k, len(known)-1)])
		}
	}
}

// bridge is bridgeRows for rows and for columns.
func bridge(completed, observed matrix.Matrix) matrix.Matrix {
	bridgeRows(completed, observed)
	turned := completed.Transposed()
	bridgeRows(turned, observed.Transposed())
	return turned.Transposed()
}
