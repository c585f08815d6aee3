package lab

import (
	"slices"

	"matrizoculta/internal/matrix"
)

// Mask chooses which entries of a matrix are hidden.
type Mask interface {
	// FollowsDraw reports whether another draw hides other entries.
	FollowsDraw() bool
	holes(id string, truth matrix.Matrix, d Draw) []matrix.Cell
}

// FixedMask hides the cells that came with the matrix, whatever the draw.
type FixedMask []matrix.Cell

// FollowsDraw implements [Mask].
func (FixedMask) FollowsDraw() bool { return false }

func (m FixedMask) holes(string, matrix.Matrix, Draw) []matrix.Cell { return m }

// RandomMask hides share × entries of the cells, rounded half up. The positions
// are shuffled once for each id and draw number, and hidden in that order, passing
// over any that would empty its row or column. Raising the share therefore only
// adds holes. Gaps are not entries: the share is of those that the truth has.
type RandomMask struct {
	// Lost are hidden first, in every draw. They count toward the share and may exceed it.
	Lost []matrix.Cell
}

// FollowsDraw implements [Mask].
func (RandomMask) FollowsDraw() bool { return true }

func (m RandomMask) holes(id string, truth matrix.Matrix, d Draw) []matrix.Cell {
	rows, cols := truth.Rows(), truth.Cols()
	leftInRow, leftInCol := slices.Repeat([]int{cols}, rows), slices.Repeat([]int{rows}, cols)
	gaps := truth.Holes()
	for _, c := range gaps {
		leftInRow[c.Row]--
		leftInCol[c.Col]--
	}
	wanted := (d.Share*(rows*cols-len(gaps)) + 50) / 100
	holes := make([]matrix.Cell, 0, wanted)
	hide := func(c matrix.Cell) {
		holes = append(holes, c)
		leftInRow[c.Row]--
		leftInCol[c.Col]--
	}

	for _, c := range m.Lost {
		hide(c)
	}
	order := newRandom("draw "+id, drawSeed<<32+uint64(d.Number)).distinct(rows*cols, 0, rows*cols-1)
	for _, k := range order {
		if len(holes) >= wanted {
			break
		}
		c := matrix.Cell{Row: k / cols, Col: k % cols}
		if leftInRow[c.Row] > 1 && leftInCol[c.Col] > 1 && truth.Known(c.Row, c.Col) {
			hide(c)
		}
	}
	return holes
}
