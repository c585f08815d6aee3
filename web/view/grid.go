package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Grid is a matrix drawn as a heat map with numbers.
type Grid struct {
	ID, Label string
	Columns   []Heading
	Rows      []Row
	// RowMargin and ColMargin name any notes beside the rows and below the columns.
	RowMargin, ColMargin *Margin
	// Select is the address that selects a cell once the cell's name is added.
	// Without it, cells cannot be selected.
	Select string
	// Width is how many characters to leave room for, so that the figures keep
	// their size from one strategy to the next.
	Width int
	// Roomy cells are large enough for a thumb or for two numbers.
	Roomy  bool
	Legend Legend
	// Map stands in for the cells when there are too many for numbers.
	Map *HeatMap

	wholeShape string // set in a corner
}

// HeatMap is a grid as a picture, with a unit of its paths for each cell.
type HeatMap struct {
	Label, Picture string
	Rows, Cols     int
	// Dots mark the cells that were hidden, and Outlines the sources.
	Dots, Outlines string
	// Row and Col, from 0, are where the arrow keys start.
	Row, Col int
	Selected bool
}

// Margin is the name of a line of notes, in TeX and in words.
type Margin struct{ Symbol, Words string }

// Heading heads a row or a column.
type Heading struct {
	Number int
	Name   string
	Note   Note
}

// Row is a row of a grid.
type Row struct {
	Heading
	Cells []Cell
}

// Note is a number in a grid's margin.
type Note struct {
	Text  string
	InUse bool
}

// Mark is a way in which a cell stands out. It is both a CSS class and a key
// of the legend.
type Mark string

// The marks that a cell can bear.
const (
	Hole      Mark = "hole"
	Estimate  Mark = "estimate"
	Gap       Mark = "gap"
	Guess     Mark = "guess"
	Median    Mark = "median"
	Blank     Mark = "blank"
	Uncovered Mark = "uncovered"
	Source    Mark = "source"
	Edited    Mark = "edited"
)

// Cell is an entry of a grid.
type Cell struct {
	Text string
	// Truth is written under Text.
	Truth string
	// Shade is the CSS class of its colour.
	Shade             string
	Marks             []Mark
	Selected, TabStop bool
	Input             *Input
}

// Input is a cell to type in.
type Input struct {
	Name, Value, Label string
	Invalid, Focus     bool
}

// Legend explains a grid's colours and marks.
type Legend struct {
	Ramp  Ramp
	Marks []Mark
	Note  string
}

// Ramp is a colour scale in a legend.
type Ramp struct{ Name, Class, Low, High string }

func (c Cell) class() string {
	if len(c.Marks) == 0 {
		return c.Shade
	}
	classes := []string{c.Shade}
	for _, mark := range c.Marks {
		classes = append(classes, string(mark))
	}
	return strings.Join(classes, " ")
}

// key is the id of a mark's entry in the legend, which describes it to screen readers.
func (g Grid) key(m Mark) string { return g.ID + "-" + string(m) }

func (g Grid) keys(c Cell) string {
	keys := make([]string, len(c.Marks))
	for k, mark := range c.Marks {
		keys[k] = g.key(mark)
	}
	return strings.Join(keys, " ")
}

// A roomy grid with more rows or columns than these scrolls within a box.
const screenfulRows, screenfulCols = 14, 18

func (g Grid) vast() bool {
	return g.Roomy && (len(g.Rows) > screenfulRows || len(g.Columns) > screenfulCols)
}

// corner returns the part of a vast grid that starts in sight, with cells of the same size.
func (g Grid) corner() Grid {
	const rows, cols = 12, 16
	g.wholeShape = g.shape()
	g.Columns = g.Columns[:min(len(g.Columns), cols)]
	g.Rows = slices.Clone(g.Rows[:min(len(g.Rows), rows)])
	for i := range g.Rows {
		g.Rows[i].Cells = g.Rows[i].Cells[:len(g.Columns)]
	}
	return g
}

// shape returns the classes from which the stylesheet sizes cells and figures.
func (g Grid) shape() string {
	if g.Map != nil {
		return "grid map"
	}
	if g.wholeShape != "" {
		return g.wholeShape
	}
	longest := g.Width
	for _, row := range g.Rows {
		for _, c := range row.Cells {
			longest = max(longest, utf8.RuneCountInString(c.Text), utf8.RuneCountInString(c.Truth))
		}
	}
	shape := fmt.Sprintf("grid r%d c%d w%d", len(g.Rows), len(g.Columns), min(longest, 20))
	if g.Rows[0].Name != "" {
		shape += " named"
	}
	if g.Roomy {
		shape += " roomy"
	}
	if g.vast() {
		shape += " vast"
	}
	return shape
}
