package present

import (
	"math"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/view"
)

// factorsWithNumbers is the highest rank whose factors have room for numbers beside the grid.
const factorsWithNumbers = 3

// factorDecimals gives a factor about three digits. Its size is the square root of the data's.
func (p painter) factorDecimals() int {
	size := math.Sqrt(max(math.Abs(p.values.Low), math.Abs(p.values.High), 1e-24))
	return max(2-int(math.Floor(math.Log10(size)+0.01)), 0)
}

func (p painter) factorText(x float64) string { return p.Fixed(x, p.factorDecimals()) }

// addFactors draws U beside the grid and Vᵀ below it, so that each entry lies where its row of
// the one and its column of the other meet. Those of the selected cell, if any, stand out.
func (p painter) addFactors(g *view.Grid, f lowrank.Factors, selected *matrix.Cell) {
	lowU, highU := f.U.Range()
	lowV, highV := f.V.Range()
	scale := heat.Errors(max(-lowU, highU, -lowV, highV))
	g.RowMargin = &view.Margin{Symbol: "U", Words: p.T("margin.row-factor"), Layers: f.Rank()}
	g.ColMargin = &view.Margin{Symbol: "V^T", Words: p.T("margin.column-factor"), Layers: f.Rank()}
	g.Legend.Factors = &view.Ramp{
		Name:  p.T("legend.factors"),
		Class: "ramp-e",
		Low:   p.factorText(scale.Low),
		High:  p.factorText(scale.High),
	}
	if g.Map != nil {
		g.Map.U, g.Map.V = scale.Image(f.U), scale.Image(f.V.Transposed())
		return
	}

	notes := func(vector []float64, inUse bool) (notes []view.Note) {
		for _, x := range vector {
			notes = append(notes, view.Note{
				Text:   p.factorText(x),
				Shade:  scale.Shade(x).Class(),
				InUse:  inUse,
				Unseen: f.Rank() > factorsWithNumbers,
			})
		}
		return notes
	}
	for i := range g.Rows {
		g.Rows[i].Notes = notes(f.U.Row(i), selected != nil && selected.Row == i)
	}
	for j := range g.Columns {
		g.Columns[j].Notes = notes(f.V.Row(j), selected != nil && selected.Col == j)
	}
}

func (s scene) factorsPanel() *view.Factors {
	f := *s.stage.Margins.Factors
	panel := &view.Factors{
		Player: new(s.player()),
		Text:   s.With("factors.text", i18n.Args{"Count": f.Rank()}),
		Map:    s.factorMap(f, s.factorModel().Factors),
	}
	if c := s.state.Cell; c != nil {
		panel.Text = s.With("factors.product", i18n.Args{"Row": s.rowName(c.Row), "Col": s.columnName(c.Col)})
		panel.Working = s.written(s.stage.Working(*c))
	}
	return panel
}
