package matrix

import "math"

// Overlaid returns a copy of m that has the known entries of top, a matrix of the same shape, in place of its own.
func (m Matrix) Overlaid(top Matrix) Matrix {
	overlaid := m.Clone()
	for k, x := range top.entries {
		if !math.IsNaN(x) {
			overlaid.entries[k] = x
		}
	}
	return overlaid
}
