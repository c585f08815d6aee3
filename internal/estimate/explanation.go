package estimate

import (
	"fmt"
	"math"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// Explanation is the working behind one estimate.
type Explanation struct {
	// Reason names the path that the strategy took: [Usual] or a fallback.
	Reason Reason
	// Estimate evaluates to the cell's estimate.
	Estimate formula.Equation
	// Support derives the quantities that Estimate names.
	Support []formula.Equation
	// SupportKind names the message that introduces Support.
	SupportKind string
	// Sources are the known entries that went straight into the estimate.
	Sources []matrix.Cell
	// Margins are the ones that matter for this cell.
	Margins Margins
	// Candidates are the other rows, best first, if the strategy compared rows.
	Candidates []Candidate
}

// Reason names a path through a strategy. Each has a message on the page.
type Reason string

// The paths that the strategies take.
const (
	Usual       Reason = "usual"
	EmptyRow    Reason = "empty-row"
	EmptyColumn Reason = "empty-column"
	EmptyBoth   Reason = "empty-both"
	NoNeighbour Reason = "no-neighbour"
	Rounded     Reason = "rounded"
)

// reasonFor goes by how many entries a cell's row and column know.
func reasonFor(inRow, inColumn int) Reason {
	switch {
	case inRow == 0 && inColumn == 0:
		return EmptyBoth
	case inRow == 0:
		return EmptyRow
	case inColumn == 0:
		return EmptyColumn
	default:
		return Usual
	}
}

// Margins are numbers written beside the rows and below the columns.
type Margins struct {
	Rows, Cols Margin
	// Factors take their place in a model that has a vector for each row and column.
	Factors *lowrank.Factors
}

// Margin is one number for each row, or for each column. NaN leaves a gap.
type Margin struct {
	Name string // in TeX
	// Kind names the message that says Name in words.
	Kind   string
	Values []float64
	Used   []int // the indexes in use at this point
}

func (m Margin) using(indexes ...int) Margin {
	m.Used = indexes
	return m
}

// upTo returns the margin as it stands when index has just been computed.
func (m Margin) upTo(index int) Margin {
	m.Values = m.Values[:index+1]
	return m.using(index)
}

// indexed writes a TeX symbol with subscripts, which people count from 1.
func indexed(symbol string, first int, second ...int) string {
	if len(second) > 0 {
		return fmt.Sprintf("%s_{%d, %d}", symbol, first+1, second[0]+1)
	}
	return fmt.Sprintf("%s_{%d}", symbol, first+1)
}

func estimateOf(c matrix.Cell, expr formula.Expr) formula.Equation {
	return formula.Equation{Name: indexed(`\hat{x}`, c.Row, c.Col), Expr: expr}
}

// knownCells returns the known cells of m that keep accepts, in reading order.
func knownCells(m matrix.Matrix, keep func(matrix.Cell) bool) []matrix.Cell {
	var cells []matrix.Cell
	for c, x := range m.All() {
		if !math.IsNaN(x) && keep(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func everywhere(matrix.Cell) bool { return true }

func inRow(i int) func(matrix.Cell) bool { return func(c matrix.Cell) bool { return c.Row == i } }

func inColumn(j int) func(matrix.Cell) bool { return func(c matrix.Cell) bool { return c.Col == j } }
