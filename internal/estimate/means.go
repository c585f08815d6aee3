package estimate

import (
	"math"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/matrix"
)

// means holds the averages of the known entries that every strategy starts
// from. A row or column with nothing known takes the global mean.
type means struct {
	observed           matrix.Matrix
	global             float64   // μ
	row, col           []float64 // mᵢ and cⱼ
	rowCount, colCount []float64 // how many entries each knows
}

func newMeans(observed matrix.Matrix) means {
	rows, cols := observed.Rows(), observed.Cols()
	buffer := make([]float64, 2*(rows+cols))
	m := means{
		observed: observed,
		row:      buffer[:rows], rowCount: buffer[rows : 2*rows],
		col: buffer[2*rows:][:cols], colCount: buffer[2*rows+cols:],
	}
	var total, count float64
	for i := range rows {
		var rowTotal, rowCount float64
		for j, x := range observed.Row(i) {
			if !math.IsNaN(x) {
				rowTotal += x
				rowCount++
				m.col[j] += x
				m.colCount[j]++
			}
		}
		m.row[i], m.rowCount[i] = rowTotal, rowCount
		total += rowTotal
		count += rowCount
	}
	m.global = total / count
	divide(m.row, m.rowCount, m.global)
	divide(m.col, m.colCount, m.global)
	return m
}

// Mean returns μ, the mean of the known entries, or NaN if there are none.
func Mean(observed matrix.Matrix) float64 { return newMeans(observed).global }

func divide(totals, counts []float64, whenEmpty float64) {
	for k, count := range counts {
		if count == 0 {
			totals[k] = whenEmpty
		} else {
			totals[k] /= count
		}
	}
}

func fillWith(row []float64, estimate func(j int) float64) {
	for j, x := range row {
		if math.IsNaN(x) {
			row[j] = estimate(j)
		}
	}
}

func (m means) globalTerm() formula.Expr { return formula.Named(`\mu`, m.global) }

func (m means) rowTerm(i int) formula.Expr { return formula.Named(indexed("m", i), m.row[i]) }

func (m means) colTerm(j int) formula.Expr { return formula.Named(indexed("c", j), m.col[j]) }

func (m means) rowMargin() Margin { return Margin{Name: "m_i", Kind: "row-mean", Values: m.row} }

// maxTerms is the longest sum that is written out.
const maxTerms = 200

// explainMean explains an estimate that is the mean, called name, of sources.
func (m means) explainMean(c matrix.Cell, name string, sources []matrix.Cell) Explanation {
	terms := make([]formula.Expr, len(sources))
	for k, source := range sources {
		terms[k] = formula.Number(m.observed.At(source.Row, source.Col))
	}
	total := formula.Equation{Name: "T", Expr: formula.Sum(terms...)}
	if len(terms) > maxTerms {
		total.Expr = formula.Number(total.Expr.Value())
	}
	mean := formula.Quotient(total.Result(), formula.Named("n", float64(len(sources))))

	estimate := estimateOf(c, mean)
	estimate.Name += " = " + name
	return Explanation{
		Reason:      Usual,
		Estimate:    estimate,
		Support:     []formula.Equation{total},
		SupportKind: "total",
		Sources:     sources,
	}
}

// explainGlobal explains an estimate that is μ, by design or as a fallback.
func (m means) explainGlobal(c matrix.Cell, reason Reason) Explanation {
	e := m.explainMean(c, `\mu`, knownCells(m.observed, everywhere))
	e.Reason = reason
	return e
}

// globalStage computes μ, which is line 2 of the pseudocodes that show it.
func (m means) globalStage() Stage {
	sources := knownCells(m.observed, everywhere)
	return Stage{Name: "global", Line: 2, Value: m.global, Matrix: m.observed, Sources: sources}
}
