package address

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
)

// InputPrefix starts the name of the parameter that holds what was typed in a cell.
const InputPrefix = "c-"

// CellName writes a cell as ROW-COLUMN, counting from 1.
func CellName(c matrix.Cell) string { return strconv.Itoa(c.Row+1) + "-" + strconv.Itoa(c.Col+1) }

// InputName is the name of the parameter, and of the input, for a cell.
func InputName(c matrix.Cell) string { return InputPrefix + CellName(c) }

func parseCell(name, text string, within matrix.Matrix) (matrix.Cell, error) {
	return parseCellOf(name, text, within.Rows(), within.Cols())
}

func parseCellOf(name, text string, rows, cols int) (matrix.Cell, error) {
	rowText, colText, _ := strings.Cut(text, "-")
	row, _ := strconv.Atoi(rowText) // a failure gives a number outside any matrix
	col, _ := strconv.Atoi(colText)
	c := matrix.Cell{Row: row - 1, Col: col - 1}
	// In a parameter's name, a second spelling would make two parameters for one cell.
	isSecondSpelling := strings.HasSuffix(name, text) && text != CellName(c)
	if row >= 1 && row <= rows && col >= 1 && col <= cols && !isSecondSpelling {
		return c, nil
	}
	size := i18n.Args{"Rows": rows, "Cols": cols}
	return matrix.Cell{}, &Error{Name: name, Value: text, Want: "want.cell", Args: size}
}

func readingOrder(a, b matrix.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

func optionalCell(name string, field **matrix.Cell, within *matrix.Matrix) param {
	return single(name, func(text string) error {
		c, err := parseCell(name, text, *within)
		*field = &c
		return err
	}, func() string { return CellName(**field) }).when(*field != nil)
}

func cellList(name string, field *[]matrix.Cell, within *matrix.Matrix) param {
	return single(name, func(text string) error {
		cells := map[matrix.Cell]bool{}
		for item := range strings.SplitSeq(text, ",") {
			c, err := parseCell(name, item, *within)
			if err != nil {
				return err
			}
			cells[c] = true
		}
		*field = slices.SortedFunc(maps.Keys(cells), readingOrder)
		return nil
	}, func() string {
		names := make([]string, len(*field))
		for k, c := range *field {
			names[k] = CellName(c)
		}
		return strings.Join(names, ",")
	})
}

// Typed is what a visitor typed in cells, exactly as typed.
type Typed map[matrix.Cell]string

// MaxTyped is the most characters that a cell takes.
const MaxTyped = 24

// ParseTyped reads the c-ROW-COLUMN parameters of a query or form.
func ParseTyped(q Query, within matrix.Matrix) (Typed, error) {
	return parseFamily(q, InputPrefix, within)
}

func parseFamily(q Query, prefix string, within matrix.Matrix) (Typed, error) {
	typed := Typed{}
	for _, name := range slices.Sorted(maps.Keys(q)) {
		position, ok := strings.CutPrefix(name, prefix)
		if !ok {
			continue
		}
		c, err := parseCell(name, position, within)
		if err != nil {
			return nil, err
		}
		if len([]rune(q[name])) > MaxTyped {
			return nil, &Error{Name: name, Value: q[name], Want: "want.short", Args: i18n.Args{"Limit": MaxTyped}}
		}
		typed[c] = q[name]
	}
	return typed, nil
}

func (t Typed) fields() []Field {
	var fields []Field
	for _, c := range slices.SortedFunc(maps.Keys(t), readingOrder) {
		fields = append(fields, Field{InputName(c), t[c]})
	}
	return fields
}
