package ensemble

import (
	"math"
	"slices"

	"matrizoculta/internal/matrix"
)

// levels are the few values that a matrix takes, in order.
type levels []float64

// levelsOf returns nil unless values repeat, as in a drawing or a table of blocks.
func levelsOf(m matrix.Matrix) levels {
	values := knownValues(m.Entries())
	known := len(values)
	slices.Sort(values)
	values = slices.Compact(values)
	if len(values) < 2 || 3*len(values) > known {
		return nil
	}
	return values
}

// snap moves x to the nearest level, unless it is about halfway between two.
func (l levels) snap(x float64) float64 {
	if l == nil {
		return x
	}
	k, _ := slices.BinarySearch(l, x)
	k = min(max(k, 1), len(l)-1)
	for _, level := range l[k-1 : k+1] {
		if math.Abs(x-level) < 0.45*(l[k]-l[k-1]) {
			return level
		}
	}
	return x
}

// snappingHelps reports whether snapping would have cut the mean loss
// on the held-back truths by more than 15%.
func (l levels) snappingHelps(truths, residuals []float64, loss func(residual float64) float64) bool {
	var plain, snapped float64
	for k, truth := range truths {
		plain += loss(residuals[k])
		snapped += loss(l.snap(truth+residuals[k]) - truth)
	}
	return snapped < 0.85*plain
}
