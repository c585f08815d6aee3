package matrixfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// build returns the table that the roles make.
func (s *Sheet) build() (t Table, err error) {
	rows, columns := s.rowsWith(Numbers), s.columnsWith(Numbers)
	if len(rows) == 0 || len(columns) == 0 {
		return t, refusal("no-numbers", nil)
	}
	if !s.Long {
		if err := s.limits.check(len(rows), len(columns)); err != nil {
			return t, err
		}
	}
	t.Matrix, err = s.numbers(rows, columns)
	if err != nil {
		return t, err
	}
	if t.Blank() {
		return t, ErrNothingKnown
	}
	if err := cmp.Or(s.askIfDashIsZero(rows, columns), s.askIfCode(rows, columns, t.Matrix)); err != nil {
		return t, err
	}
	if s.Long {
		return s.pivot(rows, t.Matrix)
	}

	labels, headings := s.columnsWith(Labels), s.headings()
	if headings != nil {
		t.ColLabels, t.Corner = textsAt(headings, columns), joinLabels(textsAt(headings, labels))
	}
	if labels != nil {
		for _, r := range rows {
			t.RowLabels = append(t.RowLabels, joinLabels(textsAt(r.Cells, labels)))
		}
	}
	return t, nil
}

func textsAt(cells []string, columns []int) []string {
	texts := make([]string, len(columns))
	for k, j := range columns {
		if j < len(cells) {
			texts[k] = cells[j]
		}
	}
	return texts
}

// decimalMark returns the mark that most of the telling cells prove. If every mark
// could as well set thousands apart, only the format's custom settles it.
func (s *Sheet) decimalMark(rows []*Row, columns []int) (byte, error) {
	if s.options.DecimalComma != "" {
		return map[Choice]byte{Yes: ',', No: '.'}[s.options.DecimalComma], nil
	}
	var question error
	var seen [withEither + 1]int
	for _, r := range rows {
		for _, j := range columns {
			k := r.kind(j)
			seen[k]++
			if k == withEither && question == nil && (s.decimal == 0 || strings.IndexByte(r.Cells[j], s.decimal) < 0) {
				answers := yesOrNo(DecimalSetting, "comma", "point")
				question = ask("thousands", r.Line, s.Number(j), r.Cells[j], answers...)
			}
		}
	}
	switch points, commas := seen[withPoint], seen[withComma]; {
	case points > commas:
		return '.', nil
	case commas > points:
		return ',', nil
	case points > 0:
		return cmp.Or(s.decimal, '.'), nil
	}
	return cmp.Or(s.decimal, '.'), question
}

func (s *Sheet) numbers(rows []*Row, columns []int) (matrix.Matrix, error) {
	decimal, err := s.decimalMark(rows, columns)
	if err != nil {
		return matrix.Matrix{}, err
	}
	s.remarkThousands(rows, columns, decimal)
	s.remarkPercents(rows, columns)
	known := newMarks(s.options.Known)
	otherMark := map[byte]kind{'.': withComma, ',': withPoint}[decimal]
	m, failures := matrix.Zeros(len(rows), len(columns)), make([]error, len(rows))
	parallel.For(len(rows), func(i int) {
		r, entries := rows[i], m.Row(i)
		for n, j := range columns {
			k, x := r.kind(j), r.value(j)
			if k == withEither && strings.IndexByte(r.Cells[j], decimal) < 0 {
				x, _ = parseDisplayed(r.Cells[j], decimal)
			}
			entries[n] = x
			switch {
			case k == word || math.IsInf(x, 0):
				failures[i] = s.askAboutWord(r, j, i == 0, n == 0)
			case k == otherMark && !known.has(r.Cells[j], k, x):
				asWritten := answer("decimal", Setting{KnownSetting, r.Cells[j]})
				answers := []Answer{asWritten, skipRow(r.Line), skipColumn(s.Number(j))}
				failures[i] = ask("other-mark", r.Line, s.Number(j), r.Cells[j], answers...)
			case math.Abs(x) > MaxMagnitude:
				failures[i] = ask("huge", r.Line, s.Number(j), r.Cells[j], asMissing(r.Cells[j]), skipRow(r.Line))
			default:
				continue
			}
			return
		}
	})
	return m, cmp.Or(failures...)
}

// remarkThousands points out the first cell, if any, in which a mark that could set off decimals was not taken so.
func (s *Sheet) remarkThousands(rows []*Row, columns []int, decimal byte) {
	for _, r := range rows {
		for _, j := range columns {
			if r.kind(j) == withEither && strings.IndexByte(r.Cells[j], decimal) < 0 {
				x, _ := parseDisplayed(r.Cells[j], decimal)
				s.remark("as-thousands", i18n.Args{
					"Line":  r.Line,
					"Text":  excerpt(r.Cells[j]),
					"Value": strconv.FormatFloat(x, 'f', -1, 64),
				})
				return
			}
		}
	}
}

// remarkPercents points out a column in which only some of the numbers have been divided by 100.
func (s *Sheet) remarkPercents(rows []*Row, columns []int) {
	if !s.hasPercents {
		return
	}
	for _, j := range columns {
		isPercent := func(r *Row) bool { return r.kind(j).isNumber() && strings.HasSuffix(r.Cells[j], "%") }
		isOther := func(r *Row) bool { return r.kind(j).isNumber() && !isPercent(r) && r.values[j] != 0 }
		if slices.ContainsFunc(rows, isPercent) && slices.ContainsFunc(rows, isOther) {
			s.remark("percents", i18n.Args{"Column": s.Number(j)})
		}
	}
}

func asMissing(cell string) Answer { return answer("missing", Setting{MissingSetting, cell}) }

// askAboutWord asks what a word among the numbers is. In the first row or column it may be a label.
func (s *Sheet) askAboutWord(r *Row, j int, firstRow, firstColumn bool) error {
	row, column := skipRow(r.Line), skipColumn(s.Number(j))
	if firstRow && len(s.rowsWith(Labels)) == 0 && s.options.Header == "" && s.options.Rows[r.Line] == "" {
		row = answer("header", Setting{HeaderSetting, string(Yes)})
	}
	if firstColumn && j == 0 && s.options.Labels == "" && s.options.Columns[s.Number(j)] == "" {
		column = answer("labels", Setting{LabelsSetting, string(Yes)})
	}
	return ask("not-a-number", r.Line, s.Number(j), r.Cells[j], asMissing(r.Cells[j]), row, column)
}

// askIfDashIsZero hesitates over a dash in a table that has a statistics office's marks for
// its gaps, since those offices write a dash for zero.
func (s *Sheet) askIfDashIsZero(rows []*Row, columns []int) error {
	if !slices.ContainsFunc(rows, func(r *Row) bool { return slices.Contains(r.Cells, "-") }) {
		return nil
	}
	var question error
	officeMarks := false
	missing := newMarks(s.options.Missing)
	for _, r := range rows {
		for _, j := range columns {
			if k := r.kind(j); k != hole && k != cross {
				continue
			}
			cell := r.Cells[j]
			officeMarks = officeMarks || r.kinds[j] == cross || slices.Contains(dots, cell)
			if question == nil && cell == "-" && !missing.has(cell, hole, 0) {
				asZero := answer("is-zero", Setting{KnownSetting, cell})
				question = ask("dash", r.Line, s.Number(j), cell, asZero, asMissing(cell))
			}
		}
	}
	if !officeMarks {
		return nil
	}
	return question
}
