package patches

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"matrizoculta/internal/matrix"
)

var (
	groupSize = 48
	radius    = 20 // how far a patch of the group may be from the first, down and across
)

// Group is a patch and those most like it nearby.
type Group struct {
	// Corners are the patches' top left cells: the patch itself first, then by likeness.
	Corners []matrix.Cell
	// Entries has one patch to a row, in reading order.
	Entries matrix.Matrix
}

// GroupAt returns the group that the model forms for the patch centred on a cell, or for the
// nearest patch inside the picture. The picture must have no holes, and sides of at least [Side].
func GroupAt(picture matrix.Matrix, at matrix.Cell) Group {
	s := newStrips(picture.Rows(), picture.Cols())
	s.load(scaleOf(picture).standardise(picture))
	corners := new(finder).find(s, matrix.Cell{
		Row: min(max(at.Row-Side/2, 0), picture.Rows()-Side),
		Col: min(max(at.Col-Side/2, 0), picture.Cols()-Side),
	})
	return Group{corners, matrix.Generate(len(corners), area, func(k, p int) float64 {
		return picture.At(corners[k].Row+p/Side, corners[k].Col+p%Side)
	})}
}

// finder searches for groups, and keeps its memory from one to the next.
type finder struct {
	corners   []matrix.Cell
	distances []float32 // one for each corner, rising
	column    [128]float32
}

// find returns the corners of a patch's group, which last until the next call. Patch q is ranked by
//
//	‖q − p‖² − ‖p‖² = ‖q‖² − 2·q·p
func (f *finder) find(s *strips, corner matrix.Cell) []matrix.Cell {
	f.corners = append(f.corners[:0], corner)
	f.distances = append(f.distances[:0], -math.MaxFloat32)
	top := max(corner.Row-radius, 0)
	bottom := min(corner.Row+radius, s.rows-Side)
	column := f.column[:bottom-top+1]
	limit := float32(math.MaxFloat32)
	// The nearest columns come first. They have the best matches, which leaves less to insert.
	for n := range 2*radius + 1 {
		j := corner.Col + (n+1)/2*(1-n%2*2)
		if j < 0 || j > s.cols-Side {
			continue
		}
		first := s.place(matrix.Cell{Row: top, Col: j})
		f32.DotProductStrided(column, s.entries[Side*first:], s.patch(corner), len(column), area, Side)
		for i, norm := range s.norms[first:][:len(column)] {
			candidate := matrix.Cell{Row: top + i, Col: j}
			if distance := norm - 2*column[i]; distance < limit && candidate != corner {
				limit = f.insert(candidate, distance)
			}
		}
	}
	return f.corners
}

// insert puts a patch in its place, and returns the distance that the next one has to beat.
func (f *finder) insert(corner matrix.Cell, distance float32) (limit float32) {
	k := len(f.distances)
	for f.distances[k-1] > distance {
		k--
	}
	kept := min(len(f.corners), groupSize-1)
	f.corners = slices.Insert(f.corners[:kept], k, corner)
	f.distances = slices.Insert(f.distances[:kept], k, distance)
	if len(f.corners) < groupSize {
		return math.MaxFloat32
	}
	return f.distances[groupSize-1]
}
