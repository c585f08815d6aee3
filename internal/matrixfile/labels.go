package matrixfile

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"matrizoculta/internal/i18n"
)

// content is what a column has below the header.
type content int

const (
	entries content = iota
	names
	identifiers
	// doubtful numbers may as well be entries as identifiers.
	doubtful
)

// body is a table below its header, from which each column is judged.
type body struct {
	rows    []*Row
	columns []int
	// headings is nil if there is no header. It and tallies are by the sheet's columns.
	headings []string
	tallies  []tally
	// usual is the size of an entry in most columns.
	usual float64
}

func (s *Sheet) body(columns []int) body {
	b := body{
		rows:     slices.DeleteFunc(s.rowsWith("", Numbers), (*Row).isEmpty),
		columns:  columns,
		headings: s.headings(),
		tallies:  make([]tally, len(s.Columns)),
	}
	sizes := make([]float64, len(s.Columns))
	for _, r := range b.rows {
		for _, j := range columns {
			b.tallies[j].add(r.kind(j))
			if sizes[j] == 0 && r.kind(j).isNumber() {
				sizes[j] = math.Abs(r.values[j])
			}
		}
	}
	sizes = slices.DeleteFunc(sizes, func(size float64) bool { return size == 0 })
	slices.Sort(sizes)
	if len(sizes) > 0 {
		b.usual = sizes[(len(sizes)-1)/2]
	}
	return b
}

func (b body) heading(j int) string {
	if j >= len(b.headings) {
		return ""
	}
	return b.headings[j]
}

// findLabels gives the role of labels to one of the columns that have no entries, and leaves out the others.
func (s *Sheet) findLabels(columns []int) (question error) {
	b := s.body(columns)
	chosen := len(s.columnsWith(Labels)) > 0
	var candidates, leading []int // the leading ones stand before the first column of entries
	for k, j := range columns {
		if s.Columns[j] != "" {
			continue
		}
		switch b.content(j, chosen || len(candidates) > 0) {
		case names, identifiers:
			if len(candidates) == k {
				leading = append(leading, j)
			}
			candidates = append(candidates, j)
		case entries:
			if b.tallies[j].numbers == 0 && b.headings != nil {
				s.remark("empty-column", i18n.Args{"Column": s.Number(j), "Text": excerpt(b.heading(j))})
			}
		case doubtful:
			question = cmp.Or(question, s.askIfIdentifiers(b, j))
		}
	}
	if len(candidates) > 0 && !chosen && s.options.Labels != No {
		labels := candidates[0]
		leading = slices.DeleteFunc(leading, func(j int) bool { return !b.makesGoodLabels(j) })
		if len(leading) > 0 {
			labels = slices.MaxFunc(leading, b.compareLabels)
		}
		s.Columns[labels] = Labels
	}
	for _, j := range candidates {
		if s.Columns[j] == "" {
			s.leaveOutColumn(j, b.heading(j), b.rows)
		}
	}
	return question
}

func (s *Sheet) leaveOutColumn(j int, heading string, rows []*Row) {
	s.Columns[j] = LeftOut
	if len(rows) > 0 {
		heading = cmp.Or(heading, rows[0].Text(j))
	}
	s.remark("skipped-column", i18n.Args{"Column": s.Number(j), "Text": excerpt(heading)})
}

var timeOrEmail = regexp.MustCompile(`\d:\d\d:\d\d|@`)

// makesGoodLabels prefers a name to a number, and to the time and the address with which a form's export begins.
func (b body) makesGoodLabels(j int) bool {
	return b.tallies[j].wordy() && !namesCode(b.heading(j)) && !timeOrEmail.MatchString(b.rows[0].Text(j))
}

// compareLabels prefers a column whose heading says what the rows are, and then the one that tells more of them apart.
func (b body) compareLabels(i, j int) int {
	merit := func(j int) int {
		merit := distinct(b.rows, j, func(k kind) bool { return k != blank })
		if namesRows(b.heading(j)) {
			merit += len(b.rows)
		}
		return merit
	}
	return merit(i) - merit(j)
}

