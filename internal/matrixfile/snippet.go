package matrixfile

import (
	"fmt"
	"strings"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
)

const numPyCase = `import numpy as np

gabarito = %s
mascara = %s
observada = np.where(mascara == 1, gabarito, np.nan)
`

// NumPy returns Python code that defines a case under the course's names.
func NumPy(truth, observed matrix.Matrix) string {
	array := func(dtype string, entry func(i, j int) string) string {
		return "np.array([\n    [" + layOut(truth, ", ", "],\n    [", entry) + "],\n], dtype=np." + dtype + ")"
	}
	values := array("float64", func(i, j int) string {
		return strings.Replace(number.Exact(truth.At(i, j)), "NaN", "np.nan", 1)
	})
	mask := array("int64", func(i, j int) string {
		if observed.Known(i, j) {
			return "1"
		}
		return "0"
	})
	return fmt.Sprintf(numPyCase, values, mask)
}

// LaTeX returns a displayed equation that gives a name to a matrix of m's shape.
// It uses array, as amsmath's matrices stop at ten columns.
func LaTeX(name string, m matrix.Matrix, entry func(i, j int) string) string {
	inMathMode := strings.NewReplacer(",", "{,}", "−", "-")
	rows := layOut(m, " & ", " \\\\\n  ", func(i, j int) string { return inMathMode.Replace(entry(i, j)) })
	alignment := strings.Repeat("r", m.Cols())
	return fmt.Sprintf("\\[ %s = \\left[\\begin{array}{%s}\n  %s\n\\end{array}\\right] \\]\n", name, alignment, rows)
}

func layOut(m matrix.Matrix, betweenCells, betweenRows string, entry func(i, j int) string) string {
	rows := make([]string, m.Rows())
	cells := make([]string, m.Cols())
	for i := range rows {
		for j := range cells {
			cells[j] = entry(i, j)
		}
		rows[i] = strings.Join(cells, betweenCells)
	}
	return strings.Join(rows, betweenRows)
}
