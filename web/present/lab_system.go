package present

import (
	"fmt"
	"math"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/view"
)

// A larger system is abridged to this many equations, and one with more unknowns to its solution.
const equationsOnShow, unknownsOnShow = 6, 4

// system writes out a row's, or a column's, least-squares problem with its numbers.
func (s scene) system(system estimate.System) *view.System {
	rank, decimals := len(system.Solution), s.factorDecimals()
	kind, name, unknown := "row", s.rowName(system.Line), fmt.Sprintf("u_{%d}", system.Line+1)
	if system.OfColumn {
		kind, name, unknown = "column", s.columnName(system.Line), fmt.Sprintf("v_{%d}", system.Line+1)
	}
	args := i18n.Args{"Name": name, "Count": len(system.B), "Penalty": s.twoDigits(system.Penalty)}
	v := &view.System{Title: s.With("system."+kind, args)}
	add := func(id string, formula ...string) {
		v.Lines = append(v.Lines, view.SystemLine{Text: s.With("system."+id, args), Formula: formula})
	}
	column := func(values []float64, decimals int) string {
		return s.pmatrix(matrix.New(len(values), 1, values), decimals)
	}
	solution := unknown + ` \approx ` + column(system.Solution, decimals)

	switch {
	case len(system.B) == 0:
		add("empty")
	case rank > unknownsOnShow:
		add("large", solution)
	default:
		add("equations-"+kind, s.pmatrix(system.A, decimals)+unknown+` \approx `+column(system.B, s.most))
		normal := s.pmatrix(system.Gram, decimals) + unknown + " = " + column(system.RHS, decimals)
		add("normal", normal, `\quad `+solution)
	}
	return v
}

// twoDigits writes a positive number with two significant digits, or as 0 if it is too small to matter.
func (p Presenter) twoDigits(x float64) string {
	return p.Short(x, min(max(1-int(math.Floor(math.Log10(x))), 0), 8))
}

// pmatrix writes a matrix in TeX. A tall one is left with its first rows and its last.
func (p Presenter) pmatrix(m matrix.Matrix, decimals int) string {
	var rows []string
	for i := range m.Rows() {
		isLeftOut := m.Rows() > equationsOnShow && i >= equationsOnShow-2 && i < m.Rows()-1
		if isLeftOut && i > equationsOnShow-2 {
			continue
		}
		cells := make([]string, m.Cols())
		for j, x := range m.Row(i) {
			cells[j] = p.Short(x, decimals)
			if isLeftOut {
				cells[j] = `\cdots`
			}
		}
		rows = append(rows, strings.Join(cells, " & "))
	}
	return `\pmatrix{` + strings.Join(rows, ` \\ `) + `}`
}
