package matrixfile

import (
	"math"
	"slices"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
)

// findLong decides whether each line has one entry, and if so gives the roles.
func (s *Sheet) findLong(rows []*Row, columns []int) error {
	if s.options.Long == No || s.options.Long == "" && (s.bare || len(columns) < 3) {
		return nil
	}
	if len(columns) < 3 {
		return ask("too-few-columns", 0, 0, "", answer("matrix", Setting{LongSetting, string(No)}))
	}
	hasHeader := rows[0].kind(columns[2]) == word
	lines := rows
	if hasHeader {
		lines = rows[1:]
	}
	if s.options.Long == "" {
		if !looksLong(rows[0], lines, columns) {
			return nil
		}
		return ask("long", 0, 0, "", yesOrNo(LongSetting, "long", "matrix")...)
	}

	s.Long = true
	s.applyFlags(rows[0], columns[0])
	if hasHeader {
		rows[0].decide(Labels)
	}
	for _, r := range s.tableRows() {
		if r.isEmpty() {
			r.Role = LeftOut
		}
	}
	kept := s.longColumns(columns)
	for _, j := range s.columnsWith("", Numbers, Labels) {
		switch k := slices.Index(kept, j); {
		case k == 2:
			s.Columns[j] = Numbers
		case k >= 0:
			s.Columns[j] = Labels
		case slices.Contains(columns, j):
			s.leaveOutColumn(j, rows[0].Text(j), nil)
		default:
			s.Columns[j] = LeftOut
		}
	}
	return nil
}

// longColumns returns those of the row, the column and the value: the first three,
// unless another is said to have the numbers.
func (s *Sheet) longColumns(columns []int) []int {
	value := max(slices.IndexFunc(columns, func(j int) bool { return s.Columns[j] == Numbers }), 2)
	return []int{columns[0], columns[1], columns[value]}
}

// looksLong reports whether the first two columns may say which entry the third is: each
// repeats itself, while the pairs hardly do. Any further column must not be one of entries.
func looksLong(first *Row, lines []*Row, columns []int) bool {
	row, col, value := columns[0], columns[1], columns[2]
	isKey := func(r *Row, j int) bool {
		return r.kind(j) == word || r.kind(j) == cross || r.kind(j) == plain && isCount(r.values[j])
	}
	if len(lines) < 3 || slices.ContainsFunc(lines, func(r *Row) bool { return !isKey(r, row) || !isKey(r, col) }) {
		return false
	}
	values := tallyColumn(lines, value)
	hasNoNumbers := func(j int) bool { return tallyColumn(lines, j).numbers == 0 }
	further := slices.DeleteFunc(slices.Clone(columns[3:]), hasNoNumbers)
	isTimestamp := func(x float64) bool { return isCount(x) && x >= 1e8 }
	if slices.ContainsFunc(further, func(j int) bool { return !all(numbersIn(lines, j), isTimestamp) }) {
		return false
	}
	timed := len(further) == 1 && !slices.ContainsFunc(numbersIn(lines, value), func(x float64) bool { return x > 100 })
	hasHeader := first != lines[0]
	if values.numbers <= values.words || hasHeader && areSiblings(first.Text(col), first.Text(value)) {
		return false
	}
	named := hasHeader && (namesCode(first.Text(col)) || namesRows(first.Text(col))) &&
		(namesCode(first.Text(row)) || namesRows(first.Text(row)))
	byWords := lines[0].kind(row) == word || lines[0].kind(col) == word

	pairs := map[[2]string]bool{}
	for _, r := range lines {
		pairs[[2]string{r.Text(row), r.Text(col)}] = true
	}
	anyKind := func(kind) bool { return true }
	rowsRepeat, colsRepeat := distinct(lines, row, anyKind) < len(pairs), distinct(lines, col, anyKind) < len(pairs)
	switch {
	case 10*len(pairs) < 8*len(lines):
		return false
	case timed && !byWords, named && rowsRepeat:
		return true
	}
	return rowsRepeat && colsRepeat && (byWords || hasHeader || len(lines) > 4 && values.holes == 0)
}

// pivot makes the matrix of a long table, with rows and columns in order of first appearance.
func (s *Sheet) pivot(lines []*Row, values matrix.Matrix) (t Table, err error) {
	keys := s.columnsWith(Labels)
	rows, cols := map[string]int{}, map[string]int{}
	place := func(index map[string]int, labels *[]string, label string) int {
		if _, seen := index[label]; !seen {
			index[label] = len(index)
			*labels = append(*labels, label)
		}
		return index[label]
	}
	cells := make([]matrix.Cell, len(lines))
	for k, r := range lines {
		if r.Text(keys[0]) == "" || r.Text(keys[1]) == "" {
			return t, ask("no-place", r.Line, 0, "", skipRow(r.Line))
		}
		cells[k] = matrix.Cell{
			Row: place(rows, &t.RowLabels, r.Text(keys[0])),
			Col: place(cols, &t.ColLabels, r.Text(keys[1])),
		}
	}
	if err := s.limits.check(len(rows), len(cols)); err != nil {
		return t, refusal("long-too-many", i18n.Args{"Rows": len(rows), "Cols": len(cols), "Entries": s.limits.Entries})
	}

	t.Matrix = matrix.New(len(rows), len(cols), slices.Repeat([]float64{math.NaN()}, len(rows)*len(cols)))
	for k, c := range cells {
		x := values.At(k, 0)
		if math.IsNaN(x) {
			continue
		}
		if t.Known(c.Row, c.Col) && t.At(c.Row, c.Col) != x {
			earlier := lines[slices.Index(cells, c)].Line
			q := ask("twice", lines[k].Line, 0, "",
				answer("keep-later", RoleSetting(RowSetting, earlier, LeftOut)),
				answer("keep-earlier", RoleSetting(RowSetting, lines[k].Line, LeftOut)))
			q.Cause.Args["Other"] = earlier
			return t, q
		}
		t.Set(c, x)
	}
	if headings := s.headings(); headings != nil {
		t.Corner = headings[keys[0]]
	}
	return t, nil
}
