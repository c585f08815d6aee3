package present

import (
	"fmt"
	"strings"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/view"
)

// mostMarks is how many cells of a heat map can be told apart by a mark.
const mostMarks = 2000

// heatMap draws the grid as a picture with a pixel for each cell.
func (g grid) heatMap() view.Grid {
	rows, cols := g.specimen.Truth.Rows(), g.specimen.Truth.Cols()
	pixels := make([]heat.Shade, rows*cols)
	var dotted, outlined []matrix.Cell
	var marks view.Marks
	for k := range pixels {
		c := matrix.Cell{Row: k / cols, Col: k % cols}
		e := g.entryAt(c)
		pixels[k] = e.shade
		marks |= e.marks
		if e.marks&view.Source != 0 {
			outlined = append(outlined, c)
		} else if e.marks&^(view.Hole|view.Gap) != 0 {
			dotted = append(dotted, c)
		}
	}
	m := &view.HeatMap{
		Label:    g.paint.With("data.map", i18n.Args{"Label": g.label, "Rows": rows, "Cols": cols}),
		Picture:  heat.Image(pixels, cols),
		Rows:     rows,
		Cols:     cols,
		Dots:     markPath(dotted, "M%d.35 %d.35h.3v.3h-.3z"),
		Outlines: markPath(outlined, "M%d %dh1v1h-1z"),
	}

	visible := view.Hole
	if m.Dots != "" {
		visible |= view.Edited | view.Estimate | view.Guess | view.Median | view.Uncovered
	}
	if m.Outlines != "" {
		visible |= view.Source
	}
	return view.Grid{ID: "grid", Label: g.label, Map: m, Legend: view.Legend{Ramp: g.ramp, Marks: marks & visible}}
}

// markPath returns an SVG path with a shape, whose format takes x and y, at each
// of cells. It is empty if they are too many to tell apart.
func markPath(cells []matrix.Cell, shape string) string {
	if len(cells) > mostMarks {
		return ""
	}
	var path strings.Builder
	for _, c := range cells {
		fmt.Fprintf(&path, shape, c.Col, c.Row)
	}
	return path.String()
}
