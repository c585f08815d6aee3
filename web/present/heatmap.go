package present

import (
	"fmt"
	"slices"
	"strings"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/view"
)

const (
	// A grid with more rows or columns than these has no room for numbers.
	mostRowsWithNumbers, mostColsWithNumbers = lab.MaxByHand, 20
	// mostMarks is how many cells of a heat map can be told apart by a mark.
	mostMarks = 2000
)

// fitted turns a grid that is too large for numbers into a picture of its cells.
func (p Presenter) fitted(g view.Grid) view.Grid {
	rows, cols := len(g.Rows), len(g.Columns)
	if rows <= mostRowsWithNumbers && cols <= mostColsWithNumbers {
		return g
	}
	m := &view.HeatMap{
		Rows: rows, Cols: cols, Label: p.With("data.map", i18n.Args{"Label": g.Label, "Rows": rows, "Cols": cols}),
		Picture: heat.Mosaic(rows, cols, func(i, j int) string { return g.Rows[i].Cells[j].Shade }),
	}
	var dots, outlines []string
	for i, row := range g.Rows {
		for j, c := range row.Cells {
			if c.TabStop {
				m.Row, m.Col, m.Selected = i, j, c.Selected
			}
			if slices.Contains(c.Marks, view.Source) && len(outlines) <= mostMarks {
				outlines = append(outlines, fmt.Sprintf("M%d %dh1v1h-1z", j, i))
			} else if len(c.Marks) > 0 && c.Marks[0] != view.Hole && c.Marks[0] != view.Gap && len(dots) <= mostMarks {
				dots = append(dots, fmt.Sprintf("M%d.35 %d.35h.3v.3h-.3z", j, i))
			}
		}
	}
	if len(dots) <= mostMarks {
		m.Dots = strings.Join(dots, "")
	}
	if len(outlines) <= mostMarks {
		m.Outlines = strings.Join(outlines, "")
	}
	g.Legend.Marks = slices.DeleteFunc(g.Legend.Marks, func(mark view.Mark) bool {
		return mark == view.Blank || mark == view.Gap || mark == view.Source && m.Outlines == "" || mark != view.Source && mark != view.Hole && m.Dots == ""
	})
	g.Map, g.Rows, g.Columns = m, nil, nil
	g.Legend.Note = "" // it is about numbers in the cells
	return g
}
