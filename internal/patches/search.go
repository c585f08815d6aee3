package patches

import (
	"math"

	"github.com/tphakala/simd/f32"

	"matrizoculta/internal/matrix"
)

const (
	groupSize = 40 // at most area
	radius    = 20 // how far a patch of the group may be from the first, down and across
)

// match is a patch, by its place in the strips, and how unlike another it is.
type match struct {
	distance float32
	place    int32
}

// finder searches for groups, and keeps its memory from one to the next.
type finder struct {
	matches  []match // the best so far, in order
	corners  []matrix.Cell
	products [2*radius + 1]float32
}

// find returns the corners of the group of patch p, which last until the next call. Patch q is ranked by
//
//	‖q − p‖² − ‖p‖² = ‖q‖² − 2·q·p
func (f *finder) find(s *strips, corner matrix.Cell) []matrix.Cell {
	own := s.place(corner)
	f.matches = append(f.matches[:0], match{-math.MaxFloat32, int32(own)})
	top := max(corner.Row-radius, 0)
	bottom := min(corner.Row+radius, s.rows-Side)
	products := f.products[:bottom-top+1]
	limit := float32(math.MaxFloat32)
	// The columns go outwards, 0, −1, 1, −2, …, since the best matches tend to be near and leave less to insert.
	for n := range 2*radius + 1 {
		j := corner.Col + (n+1)/2*(1-n%2*2)
		if j < 0 || j > s.cols-Side {
			continue
		}
		first := s.place(matrix.Cell{Row: top, Col: j})
		f32.DotProductStrided(products, s.entries[Side*first:], s.patch(corner), len(products), area, Side)
		for i, norm := range s.norms[first:][:len(products)] {
			if distance := norm - 2*products[i]; distance < limit && first+i != own {
				limit = f.insert(match{distance, int32(first + i)})
			}
		}
	}
	f.corners = f.corners[:0]
	for _, m := range f.matches {
		f.corners = append(f.corners, s.corner(int(m.place)))
	}
	return f.corners
}

// insert puts a match in its place, dropping the worst if the group is full. It returns the distance
// that the next match has to beat.
func (f *finder) insert(m match) (limit float32) {
	if len(f.matches) < groupSize {
		f.matches = append(f.matches, m)
	}
	matches := f.matches
	k := len(matches) - 1
	for ; k > 1 && matches[k-1].distance > m.distance; k-- {
		matches[k] = matches[k-1]
	}
	matches[k] = m
	if len(matches) < groupSize {
		return math.MaxFloat32
	}
	return matches[groupSize-1].distance
}
