package patches

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"matrizoculta/internal/matrix"
)

const (
	// The grid's patches are this far apart. It is at most Side, so that they cover the picture.
	step = 7
	// A patch is plain if its variance is under this share of the grid's mean variance.
	plainShare = 0.2
	// There is little to gain on plain patches, so they join in only the last round of each half of a fit.
	plainPeriod = RoundCount / 2
)

// grid returns the corners of the patches whose groups a round estimates, row by row. It shifts from
// round to round, so that no seams form.
func (s *strips) grid(round int) [][]matrix.Cell {
	tops, lefts := gridLines(s.rows, 3*round), gridLines(s.cols, 5*round)
	grid := make([][]matrix.Cell, len(tops))
	var meanVariance float32
	for k, top := range tops {
		for _, left := range lefts {
			corner := matrix.Cell{Row: top, Col: left}
			grid[k] = append(grid[k], corner)
			meanVariance += f32.Variance(s.patch(corner)) / float32(len(tops)*len(lefts))
		}
	}
	if (round+1)%plainPeriod == 0 {
		return grid
	}
	isPlain := func(corner matrix.Cell) bool { return f32.Variance(s.patch(corner)) < plainShare*meanVariance }
	for k := range grid {
		grid[k] = slices.DeleteFunc(grid[k], isPlain)
	}
	return grid
}

// gridLines returns where patches start along a side of that length: at both ends, and every step between.
func gridLines(length, shift int) []int {
	var starts []int
	for k := -(shift % step); k < length-Side; k += step {
		starts = append(starts, max(k, 0))
	}
	return slices.Compact(append(starts, length-Side))
}
