package ensemble

import (
	"math"
	"slices"

	"matrizoculta/internal/matrix"
)

// Copy is a hole that a rule makes equal to a known entry.
type Copy struct {
	Rule string
	From matrix.Cell
}

// rule sorts the cells into classes, numbered from 0, that might each hold one value.
type rule struct {
	id    string
	class func(c matrix.Cell) int
}

func rulesFor(rows, cols int) []rule {
	index := func(i, j int) int { return i*cols + j }
	rules := []rule{
		{"mirror", func(c matrix.Cell) int { return index(c.Row, min(c.Col, cols-1-c.Col)) }},
		{"mirror", func(c matrix.Cell) int { return index(min(c.Row, rows-1-c.Row), c.Col) }},
		{"diagonals", func(c matrix.Cell) int { return c.Row - c.Col + cols - 1 }},
		{"diagonals", func(c matrix.Cell) int { return c.Row + c.Col }},
	}
	side := min(rows, cols)
	return append(rules,
		rule{"symmetry", func(c matrix.Cell) int {
			if max(c.Row, c.Col) >= side {
				return index(c.Row, c.Col)
			}
			return index(min(c.Row, c.Col), max(c.Row, c.Col))
		}},
		rule{"diagonals", func(c matrix.Cell) int {
			if c.Row == c.Col {
				return 0
			}
			return index(c.Row, c.Col)
		}})
}

// orbitFunc returns a cell and those that the rules pair it with, such as its mirror image.
type orbitFunc func(matrix.Cell) []matrix.Cell

// applyRules fills the holes that exact regularities settle. It also returns
// the orbits under those rules.
func applyRules(observed matrix.Matrix) (r Result, orbit orbitFunc) {
	r = Result{Given: observed.Clone(), Copies: map[matrix.Cell]Copy{}}
	var held []rule
	var classes [][][]matrix.Cell
	for _, candidate := range rulesFor(observed.Rows(), observed.Cols()) {
		if !candidate.holds(observed) {
			continue
		}
		members := make([][]matrix.Cell, len(observed.Entries()))
		for c := range observed.All() {
			members[candidate.class(c)] = append(members[candidate.class(c)], c)
		}
		held, classes = append(held, candidate), append(classes, members)
	}
	orbit = func(c matrix.Cell) []matrix.Cell {
		cells := []matrix.Cell{c}
		for k, h := range held {
			if class := classes[k][h.class(c)]; len(class) <= 2 {
				for _, cell := range cells {
					cells = append(cells, classes[k][h.class(cell)]...)
				}
			}
		}
		return cells
	}

	isKnown := func(c matrix.Cell) bool { return observed.Known(c.Row, c.Col) }
	for _, hole := range observed.Holes() {
		for k, h := range held {
			class := classes[k][h.class(hole)]
			if at := slices.IndexFunc(class, isKnown); at >= 0 {
				r.Given.Set(hole, observed.At(class[at].Row, class[at].Col))
				r.Copies[hole] = Copy{h.id, class[at]}
				break
			}
		}
	}
	return r, orbit
}

// holds reports whether the known entries of every class agree, and too often for it
// to be chance. The chance of one agreement is taken to be its value's frequency in m.
func (r rule) holds(m matrix.Matrix) bool {
	const oneChanceIn = 1e5
	_, deviation, known := matrix.Moments(m.Entries())
	first := slices.Repeat([]float64{math.NaN()}, len(m.Entries()))
	var agreed []float64
	for c, x := range m.All() {
		switch seen := &first[r.class(c)]; {
		case math.IsNaN(x):
		case math.IsNaN(*seen):
			*seen = x
		case math.Abs(*seen-x) > 1e-9*deviation:
			return false
		default:
			agreed = append(agreed, *seen)
		}
	}
	frequency := map[float64]float64{}
	for _, x := range m.Entries() {
		if !math.IsNaN(x) {
			frequency[x] += 1 / float64(known)
		}
	}
	logChance := 0.0
	for _, x := range agreed {
		logChance += math.Log(frequency[x])
	}
	return logChance < -math.Log(oneChanceIn)
}
