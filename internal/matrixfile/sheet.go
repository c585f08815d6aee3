package matrixfile

import (
	"math"
	"slices"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/parallel"
)

// Sheet is a file cut into cells, and what each of its rows and columns is for.
type Sheet struct {
	Rows []*Row
	// Columns has the roles of those that the table's rows have. A title may reach further.
	Columns []Role
	// Margin counts the empty columns of a workbook to the left of its cells.
	Margin int
	// Long means that each row of numbers has one entry, and its two labels say which.
	Long bool

	// decimal is the mark that is customary in the file's format, or 0 if none is.
	decimal byte
	// bare means that the format has no room for titles or labels.
	bare bool
	// byCommas means that commas separate the cells.
	byCommas bool
	// hasPercents spares most files a search.
	hasPercents bool
	remarks     []*i18n.Error

	options Options
	limits  Limits
}

// Row is a line of a file. A blank one has no cells.
type Row struct {
	Line  int
	Cells []string
	Role  Role

	kinds  []kind
	values []float64
}

// Text returns the cell in column j, from 0, which is empty beyond the row's end.
func (r *Row) Text(j int) string {
	if j >= len(r.Cells) {
		return ""
	}
	return r.Cells[j]
}

// IsHole reports whether the cell in column j is empty, or marks a missing value.
func (r *Row) IsHole(j int) bool { return r.kind(j).isHole() }

// Display returns the cell in column j as it was sent. A workbook's number has no
// decimal mark of its own, and gets that one.
func (r *Row) Display(j int, decimalMark string) string {
	if r.kind(j) == plain {
		return strings.Replace(r.Cells[j], ".", decimalMark, 1)
	}
	return r.Text(j)
}

func (r *Row) kind(j int) kind {
	if j >= len(r.kinds) {
		return blank
	}
	return r.kinds[j]
}

func (r *Row) isEmpty() bool { return r.firstFilled() < 0 }

func (r *Row) firstFilled() int {
	return slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })
}

// insertBlank puts an empty cell at j.
func (r *Row) insertBlank(j int) {
	r.Cells = slices.Insert(r.Cells, j, "")
	r.kinds = slices.Insert(r.kinds, j, blank)
	r.values = slices.Insert(r.values, j, math.NaN())
}

// tally counts some cells by kind.
type tally struct{ words, numbers, crosses, holes int }

func (t *tally) add(k kind) {
	switch {
	case k.isNumber():
		t.numbers++
	case k == word:
		t.words++
	case k == cross:
		t.crosses++
	default:
		t.holes++
	}
}

// wordy reports whether the cells look like names. An X alone is one.
func (t tally) wordy() bool {
	return t.words > t.numbers || t == tally{crosses: 1}
}

func (r *Row) tally(columns []int) (t tally) {
	for _, j := range columns {
		t.add(r.kind(j))
	}
	return t
}

// table decides the roles, and returns what they make of the sheet.
func (s *Sheet) table() (Table, error) {
	s.classify()
	for _, r := range s.Rows {
		if role, chosen := s.options.Rows[r.Line]; chosen {
			r.Role = role
		}
	}
	if err := s.findTable(); err != nil {
		return Table{}, err
	}
	if err := s.checkRoleNumbers(); err != nil {
		return Table{}, err
	}
	err := s.findRoles()
	for _, r := range s.tableRows() {
		r.decide(Numbers)
	}
	for j := range s.Columns {
		s.decideColumn(j, Numbers)
	}
	if err != nil {
		return Table{}, err
	}
	t, err := s.build()
	t.Remarks = s.remarks
	return t, err
}

// checkRoleNumbers refuses a role for a row or a column that the file does not reach.
func (s *Sheet) checkRoleNumbers() error {
	for line := range s.options.Rows {
		if last := s.Rows[len(s.Rows)-1].Line; line > last {
			return refusal("no-such-row", i18n.Args{"Line": last})
		}
	}
	widest := slices.MaxFunc(s.Rows, func(a, b *Row) int { return len(a.Cells) - len(b.Cells) })
	for number := range s.options.Columns {
		if last := s.Number(len(widest.Cells) - 1); number > last {
			return refusal("no-such-column", i18n.Args{"Column": last})
		}
	}
	return nil
}

