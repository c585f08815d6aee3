package estimate

import (
	"math"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// System is the least-squares problem from which [ALS] got one row's vector, or one
// column's: A·Solution ≈ B, solved as Gram·Solution = RHS, where
//
//	Gram = AᵀA + Penalty·I,  RHS = AᵀB
type System struct {
	// OfColumn says whether Line, from 0, is a column or a row.
	OfColumn bool
	Line     int
	// Sources are the line's known entries. Each gives a row of A, which is the other factor's vector there, and of B.
	Sources  []matrix.Cell
	A, Gram  matrix.Matrix
	B, RHS   []float64
	Penalty  float64
	Solution []float64
}

// systemAt returns the system of a cell's row, or of its column, for a step that fitted those.
func systemAt(observed matrix.Matrix, step lowrank.Step, c matrix.Cell) System {
	s := System{Line: c.Row, Penalty: step.Penalty, Solution: step.U.Row(c.Row)}
	entries, other := observed.Row(c.Row), step.V
	s.Sources = knownCells(observed, inRow(c.Row))
	if step.Kind == lowrank.FittedColumns {
		s.OfColumn, s.Line, s.Solution = true, c.Col, step.V.Row(c.Col)
		entries, other = observed.Transposed().Row(c.Col), step.U
		s.Sources = knownCells(observed, inColumn(c.Col))
	}

	rank := step.Rank()
	var coefficients []float64
	for j, x := range entries {
		if !math.IsNaN(x) {
			coefficients, s.B = append(coefficients, other.Row(j)...), append(s.B, x)
		}
	}
	s.A = matrix.New(len(s.B), rank, coefficients)

	upper := matrix.Zeros(rank, rank)
	s.RHS = make([]float64, rank)
	lowrank.NormalEquations(upper.Entries(), s.RHS, entries, other, s.Penalty)
	s.Gram = matrix.Generate(rank, rank, func(p, q int) float64 { return upper.At(min(p, q), max(p, q)) })
	return s
}
