// Package matrix provides a matrix with holes and the two errors that measure
// how well the holes were filled.
package matrix

import (
	"iter"
	"math"
	"slices"
)

// Cell is a position in a matrix, counted from 0.
type Cell struct{ Row, Col int }

// Matrix is a dense matrix in which NaN marks a hidden entry. Hiding an entry
// erases its value, so code that is handed the result cannot look it up.
//
// Like a slice, a copy of a Matrix shares its entries; see [Matrix.Clone].
type Matrix struct {
	rows, cols int
	entries    []float64
}

// New returns a matrix over entries, which are in reading order. It panics if
// they do not fill the shape.
func New(rows, cols int, entries []float64) Matrix {
	if len(entries) != rows*cols {
		panic("matrix: entries do not fill the shape")
	}
	return Matrix{rows, cols, entries}
}

// FromRows returns a matrix with a copy of rows, which must be equally long.
func FromRows(rows ...[]float64) Matrix {
	return New(len(rows), len(rows[0]), slices.Concat(rows...))
}

// Zeros returns a matrix of zeros.
func Zeros(rows, cols int) Matrix { return New(rows, cols, make([]float64, rows*cols)) }

// Generate returns the matrix of entry(i, j), called in reading order.
func Generate(rows, cols int, entry func(i, j int) float64) Matrix {
	entries := make([]float64, 0, rows*cols)
	for i := range rows {
		for j := range cols {
			entries = append(entries, entry(i, j))
		}
	}
	return Matrix{rows, cols, entries}
}

// Rows returns the number of rows.
func (m Matrix) Rows() int { return m.rows }

// Cols returns the number of columns.
func (m Matrix) Cols() int { return m.cols }

// Entries returns the matrix's own entries, in reading order.
func (m Matrix) Entries() []float64 { return m.entries }

// Row returns the matrix's own entries of row i.
func (m Matrix) Row(i int) []float64 { return m.entries[i*m.cols : (i+1)*m.cols] }

// At returns the entry in row i and column j, or NaN if it is hidden.
func (m Matrix) At(i, j int) float64 { return m.entries[i*m.cols+j] }

// Known reports whether the entry in row i and column j has a value.
func (m Matrix) Known(i, j int) bool { return !math.IsNaN(m.At(i, j)) }

// Set changes the entry at c.
func (m Matrix) Set(c Cell, value float64) { m.entries[c.Row*m.cols+c.Col] = value }

// Contains reports whether c lies inside the matrix.
func (m Matrix) Contains(c Cell) bool {
	return c.Row >= 0 && c.Row < m.rows && c.Col >= 0 && c.Col < m.cols
}

// Clone returns a matrix that shares nothing with m.
func (m Matrix) Clone() Matrix { return Matrix{m.rows, m.cols, slices.Clone(m.entries)} }

// Hide returns a copy of m without the values at cells.
func (m Matrix) Hide(cells ...Cell) Matrix {
	observed := m.Clone()
	for _, c := range cells {
		observed.Set(c, math.NaN())
	}
	return observed
}

// All yields every cell and its entry, in reading order.
func (m Matrix) All() iter.Seq2[Cell, float64] {
	return func(yield func(Cell, float64) bool) {
		for i := range m.rows {
			for j, x := range m.Row(i) {
				if !yield(Cell{i, j}, x) {
					return
				}
			}
		}
	}
}

// Holes returns the hidden cells in reading order.
func (m Matrix) Holes() []Cell {
	var holes []Cell
	for c, x := range m.All() {
		if math.IsNaN(x) {
			holes = append(holes, c)
		}
	}
	return holes
}

// Blank reports whether no entry is known.
func (m Matrix) Blank() bool {
	return !slices.ContainsFunc(m.entries, func(x float64) bool { return !math.IsNaN(x) })
}

// BlankRow reports whether row i has no known entry.
func (m Matrix) BlankRow(i int) bool { return New(1, m.cols, m.Row(i)).Blank() }

// BlankCol reports whether column j has no known entry.
func (m Matrix) BlankCol(j int) bool {
	return Generate(m.rows, 1, func(i, _ int) float64 { return m.At(i, j) }).Blank()
}

// Range returns the least and greatest known entries, or zeros if there are none.
func (m Matrix) Range() (low, high float64) {
	if m.Blank() {
		return 0, 0
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range m.entries {
		if !math.IsNaN(x) {
			low, high = min(low, x), max(high, x)
		}
	}
	return low, high
}
