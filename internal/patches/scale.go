package patches

import (
	"cmp"

	"matrizoculta/internal/matrix"
)

// scale takes a picture to mean 0 and deviation 1, where single precision is enough and the
// model's constants do not depend on the unit.
type scale struct{ mean, deviation float64 }

func scaleOf(picture matrix.Matrix) scale {
	mean, deviation, _ := matrix.Moments(picture.Entries())
	return scale{mean, cmp.Or(deviation, 1)}
}

// standardise returns the picture's entries on the scale, in reading order.
func (s scale) standardise(picture matrix.Matrix) []float32 {
	entries := make([]float32, len(picture.Entries()))
	for k, x := range picture.Entries() {
		entries[k] = float32((x - s.mean) / s.deviation)
	}
	return entries
}

// restore undoes standardise.
func (s scale) restore(entries []float32, rows, cols int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(i, j int) float64 {
		return s.mean + s.deviation*float64(entries[i*cols+j])
	})
}