// content judges column j. Labelled means that the rows have labels without it.
func (b body) content(j int, labelled bool) content {
	cells, first := b.tallies[j], j == b.columns[0]
	switch {
	case len(b.columns) == 1:
		return entries
	case first && b.headings != nil && b.heading(j) == "": // an empty corner
		return names
	case cells.numbers == 0 && cells.wordy() && (first || len(b.rows) > 1 && cells.words > 0):
		return names
	case cells.words > 0 && namesCode(b.heading(j)):
		return identifiers
	case cells.words > 0 && first && distinct(b.rows, j, func(k kind) bool { return k == word }) > cells.numbers:
		return names
	case cells.words > 0 || cells.numbers == 0: // a word among numbers gets its own question
		return entries
	}
	return b.numbersContent(j, first, labelled)
}

// numbersContent tells identifiers from entries by their heading and by their pattern.
func (b body) numbersContent(j int, first, labelled bool) content {
	heading := b.heading(j)
	if namesGroup(heading) {
		return doubtful
	}
	if !namesCode(heading) && slices.ContainsFunc(b.rows, func(r *Row) bool { return r.kind(j) > plain }) {
		return entries
	}
	numbers := numbersIn(b.rows, j)
	known := slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	whole, low := all(known, isCount), slices.Min(known)
	counted := len(numbers) > 1 && (counts(numbers, 0) || counts(numbers, 1))
	inOrder := whole && len(known) == len(numbers) && isMonotonic(numbers)
	others := func() []int { return slices.DeleteFunc(slices.Clone(b.columns), func(k int) bool { return k == j }) }

	switch {
	case namesCode(heading) && whole && (first || counted || low >= 1000):
		return identifiers
	case namesCode(heading):
		return doubtful
	case namesRows(heading) && (counted || areYears(known) || first && inOrder):
		return identifiers
	case namesRows(heading) && whole:
		return doubtful
	case first && inOrder && len(numbers) > 2 && areYears(numbers) && !mostlyYears(b.rows, others()):
		if b.headings != nil && counts(numbers, numbers[0]) {
			return identifiers
		}
		return doubtful
	case first && counted && len(numbers) > 2 && b.headings != nil && !labelled &&
		!areSiblings(heading, b.heading(j+1)):
		return doubtful
	case whole && b.looksLikeCodes(j, known):
		return doubtful
	}
	return entries
}

// looksLikeCodes reports whether whole numbers start with zeros, or are far larger than
// the table's entries and either all alike, or all different and about equally long.
func (b body) looksLikeCodes(j int, numbers []float64) bool {
	zeroPadded := func(r *Row) bool { return len(r.Text(j)) > 2 && strings.HasPrefix(r.Text(j), "0") }
	if slices.ContainsFunc(b.rows, zeroPadded) {
		return true
	}
	low, high := slices.Min(numbers), slices.Max(numbers)
	if len(numbers) < 2 || low < max(1000, 100*b.usual) || namesMeasure(b.heading(j)) {
		return false
	}
	return high < 1.01*low || high < 20*low && distinct(b.rows, j, kind.isNumber) == len(numbers)
}

func (s *Sheet) askIfIdentifiers(b body, j int) error {
	number := s.Number(j)
	answers := []Answer{skipColumn(number), answer("column-of-data", RoleSetting(ColumnSetting, number, Numbers))}
	if j == b.columns[0] {
		answers = yesOrNo(LabelsSetting, "labels", "column-of-data")
	}
	return ask("identifiers", 0, number, cmp.Or(b.heading(j), b.rows[0].Text(j)), answers...)
}

// headings joins the rows of the header, in which one that has another below it covers the empty cells to its right.
func (s *Sheet) headings() []string {
	header := s.rowsWith(Labels)
	if len(header) == 0 {
		return nil
	}
	headings := make([]string, len(s.Columns))
	covering := make([]string, len(header))
	for j := range headings {
		for k, r := range header {
			if r.Text(j) != "" || k == len(header)-1 || j <= 1 {
				covering[k] = r.Text(j)
			}
		}
		headings[j] = joinLabels(covering)
	}
	return headings
}

func joinLabels(parts []string) string {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
	return strings.Join(slices.Compact(parts), " · ")
}
