package estimate

import "matrizoculta/internal/matrix"

// columnMean estimates x̂ᵢⱼ = cⱼ, the mean of column j's known entries.
type columnMean struct{ means }

func fitColumnMean(observed matrix.Matrix) Model { return &columnMean{newMeans(observed)} }

func (m *columnMean) fillRow(_ int, row []float64) {
	fillWith(row, func(j int) float64 { return m.col[j] })
}

func (m *columnMean) Margins() Margins {
	return Margins{Cols: Margin{Name: "c_j", Kind: "column-mean", Values: m.col}}
}

func (m *columnMean) Explain(c matrix.Cell) Explanation {
	var e Explanation
	if m.colCount[c.Col] == 0 {
		e = m.explainGlobal(c, EmptyColumn)
	} else {
		e = m.explainMean(c, indexed("c", c.Col), knownCells(m.observed, inColumn(c.Col)))
	}
	e.Margins.Cols = m.Margins().Cols.using(c.Col)
	return e
}

// Replay takes two stages for each column: its mean, then its holes.
func (m *columnMean) Replay() Replay {
	return Replay{Last: 2 * m.observed.Cols(), Stage: func(number int) Stage {
		if number == 0 {
			return startStage(m.observed)
		}
		j := (number - 1) / 2
		s := lineMeanStage("column", number, m.col[j], knownCells(m.observed, inColumn(j)))
		s.Matrix = m.observed.Clone()
		for i := range s.Matrix.Rows() {
			m.fillRow(i, s.Matrix.Row(i)[:number/2])
		}
		s.Margins.Cols = m.Margins().Cols.upTo(j)
		return s
	}}
}
