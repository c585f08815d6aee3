package matrixfile

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// findRoles says which of the table's rows and columns are labels, and leaves out those that are neither.
func (s *Sheet) findRoles() error {
	rows := slices.DeleteFunc(s.tableRows(), (*Row).isEmpty)
	columns := s.filledColumns(rows)
	if len(rows) == 0 || len(columns) == 0 {
		return ErrNothingKnown
	}
	if err := s.findLong(rows, columns); err != nil || s.Long {
		return err
	}
	if s.bare {
		s.applyFlags(rows[0], columns[0])
		return nil
	}
	if err := refuseAbridged(rows, columns); err != nil {
		return err
	}
	s.applyFlags(rows[0], columns[0])
	if err := s.findHeader(rows, columns); err != nil {
		return err
	}
	if err := s.leaveOutSummaries(rows); err != nil {
		return err
	}
	if err := s.findLabels(columns); err != nil {
		return err
	}
	s.leaveOutMargins(columns)
	return cmp.Or(s.askIfTitle(rows[0]), s.askIfUnnamedSummary())
}

// filledColumns returns those that are not left out, but for the empty ones at either side.
func (s *Sheet) filledColumns(rows []*Row) []int {
	isEmpty := func(j int) bool {
		return !slices.ContainsFunc(rows, func(r *Row) bool { return r.Text(j) != "" })
	}
	columns := s.columnsWith("", Numbers, Labels)
	for len(columns) > 0 && isEmpty(columns[0]) {
		columns = columns[1:]
	}
	for len(columns) > 0 && isEmpty(columns[len(columns)-1]) {
		columns = columns[:len(columns)-1]
	}
	return columns
}

func (s *Sheet) applyFlags(firstRow *Row, firstColumn int) {
	roles := map[Choice]Role{Yes: Labels, No: Numbers}
	if _, chosen := s.options.Rows[firstRow.Line]; !chosen && s.options.Header != "" {
		firstRow.Role = roles[s.options.Header]
	}
	s.decideColumn(firstColumn, roles[s.options.Labels])
}

// findHeader decides on the first row, and on any below it that go on with the header.
func (s *Sheet) findHeader(rows []*Row, columns []int) error {
	first := rows[0]
	if first.Role == "" {
		isHeader, err := s.isHeader(rows, columns)
		if err != nil || !isHeader {
			return err
		}
		first.Role = Labels
	}
	if first.Role != Labels {
		return nil
	}
	corner, across := columns[0], columns[1:]
	last := 0
	for ; last+2 < len(rows) && continuesHeader(rows[last], rows[last+1], corner, across); last++ {
		rows[last+1].decide(Labels)
	}
	for k, r := range rows[last+1:] {
		cells := r.tally(across)
		areUnits := k == 0 && len(rows) > last+2 && r.Text(corner) == "" && cells.numbers == 0 &&
			(cells.words > 0 || r.Text(corner+1) == "-") // a dash stands for no unit
		if areUnits || len(across) > 0 && slices.Equal(r.Cells, first.Cells) {
			s.leaveOut(r)
		}
	}
	return nil
}

// isHeader judges the first row by its words, and if it has none by the pattern of its numbers.
func (s *Sheet) isHeader(rows []*Row, columns []int) (bool, error) {
	first, below := rows[0], rows[1:]
	corner, across := columns[0], columns[1:]
	named := first.kind(corner) == word || first.kind(corner) == cross
	labelled := s.Columns[corner] == Labels || s.Columns[corner] == "" && tallyColumn(below, corner).wordy()
	numbers, down := first.numbersAt(across), numbersIn(below, corner)
	numeric := slices.DeleteFunc(slices.Clone(columns), func(j int) bool { return !first.kind(j).isNumber() })

	var v verdict
	switch {
	case len(across) == 0:
		return named && len(below) > 0, nil
	case first.kind(corner) == blank && (labelled || counts(numbers, 0) && counts(down, 0)):
		return true, nil
	case first.kind(corner) == blank && isIndex(numbers, below, across) &&
		distinct(below, corner, isPlain) == len(below):
		v = unsure
	case named && len(below) > 1 && hasSpans(first, across) && continuesHeader(first, below[0], corner, across):
		return true, nil
	case named && !labelled && len(across) > 2 && counts(numbers, 1) && counts(down, 1):
		s.decideColumn(corner, Labels)
		return true, nil
	case len(numeric) > 0 && hasOnlyTextColumnsBeside(rows, across):
		v = headerOfNumbers(rows, numeric, labelled, first.Text(corner))
	case first.tally(across).words > 0 || first.tally(across).wordy():
		v = headerOfWords(rows, corner, across)
	case len(below) > 0 && named:
		v = headerOfNumbers(rows, across, labelled, first.Text(corner))
	case len(below) > 0:
		v = headerOfNumbers(rows, columns, false, "")
	}
	if v == unsure {
		return false, ask("header-or-data", first.Line, 0, "", yesOrNo(HeaderSetting, "header", "row-of-data")...)
	}
	return v == yes, nil
}

// hasOnlyTextColumnsBeside reports whether the first row has words, each with a column of words below it.
// They then say nothing of whether it is a header.
func hasOnlyTextColumnsBeside(rows []*Row, across []int) bool {
	worded := slices.DeleteFunc(slices.Clone(across), func(j int) bool { return rows[0].kind(j) != word })
	notWordy := func(j int) bool { return !tallyColumn(rows[1:], j).wordy() }
	return len(worded) > 0 && !slices.ContainsFunc(worded, notWordy)
}

