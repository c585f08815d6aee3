package matrixfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// sheet is a file cut into cells, before it is known what they mean.
type sheet struct {
	records []record
	// decimal is the mark that is customary in its format, or 0 if none is.
	decimal byte
	// bare means that its format has no room for titles or labels.
	bare bool
	// margin counts the empty columns of a workbook to the left of its cells.
	margin int
	// columns has the number in the file of each column that is left, once they are squared.
	columns []int
	remarks []*i18n.Error
}

// record is a line's cells.
type record struct {
	line  int
	cells []string
}

func newRecord(line int, cells []string) record {
	for k, cell := range cells {
		cells[k] = strings.TrimSpace(cell)
	}
	return record{line, cells}
}

func filled(cell string) bool { return cell != "" }

func (r record) empty() bool { return !slices.ContainsFunc(r.cells, filled) }

func (s *sheet) remark(id string, args i18n.Args) { s.remarks = append(s.remarks, refusal(id, args)) }

func (s *sheet) table(limits Limits, options Options) (t Table, err error) {
	if !s.bare {
		s.dropSurroundings()
	}
	if len(s.records) == 0 {
		return t, refusal("empty", nil)
	}
	if err := s.square(options); err != nil {
		return t, err
	}
	if !s.bare {
		if err := s.takeLabels(&t, options); err != nil {
			return t, err
		}
	}
	if len(s.records) == 0 || len(s.records[0].cells) == 0 {
		return t, refusal("no-numbers", nil)
	}
	if len(s.records[0].cells) == 1 && t.RowLabels == nil && !s.bare {
		s.restoreBlankLines(1, limits.Side) // in one column, each is a hole
	}
	if err := limits.check(len(s.records), len(s.records[0].cells)); err != nil {
		return t, err
	}
	if t.Matrix, err = s.numbers(options); err != nil {
		return t, err
	}
	if t.Blank() {
		return t, ErrNothingKnown
	}
	t.Remarks = s.remarks
	return t, nil
}

// width is the length that most records have, the longer in a tie of a first against a second.
func (s *sheet) width() int {
	counts, best := map[int]int{}, 0
	for _, r := range s.records {
		n := len(r.cells)
		if counts[n]++; counts[n] > counts[best] || counts[n] == counts[best] && best == 1 {
			best = n
		}
	}
	return best
}

// square checks that the records are equally long.
func (s *sheet) square(options Options) error {
	if first := &s.records[0]; len(s.records) > 1 && len(first.cells) == len(s.records[1].cells)-1 && !s.bare &&
		(isText(first.cells[0]) || counts(first.cells, 0) && s.records[1].cells[0] == "0" || options.Header == Yes) {
		first.cells = append([]string{""}, first.cells...) // R and pandas print no corner
	}
	width := s.width()
	for j := range width {
		s.columns = append(s.columns, s.margin+j+1)
	}
	for k, r := range s.records {
		switch {
		case r.empty():
			s.records[k].cells = make([]string, width)
		case len(r.cells) < width || slices.ContainsFunc(r.cells[width:], filled):
			return refusal("ragged", i18n.Args{"Line": r.line, "Count": len(r.cells), "Width": width})
		default:
			s.records[k].cells = r.cells[:width]
		}
	}
	return nil
}

// restoreBlankLines puts empty cells where a line was skipped, until there are more than most records.
func (s *sheet) restoreBlankLines(width, most int) {
	var all []record
	for k, r := range s.records {
		for line := s.records[max(k-1, 0)].line + 1; line < r.line && len(all) <= most; line++ {
			all = append(all, record{line, make([]string, width)})
		}
		all = append(all, r)
	}
	s.records = all
}

// decimalMark returns the mark that the first telling cell proves. If every mark
// could as well set thousands apart, only the format's custom settles it.
func (s *sheet) decimalMark(options Options) (byte, error) {
	if options.DecimalComma != "" {
		return map[Choice]byte{Yes: ',', No: '.'}[options.DecimalComma], nil
	}
	var doubt *i18n.Error
	for _, r := range s.records {
		for _, cell := range r.cells {
			mark, ambiguous := markOf(cell)
			if mark != 0 {
				return mark, nil
			}
			if ambiguous && doubt == nil && (s.decimal == 0 || strings.IndexByte(cell, s.decimal) < 0) {
				doubt = refusal("thousands", i18n.Args{"Line": r.line, "Text": cell})
			}
		}
	}
	if doubt != nil {
		return 0, doubt
	}
	return cmp.Or(s.decimal, '.'), nil
}

func (s *sheet) numbers(options Options) (matrix.Matrix, error) {
	decimal, err := s.decimalMark(options)
	if err != nil {
		return matrix.Matrix{}, err
	}
	rows, cols := len(s.records), len(s.records[0].cells)
	m, failures := matrix.Zeros(rows, cols), make([]error, rows)
	parallel.For(rows, func(i int) {
		for j, cell := range s.records[i].cells {
			x, ok := parseCell(cell, decimal)
			if m.Row(i)[j] = x; !ok || math.Abs(x) > MaxMagnitude {
				failures[i] = refusal(whyNot(cell, ok), i18n.Args{"Line": s.records[i].line, "Column": s.columns[j], "Text": excerpt(cell)})
				return
			}
		}
	})
	return m, cmp.Or(failures...)
}

func whyNot(cell string, numeric bool) string {
	switch mark, _ := markOf(cell); {
	case numeric:
		return "huge"
	case mark != 0:
		return "other-mark"
	default:
		return "not-a-number"
	}
}

func excerpt(text string) string { return i18n.Quote(text, 40) }
