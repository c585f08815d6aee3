package lab

import (
	"slices"

	"matrizoculta/internal/matrix"
)

// The hidden share is a percentage of the entries.
const (
	MinShare     = 10
	MaxShare     = 70
	ShareStep    = 5
	DefaultShare = 30
)

// MaxDraw is the highest draw number on offer.
const MaxDraw = 999_999_999

// drawSeed was chosen so that the guide's claims about draw 0 hold. Changing it
// moves every hole in every link and slide.
const drawSeed uint64 = 20

// Shares returns every share on offer, from least to greatest.
func Shares() []int {
	var shares []int
	for share := MinShare; share <= MaxShare; share += ShareStep {
		shares = append(shares, share)
	}
	return shares
}

// Draw is a choice of hidden positions. Number 0 is the standard draw.
type Draw struct{ Share, Number int }

// Holes returns the cells that a draw hides: share × entries of them, rounded
// half up. The positions are shuffled once for each kind and draw number, and
// hidden in that order, passing over any that would empty its row or column.
// Raising the share therefore only adds holes.
//
// A lost column is hidden first. It counts toward the share and may exceed it.
// Gaps are not entries: the share is of those that the truth has.
func (s Specimen) Holes(d Draw) []matrix.Cell {
	if s.Fixed {
		return s.lost
	}
	rows, cols := s.Truth.Rows(), s.Truth.Cols()
	leftInRow, leftInCol := slices.Repeat([]int{cols}, rows), slices.Repeat([]int{rows}, cols)
	gaps := s.Truth.Holes()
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

	for _, c := range s.lost {
		hide(c)
	}
	for _, k := range newRandom("draw "+s.ID, drawSeed<<32+uint64(d.Number)).distinct(rows*cols, 0, rows*cols-1) {
		if len(holes) >= wanted {
			break
		}
		if c := (matrix.Cell{Row: k / cols, Col: k % cols}); leftInRow[c.Row] > 1 && leftInCol[c.Col] > 1 && s.Truth.Known(c.Row, c.Col) {
			hide(c)
		}
	}
	return holes
}

// Case returns the specimen with a draw's entries hidden.
func (s Specimen) Case(d Draw) Case { return Case{s.Truth, s.Truth.Hide(s.Holes(d)...)} }