type verdict int

const (
	no verdict = iota
	yes
	unsure
)

// headerOfWords tells headings from a row of data that has a word for its gaps, or a second label.
func headerOfWords(rows []*Row, corner int, across []int) verdict {
	first, below := rows[0], rows[1:]
	cells := first.tally(across)
	years := slices.DeleteFunc(first.numbersAt(across), math.IsNaN)
	words := map[string]bool{}
	for _, j := range across {
		if first.kind(j) == word {
			words[first.Text(j)] = true
		}
	}
	oneWord := len(words) == 1 && cells.crosses == 0 && (len(across) > 1 || words[first.Text(corner)])
	isHeading := first.Text(corner) == "" || namesRows(first.Text(corner)) || namesCode(first.Text(corner))
	switch {
	case first.kind(corner).isNumber():
		return no
	case len(years) > 1 && areYears(years) && isMonotonic(years) && !mostlyYears(below, across):
		return yes
	case cells.numbers == 0 && !oneWord, isHeading && cells.wordy() && first.Text(corner) != "":
		return yes
	case len(below) == 0:
		return no
	default:
		return unsure
	}
}

// headerOfNumbers knows years, and hesitates over a count and over any numbers beside a heading such as Name.
func headerOfNumbers(rows []*Row, columns []int, labelled bool, corner string) verdict {
	numbers := rows[0].numbersAt(columns)
	years := areYears(numbers) && isMonotonic(numbers) && !mostlyYears(rows[1:], columns)
	numbered := labelled && len(numbers) > 2 && (counts(numbers, 0) || counts(numbers, 1))
	isHeading := namesRows(corner) || namesCode(corner)
	switch {
	case years && len(numbers) > 2 && counts(numbers, numbers[0]):
		return yes
	case isHeading && (years || !labelled && all(numbers, isCount)):
		return yes
	case years || numbered || isHeading && rows[0].tally(columns).numbers > 0:
		return unsure
	case len(numbers) > 2 && counts(numbers, 0) && mostlyDecimals(rows[1:], columns):
		return unsure
	default:
		return no
	}
}

// isIndex reports whether the numbers beside an empty corner may be pandas' names for the columns below them.
func isIndex(numbers []float64, below []*Row, across []int) bool {
	return len(numbers) > 1 && len(below) > 1 && all(numbers, isCount) && isMonotonic(numbers) &&
		(counts(numbers, 0) || len(numbers) > 2 && mostlyDecimals(below, across))
}

// hasSpans reports whether some of a row's headings cover several columns, as merged cells do.
func hasSpans(r *Row, across []int) bool {
	return slices.ContainsFunc(across[min(1, len(across)):], func(j int) bool {
		return r.Text(j) == "" || r.Text(j) == r.Text(j-1)
	})
}

// continuesHeader reports whether a row divides the headings of the one above it.
func continuesHeader(above, r *Row, corner int, across []int) bool {
	cells := r.tally(across)
	if r.kind(corner) == word && r.Text(corner) == above.Text(corner) {
		return cells.words > 0 || hasSpans(above, across) && above.tally(across).words > 0
	}
	if r.Text(corner) != "" { // a row of data may have one word for all its gaps
		return hasSpans(above, across) && cells.words == len(across) && r.Text(across[0]) != r.Text(across[1])
	}
	return hasSpans(above, across) && (cells.wordy() || areYears(r.numbersAt(across)))
}

// leaveOutMargins takes a labelled table's empty rows, and the empty columns at its sides.
// In a table with no labels they are all holes, and stay.
func (s *Sheet) leaveOutMargins(filled []int) {
	emptyRows := slices.DeleteFunc(s.rowsWith(""), func(r *Row) bool { return !r.isEmpty() })
	emptyColumns := slices.DeleteFunc(s.columnsWith(""), func(j int) bool {
		return j >= filled[0] && j <= filled[len(filled)-1]
	})
	hasRowLabels := len(s.columnsWith(Labels)) > 0
	if len(s.Columns) == 1 || len(filled) == 1 && !hasRowLabels { // where each empty row is a hole
		emptyRows = nil
	}
	if !hasRowLabels && len(s.rowsWith(Labels)) == 0 {
		if len(emptyRows)+len(emptyColumns) > 0 {
			s.remark("empty-lines", nil)
		}
		return
	}
	for _, r := range emptyRows {
		r.Role = LeftOut
	}
	for _, j := range emptyColumns {
		s.Columns[j] = LeftOut
	}
}

// askIfTitle hesitates over a lone word that may be a title or a row of holes:
// one right above labelled rows with no header, or among them below an empty row.
func (s *Sheet) askIfTitle(first *Row) error {
	if len(s.columnsWith(Labels)) == 0 {
		return nil
	}
	for k, r := range s.Rows[:len(s.Rows)-1] {
		onTop := s.Rows[k+1] == first && first.Role != Labels
		within := r.Role == "" && k > 0 && s.Rows[k-1].isEmpty()
		if !onTop && !within {
			continue
		}
		_, chosen := s.options.Rows[r.Line]
		if !chosen && r.kind(0) == word && len(r.Cells) == len(s.Columns) && strings.Join(r.Cells[1:], "") == "" {
			keep := answer("row-of-holes", RoleSetting(RowSetting, r.Line, Numbers))
			return ask("title-or-row", r.Line, 0, r.Text(0), skipRow(r.Line), keep)
		}
	}
	return nil
}
