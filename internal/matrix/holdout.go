package matrix

import (
	"cmp"
	"math"
	"slices"
)

// Transposed returns a copy of m with its rows as columns.
func (m Matrix) Transposed() Matrix {
	return Generate(m.cols, m.rows, func(i, j int) float64 { return m.At(j, i) })
}

// Filled returns a copy of m with value in every hole.
func (m Matrix) Filled(value float64) Matrix {
	filled := m.Clone()
	for k, x := range filled.entries {
		if math.IsNaN(x) {
			filled.entries[k] = value
		}
	}
	return filled
}

// Moments returns the mean and the standard deviation (divisor n) of the values
// that are not NaN, and how many they are.
func Moments(values []float64) (mean, deviation float64, count int) {
	var squares float64
	for _, x := range values {
		if !math.IsNaN(x) {
			count++
			step := x - mean
			mean += step / float64(count)
			squares += step * (x - mean)
		}
	}
	return mean, math.Sqrt(squares / float64(max(count, 1))), count
}

// Folds deals the known cells into parts, for a method to be tried on entries
// that it has not seen. It returns as many parts as it takes to hold enough
// cells. No part takes a row's or a column's last entry, and an empty one is left out.
//
// The deal depends on the positions of the holes alone, and spreads each part
// evenly over the rows.
func (m Matrix) Folds(parts, enough int) [][]Cell {
	var known []Cell
	inRow, inCol := make([]int, m.rows), make([]int, m.cols)
	for c, x := range m.All() {
		if !math.IsNaN(x) {
			known = append(known, c)
			inRow[c.Row]++
			inCol[c.Col]++
		}
	}
	slices.SortFunc(known, func(a, b Cell) int { return cmp.Or(a.Row-b.Row, cmp.Compare(hash(a), hash(b))) })

	var folds [][]Cell
	for part, dealt := 0, 0; part < parts && dealt < enough; part++ {
		var fold []Cell
		leftInRow, leftInCol := slices.Clone(inRow), slices.Clone(inCol)
		for k := part; k < len(known); k += parts {
			c := known[k]
			rowCanSpare := leftInRow[c.Row] > 1 || m.cols == 1
			colCanSpare := leftInCol[c.Col] > 1 || m.rows == 1
			if rowCanSpare && colCanSpare && len(known) > 1 {
				leftInRow[c.Row]--
				leftInCol[c.Col]--
				fold = append(fold, c)
			}
		}
		if len(fold) > 0 {
			folds, dealt = append(folds, fold), dealt+len(fold)
		}
	}
	return folds
}

// hash gives a cell a number that bears no pattern.
func hash(c Cell) uint64 {
	const odd = 0x9E3779B97F4A7C15
	x := (uint64(c.Row)<<32 | uint64(c.Col) + 1) * odd
	x = (x ^ x>>32) * odd
	return x ^ x>>29
}
