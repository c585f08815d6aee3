package patches

import (
	"github.com/tphakala/simd/f32"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// strips holds every patch of a picture as one run of memory, for the vector instructions.
// Strip j has columns j to j + Side − 1 in reading order, so the patches that start in that column
// overlap in it, and all of them take Side times the picture's room instead of Side² times.
type strips struct {
	rows, cols int // of the picture
	entries    []float32
	norms      []float32 // each patch's sum of squares
}

func newStrips(rows, cols int) *strips {
	places := rows * (cols - Side + 1)
	return &strips{rows, cols, make([]float32, places*Side), make([]float32, places)}
}

// load takes the entries of a picture, in reading order.
func (s *strips) load(picture []float32) {
	parallel.For(s.cols-Side+1, func(j int) {
		for i := range s.rows {
			place := s.place(matrix.Cell{Row: i, Col: j})
			copy(s.entries[Side*place:][:Side], picture[i*s.cols+j:])
		}
		for i := range s.rows - Side + 1 {
			corner := matrix.Cell{Row: i, Col: j}
			s.norms[s.place(corner)] = f32.SumOfSquares(s.patch(corner))
		}
	})
}

// place numbers the corners, down each strip.
func (s *strips) place(corner matrix.Cell) int { return corner.Col*s.rows + corner.Row }

// corner undoes place.
func (s *strips) corner(place int) matrix.Cell {
	return matrix.Cell{Row: place % s.rows, Col: place / s.rows}
}

// patch returns the strips' own entries of the patch with that top left corner.
func (s *strips) patch(corner matrix.Cell) []float32 {
	return s.entries[Side*s.place(corner):][:area]
}
