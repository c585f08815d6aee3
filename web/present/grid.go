package present

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/heat"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// painter writes and colours the cells of one case.
type painter struct {
	Presenter
	values, errors heat.Scale
	// decimals is how many an estimate gets, and the most that an entry does.
	decimals, most int
}

// newPainter takes its value scale from visible, which must be the observed
// matrix wherever the truth is withheld. Numbers get as many decimals as the data
// has; if it has no end of them, enough for three digits of its range.
func (p Presenter) newPainter(visible matrix.Matrix) painter {
	low, high := visible.Range()
	paint := painter{Presenter: p, values: heat.Values(low, high), decimals: 1, most: address.MaxDecimals}
	for _, x := range visible.Entries() {
		for math.Abs(number.Round(x, paint.decimals)-x) > 1e-12*math.Abs(x) {
			if paint.decimals++; paint.decimals > address.MaxDecimals {
				paint.decimals = min(max(2-int(math.Floor(math.Log10(cmp.Or(high-low, 1)))), 0), 12)
				paint.most = paint.decimals
				return paint
			}
		}
	}
	return paint
}

// withErrors sets the error scale to fit every one of differences, so that
// their colours can be compared. Rounding noise stays white.
func (p painter) withErrors(differences ...matrix.Matrix) painter {
	limit := math.Pow10(-p.decimals)
	for _, m := range differences {
		low, high := m.Range()
		limit = max(limit, -low, high)
	}
	p.errors = heat.Errors(limit)
	return p
}

// misses returns estimate − truth in the case's holes, and NaN elsewhere.
func misses(c lab.Case, completed matrix.Matrix) matrix.Matrix {
	return matrix.Generate(completed.Rows(), completed.Cols(), func(i, j int) float64 {
		if c.Observed.Known(i, j) {
			return math.NaN()
		}
		return completed.At(i, j) - c.Truth.At(i, j)
	})
}

func (p painter) exact(x float64) string { return p.Short(x, p.most) }

func (p painter) value(x float64, marks ...view.Mark) view.Cell {
	if math.IsNaN(x) {
		return p.backdrop(x)
	}
	return view.Cell{Text: p.exact(x), Shade: p.values.Class(x), Marks: marks}
}

// backdrop is an entry with no colour: a known one in a grid of errors or, for
// NaN, one that was missing from a visitor's table.
func (p painter) backdrop(x float64) view.Cell {
	cell := view.Cell{Text: p.exact(x), Shade: "backdrop"}
	if math.IsNaN(x) {
		cell.Marks = []view.Mark{view.Gap}
	}
	return cell
}

func hole() view.Cell { return view.Cell{Text: "?", Marks: []view.Mark{view.Hole}} }

func (p painter) estimate(x float64) view.Cell {
	if math.IsNaN(x) {
		return hole()
	}
	return view.Cell{Text: p.Fixed(x, p.decimals), Shade: p.values.Class(x), Marks: []view.Mark{view.Estimate}}
}

func (p painter) difference(x float64, marks ...view.Mark) view.Cell {
	if math.IsNaN(x) {
		return hole()
	}
	return view.Cell{Text: p.Signed(x, p.decimals), Shade: p.errors.Class(x), Marks: marks}
}

func (p painter) valueRamp() view.Ramp {
	return view.Ramp{Name: p.T("legend.value"), Class: "ramp-v", Low: p.exact(p.values.Low), High: p.exact(p.values.High)}
}

func (p painter) errorRamp(name string) view.Ramp {
	return view.Ramp{Name: p.T(name), Class: "ramp-e", Low: p.Signed(p.errors.Low, p.decimals), High: p.Signed(p.errors.High, p.decimals)}
}

// grid lays out a specimen. Its legend has ramp and the marks that its cells bear.
func (p painter) grid(s lab.Specimen, label string, ramp view.Ramp, paint func(matrix.Cell) view.Cell) view.Grid {
	words := p.wordsFor(s.Identity)
	g := view.Grid{ID: "grid", Label: label, Columns: headings(words.cols, s.Truth.Cols())}
	g.Width = max(utf8.RuneCountInString(p.Fixed(p.values.Low-1, p.decimals)), len(p.Fixed(p.values.High, p.decimals)))
	g.Legend.Ramp = ramp
	for i, heading := range headings(words.rows, s.Truth.Rows()) {
		cells := make([]view.Cell, len(g.Columns))
		for j := range cells {
			cells[j] = paint(matrix.Cell{Row: i, Col: j})
			for _, mark := range cells[j].Marks {
				if !slices.Contains(g.Legend.Marks, mark) {
					g.Legend.Marks = append(g.Legend.Marks, mark)
				}
			}
		}
		g.Rows = append(g.Rows, view.Row{Heading: heading, Cells: cells})
	}
	slices.Sort(g.Legend.Marks)
	return g
}

// askingGrid draws an observed matrix, with what ask returns in each of targets.
func (p Presenter) askingGrid(s lab.Specimen, label string, observed matrix.Matrix, targets []matrix.Cell, ask func(matrix.Cell) view.Cell) view.Grid {
	paint, asked := p.newPainter(observed), matrix.Zeros(observed.Rows(), observed.Cols()).Hide(targets...)
	return paint.grid(s, label, paint.valueRamp(), func(c matrix.Cell) view.Cell {
		if !asked.Known(c.Row, c.Col) {
			return ask(c)
		}
		return paint.value(observed.At(c.Row, c.Col))
	})
}

// observedGrid draws a matrix with a question mark in each of targets.
func (p Presenter) observedGrid(s lab.Specimen, label string, observed matrix.Matrix, targets []matrix.Cell) view.Grid {
	return p.fitted(p.askingGrid(s, label, observed, targets, func(matrix.Cell) view.Cell { return hole() }))
}

func headings(names []string, count int) []view.Heading {
	all := make([]view.Heading, count)
	for k := range all {
		all[k].Number = k + 1
	}
	for k, name := range names {
		all[k].Name = name
	}
	return all
}

func (p painter) addMargins(g *view.Grid, m estimate.Margins) {
	note := func(margin estimate.Margin, k int) view.Note {
		if k >= len(margin.Values) || math.IsNaN(margin.Values[k]) {
			return view.Note{}
		}
		return view.Note{Text: p.Fixed(margin.Values[k], 2), InUse: slices.Contains(margin.Used, k)}
	}
	name := func(margin estimate.Margin) *view.Margin {
		if margin.Name == "" {
			return nil
		}
		return &view.Margin{Symbol: margin.Name, Words: p.T("margin." + margin.Kind)}
	}
	g.RowMargin, g.ColMargin = name(m.Rows), name(m.Cols)
	for i := range g.Rows {
		g.Rows[i].Note = note(m.Rows, i)
	}
	for j := range g.Columns {
		g.Columns[j].Note = note(m.Cols, j)
	}
}
