package present

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// A grid with more rows or columns than these has no room for numbers.
const mostRowsWithNumbers, mostColsWithNumbers = lab.MaxByHand, 20

// grid is a matrix before it is drawn, as a table or as a heat map.
type grid struct {
	paint    painter
	specimen lab.Specimen
	label    string
	ramp     view.Ramp
	entryAt  func(matrix.Cell) entry
	// note is for the legend, and is about the numbers in the cells.
	note string
}

// fitted draws the grid with numbers if there is room for them.
func (g grid) fitted() view.Grid {
	if g.specimen.Truth.Rows() > mostRowsWithNumbers || g.specimen.Truth.Cols() > mostColsWithNumbers {
		return g.heatMap()
	}
	return g.table()
}

// table draws the grid with numbers. Its legend has the marks that its cells bear.
func (g grid) table() view.Grid {
	p, truth := g.paint, g.specimen.Truth
	words := p.wordsFor(g.specimen.Identity)
	lowest, highest := p.Fixed(p.values.Low-1, p.decimals), p.Fixed(p.values.High, p.decimals)
	table := view.Grid{
		ID:      "grid",
		Label:   g.label,
		Columns: headings(words.cols, truth.Cols()),
		Width:   max(utf8.RuneCountInString(lowest), len(highest)),
		Legend:  view.Legend{Ramp: g.ramp, Note: g.note},
	}
	for i, heading := range headings(words.rows, truth.Rows()) {
		cells := make([]view.Cell, truth.Cols())
		for j := range cells {
			cells[j] = p.write(g.entryAt(matrix.Cell{Row: i, Col: j}))
			table.Legend.Marks |= cells[j].Marks
		}
		table.Rows = append(table.Rows, view.Row{Heading: heading, Cells: cells})
	}
	return table
}

// observedGrid is an observed matrix, with asked in each of targets.
func (p Presenter) observedGrid(s lab.Specimen, observed matrix.Matrix, targets []matrix.Cell, asked entry) grid {
	paint, others := p.newPainter(observed), matrix.Zeros(observed.Rows(), observed.Cols()).Hide(targets...)
	entryAt := func(c matrix.Cell) entry {
		if !others.Known(c.Row, c.Col) {
			return asked
		}
		return paint.value(observed.At(c.Row, c.Col))
	}
	return grid{paint: paint, specimen: s, label: p.matrixName(s.Identity), ramp: paint.valueRamp(), entryAt: entryAt}
}

// markedGrid has each guess above its truth, coloured by its error. Something in the case must be known.
func (p Presenter) markedGrid(s lab.Specimen, c lab.Case, guesses map[matrix.Cell]float64, mark view.Marks) grid {
	completed, _, _ := c.Guess(guesses)
	// The scale spans the data too, so that small slips look small.
	low, high := c.Truth.Range()
	paint := p.newPainter(c.Truth).withErrors(misses(c, completed), matrix.FromRows([]float64{(high - low) / 2}))
	entryAt := func(at matrix.Cell) entry {
		truth, guess := c.Truth.At(at.Row, at.Col), completed.At(at.Row, at.Col)
		if c.Observed.Known(at.Row, at.Col) || math.IsNaN(truth) {
			return backdrop(truth)
		}
		if _, guessed := guesses[at]; !guessed {
			return paint.revealed(guess, truth, view.Blank)
		}
		if mark == view.Median { // one number to a cell, to be read from afar
			return paint.revealed(guess, truth, mark)
		}
		return paint.guess(guess, truth, mark)
	}
	note := "legend.truth-below"
	if mark == view.Median {
		note = "legend.truth-coloured"
	}
	return grid{
		paint:    paint,
		specimen: s,
		label:    p.T("challenge.marked"),
		ramp:     paint.errorRamp("legend.error"),
		entryAt:  entryAt,
		note:     p.T(note),
	}
}

// roomy gives a grid's cells room for a thumb or for two numbers.
func roomy(g view.Grid) view.Grid {
	g.Roomy = true
	return g
}

// cursor lets a grid's cells be selected, which leads to an address with the cell added and changes other parameters.
func cursor(at matrix.Cell, selected bool, to address.Address, changes ...string) *view.Cursor {
	return &view.Cursor{
		Cell:     at,
		Selected: selected,
		Href:     to.EndingIn(address.CellParam),
		Sets:     strings.Join(append(changes, address.CellParam), " "),
	}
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

// addMargins writes what a strategy keeps for each row and column. Selected is nil if no cell is.
func (p painter) addMargins(g *view.Grid, m estimate.Margins, selected *matrix.Cell) {
	if m.Factors != nil {
		p.addFactors(g, *m.Factors, selected)
		return
	}
	note := func(margin estimate.Margin, k int) []view.Note {
		if k >= len(margin.Values) || math.IsNaN(margin.Values[k]) {
			return []view.Note{{}}
		}
		return []view.Note{{Text: p.Fixed(margin.Values[k], 2), InUse: slices.Contains(margin.Used, k)}}
	}
	name := func(margin estimate.Margin) *view.Margin {
		if margin.Name == "" {
			return nil
		}
		return &view.Margin{Symbol: margin.Name, Words: p.T("margin." + margin.Kind)}
	}
	g.RowMargin, g.ColMargin = name(m.Rows), name(m.Cols)
	for i := range g.Rows {
		g.Rows[i].Notes = note(m.Rows, i)
	}
	for j := range g.Columns {
		g.Columns[j].Notes = note(m.Cols, j)
	}
}
