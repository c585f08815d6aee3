package estimate

import "matrizoculta/internal/matrix"

// rowMean estimates x̂ᵢⱼ = mᵢ, the mean of row i's known entries.
type rowMean struct{ means }

func fitRowMean(observed matrix.Matrix) Model { return &rowMean{newMeans(observed)} }

func (r *rowMean) fillRow(i int, row []float64) {
	fillWith(row, func(int) float64 { return r.row[i] })
}

func (r *rowMean) Margins() Margins { return Margins{Rows: r.rowMargin()} }

func (r *rowMean) Explain(c matrix.Cell) Explanation {
	var e Explanation
	if r.rowCount[c.Row] == 0 {
		e = r.explainGlobal(c, EmptyRow)
	} else {
		e = r.explainMean(c, indexed("m", c.Row), knownCells(r.observed, inRow(c.Row)))
	}
	e.Margins.Rows = r.rowMargin().using(c.Row)
	return e
}

// Replay takes two stages for each row: its mean, then its holes.
func (r *rowMean) Replay() Replay {
	return Replay{Last: 2 * r.observed.Rows(), Stage: func(number int) Stage {
		if number == 0 {
			return startStage(r.observed)
		}
		i := (number - 1) / 2
		s := lineMeanStage("row", number, r.row[i], knownCells(r.observed, inRow(i)))
		s.Matrix = fillRows(r, r.observed, number/2)
		s.Margins.Rows = r.rowMargin().upTo(i)
		return s
	}}
}

// lineMeanStage describes a stage of the row mean or of the column mean, whose
// pseudocodes match line for line.
func lineMeanStage(line string, number int, mean float64, sources []matrix.Cell) Stage {
	s := Stage{Ordinal: (number + 1) / 2, Value: mean}
	switch {
	case number%2 == 0:
		s.Name, s.Line = line+"-fill", 6
	case len(sources) == 0:
		s.Name, s.Line = line+"-empty", 4
	default:
		s.Name, s.Line, s.Sources = line+"-mean", 3, sources
	}
	return s
}
