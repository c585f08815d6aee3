package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"matrizoculta/internal/matrix"
)

// Grid is a matrix drawn as a heat map with numbers.
type Grid struct {
	ID, Label string
	Columns   []Heading
	Rows      []Row
	// RowMargin and ColMargin name any notes beside the rows and below the columns.
	RowMargin, ColMargin *Margin
	// Cursor is set if cells can be selected.
	Cursor *Cursor
	// Subject differs between two grids whose estimates are to be seen filling in anew.
	Subject string
	// Width is how many characters to leave room for, so that the figures keep
	// their size from one strategy to the next.
	Width int
	// Roomy cells are large enough for a thumb or for two numbers.
	Roomy  bool
	Legend Legend
	// Map stands in for the cells when there are too many for numbers.
	Map *HeatMap
}

// Cursor is the cell of a grid at which the arrow keys start.
type Cursor struct {
	Cell     matrix.Cell
	Selected bool
	// Href selects any cell once its name is added at the end. Sets is as in a [Link].
	Href, Sets string
	// HolesOnly makes it pass over the known entries of a table.
	HolesOnly bool
}

// cursorAt returns the grid's cursor if it is at that cell.
func (g Grid) cursorAt(row, col int) *Cursor {
	if g.Cursor == nil || g.Cursor.Cell != (matrix.Cell{Row: row, Col: col}) {
		return nil
	}
	return g.Cursor
}

// HeatMap is a grid as a picture, with a unit of its paths for each cell.
type HeatMap struct {
	Label, Picture string
	Rows, Cols     int
	// Dots mark the cells that were hidden, and Outlines the sources.
	Dots, Outlines string
	// U and V are pictures of the factors, if they are on show.
	U, V string
}

// Margin names the notes beside the rows or below the columns, in TeX and in words.
type Margin struct {
	Symbol, Words string
	// Layers is how many notes each row or column has, if they are a factor's. Otherwise it has one.
	Layers int
}

func (m *Margin) width() int { return max(m.Layers, 1) }

// Heading heads a row or a column.
type Heading struct {
	Number int
	Name   string
	Notes  []Note
}

// Row is a row of a grid.
type Row struct {
	Heading
	Cells []Cell
}

// Note is a number in a grid's margin.
type Note struct {
	Text string
	// Shade is the CSS class of a factor's colour. Unseen leaves its text to screen readers.
	Shade  string
	Unseen bool
	InUse  bool
}

func (n Note) class() string {
	class := "note"
	if n.Shade != "" {
		class += " factor " + n.Shade
	}
	if n.InUse {
		class += " in-use"
	}
	return class
}

// Cell is an entry of a grid.
type Cell struct {
	Text string
	// Truth is written under Text.
	Truth string
	// Shade is the CSS class of its colour.
	Shade string
	Marks Marks
	Input *Input
}

// Input is a cell to type in.
type Input struct {
	Name, Value, Label string
	// Complaint says why Value is no guess.
	Complaint string
	Focus     bool
}

// length is the class that tells the stylesheet how many characters the box holds.
func (in Input) length() string { return fmt.Sprint("w", max(utf8.RuneCountInString(in.Value), 1)) }

// Legend explains a grid's colours and marks.
type Legend struct {
	Ramp Ramp
	// Factors is their scale, if they are on show.
	Factors *Ramp
	Marks   Marks
	Note    string
}

// Ramp is a colour scale in a legend.
type Ramp struct{ Name, Class, Low, High string }

func (c Cell) class() string {
	if c.Marks == 0 {
		return c.Shade
	}
	return c.Shade + " " + strings.Join(c.Marks.names(), " ")
}

// key is the id of a mark's entry in the legend, which describes it to screen readers.
func (g Grid) key(mark string) string { return g.ID + "-" + mark }

func (g Grid) keys(c Cell) string {
	keys := c.Marks.names()
	for k, mark := range keys {
		keys[k] = g.key(mark)
	}
	return strings.Join(keys, " ")
}

// A roomy grid with more rows or columns than these scrolls within a box.
const screenfulRows, screenfulCols = 14, 18

func (g Grid) vast() bool {
	return g.Roomy && (len(g.Rows) > screenfulRows || len(g.Columns) > screenfulCols)
}

// shape returns the classes from which the stylesheet sizes cells and figures.
func (g Grid) shape() string {
	if g.Map != nil {
		return "grid map"
	}
	shape := fmt.Sprintf("grid r%d c%d w%d", len(g.Rows), len(g.Columns), min(g.longest(), 40))
	if g.longestName() > 0 {
		shape += fmt.Sprintf(" named n%d", min(g.longestName(), 40))
	}
	if g.RowMargin != nil && g.RowMargin.Layers > 0 {
		shape += fmt.Sprint(" factored k", g.RowMargin.Layers)
	} else if g.RowMargin != nil || g.ColMargin != nil {
		shape += " noted"
	}
	if g.Roomy {
		shape += " roomy"
	}
	if g.vast() {
		shape += " vast"
	}
	return shape
}

// longest returns how many characters a cell must have room for.
func (g Grid) longest() int {
	longest := g.Width
	for _, row := range g.Rows {
		for _, c := range row.Cells {
			longest = max(longest, utf8.RuneCountInString(c.Text), utf8.RuneCountInString(c.Truth))
		}
	}
	return longest
}

func (g Grid) longestName() (letters int) {
	for _, row := range g.Rows {
		letters = max(letters, utf8.RuneCountInString(row.Name))
	}
	return letters
}

// columns returns the part of the grid from one column up to another.
func (g Grid) columns(from, to int) Grid {
	g.Columns = g.Columns[from:to]
	g.Rows = slices.Clone(g.Rows)
	for i := range g.Rows {
		g.Rows[i].Cells = g.Rows[i].Cells[from:to]
	}
	return g
}

// OnPaper cuts a grid into as few blocks of columns, of about the same width, as fit a page each.
func (g Grid) OnPaper() []Grid {
	// In millimetres, as the stylesheet has them: A4 less its margins, a figure of 7 points, and a cell to write in.
	const page, figure, air, narrowest = 172.0, 1.48, 2.05, 7.5
	headings := 6.5
	if g.longestName() > 0 {
		headings = 20.5
	}
	g.Width = g.longest()
	total := len(g.Columns)
	fit := max(int((page-headings)/max(figure*float64(g.Width)+air, narrowest)), 1)
	count := (total + fit - 1) / fit
	blocks := make([]Grid, count)
	for k := range blocks {
		blocks[k] = g.columns(k*total/count, (k+1)*total/count)
		blocks[k].ID = fmt.Sprint(g.ID, "-", k+1)
	}
	return blocks
}