func (s *Sheet) classify() {
	missing, known := newMarks(s.options.Missing), newMarks(s.options.Known)
	parallel.For(len(s.Rows), func(i int) {
		r := s.Rows[i]
		if r.kinds == nil {
			r.kinds, r.values = make([]kind, len(r.Cells)), make([]float64, len(r.Cells))
		}
		for j, cell := range r.Cells {
			k, x := r.kinds[j], r.values[j]
			if k == unread {
				k, x = classify(cell)
			}
			if k == word && s.bare { // elsewhere, 1/2 may be a date
				k, x = classifyFraction(cell)
			}
			if missing.has(cell, k, x) {
				k, x = hole, math.NaN()
			} else if k == hole && known.has(cell, k, x) && slices.Contains(dashes, cell) {
				k, x = plain, 0
			}
			r.kinds[j], r.values[j] = k, x
		}
	})
}

// decide gives a row a role, unless the options or an earlier step did.
func (r *Row) decide(role Role) {
	if r.Role == "" {
		r.Role = role
	}
}

func (s *Sheet) decideColumn(j int, role Role) {
	if s.Columns[j] == "" {
		s.Columns[j] = role
	}
}

// leaveOut takes an undecided row out of the table, and says so.
func (s *Sheet) leaveOut(r *Row) {
	if r.Role == "" && !r.isEmpty() {
		s.remark("skipped", i18n.Args{"Line": r.Line, "Text": excerpt(r.Cells[r.firstFilled()])})
	}
	r.decide(LeftOut)
}

func (s *Sheet) remark(id string, args i18n.Args) {
	const most = 30
	if len(s.remarks) < most {
		s.remarks = append(s.remarks, refusal(id, args))
	} else if len(s.remarks) == most {
		s.remarks = append(s.remarks, refusal("more-remarks", nil))
	}
}

// Number returns the number that column j has in the file, from 1.
func (s *Sheet) Number(j int) int { return s.Margin + j + 1 }

// rowsWith returns the rows that have one of some roles.
func (s *Sheet) rowsWith(roles ...Role) []*Row {
	return slices.DeleteFunc(slices.Clone(s.Rows), func(r *Row) bool { return !slices.Contains(roles, r.Role) })
}

func (s *Sheet) tableRows() []*Row { return s.rowsWith("", Numbers, Labels) }

// columnsWith returns the indexes of the columns that have one of some roles.
func (s *Sheet) columnsWith(roles ...Role) (columns []int) {
	for j, role := range s.Columns {
		if slices.Contains(roles, role) {
			columns = append(columns, j)
		}
	}
	return columns
}

// Sheet lays a table out as cells, with its numbers as format writes them.
func (t Table) Sheet(format func(float64) string) *Sheet {
	s := &Sheet{Columns: slices.Repeat([]Role{Numbers}, t.Cols())}
	if t.RowLabels != nil {
		s.Columns, s.Margin = slices.Insert(s.Columns, 0, Labels), -1
	}
	line := 1
	if t.ColLabels != nil {
		line = 0
	}
	for words, numbers := range t.lines() {
		r := &Row{Line: line, Role: Numbers, Cells: slices.Clone(words), kinds: slices.Repeat([]kind{word}, len(words))}
		if numbers == nil {
			r.Role = Labels
		}
		for _, x := range numbers {
			if math.IsNaN(x) {
				r.Cells, r.kinds = append(r.Cells, ""), append(r.kinds, blank)
			} else {
				r.Cells, r.kinds = append(r.Cells, format(x)), append(r.kinds, plain)
			}
		}
		s.Rows = append(s.Rows, r)
		line++
	}
	return s
}
