package ensemble

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

// interpolateEmptyRows redoes the rows of completed that observed knows nothing of.
// No held-back entry is in such a row, so a model's weight says nothing about its
// guess there. With lineᵢ interpolated linearly between the nearest known rows, or
// equal to the nearest at an edge,
//
//	rowᵢ = mean + slope·(lineᵢ − mean)
//
// where mean is that of the known rows. The slope is the one in [0, 1] with which this
// best predicts each known row from its two neighbours, by least squares.
func interpolateEmptyRows(completed, observed matrix.Matrix) {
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
	// interpolated is the line through two rows, at row i, less the mean.
	interpolated := func(i, j, above, below int) float64 {
		along := float64(i-above) / float64(max(below-above, 1))
		return (1-along)*completed.At(above, j) + along*completed.At(below, j) - mean[j]
	}

	var xy, xx float64
	for k := 1; k < len(known)-1; k++ {
		for j := range mean {
			x := interpolated(known[k], j, known[k-1], known[k+1])
			xy += x * (completed.At(known[k], j) - mean[j])
			xx += x * x
		}
	}
	slope := 0.0
	if xy > 0 {
		slope = min(xy/xx, 1)
	}
	for _, i := range empty {
		k, _ := slices.BinarySearch(known, i)
		above, below := known[max(k-1, 0)], known[min(k, len(known)-1)]
		for j := range mean {
			completed.Row(i)[j] = mean[j] + slope*interpolated(i, j, above, below)
		}
	}
}

// interpolateEmptyLines is interpolateEmptyRows for rows and for columns.
func interpolateEmptyLines(completed, observed matrix.Matrix) matrix.Matrix {
	interpolateEmptyRows(completed, observed)
	transposed := completed.Transposed()
	interpolateEmptyRows(transposed, observed.Transposed())
	return transposed.Transposed()
}
