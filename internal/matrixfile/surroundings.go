package matrixfile

import (
	"regexp"
	"slices"
	"strings"
)

// findTable leaves out the comments, titles and notes around the table, and checks that its rows are equally long.
func (s *Sheet) findTable() error {
	if !slices.ContainsFunc(s.Rows, func(r *Row) bool { return !r.isEmpty() }) {
		if slices.ContainsFunc(s.Rows, func(r *Row) bool { return r.Cells != nil }) {
			return ErrNothingKnown
		}
		return refusal("empty", nil)
	}
	if err := s.refuseRearranged(); err != nil {
		return err
	}
	if !s.bare {
		s.leaveOutComments()
	}
	width := s.width()
	if width == 0 { // only blank lines are left
		return refusal("no-numbers", nil)
	}
	s.Columns = make([]Role, width)
	for j := range s.Columns {
		s.Columns[j] = s.options.Columns[s.Number(j)]
	}
	if err := s.askIfOneColumn(); err != nil {
		return err
	}
	if !s.bare {
		s.leaveOutTitles(width)
		s.leaveOutNotes(width)
	}
	s.leaveOutBlankLines(width)
	return s.square(width)
}

// isComment knows those of NumPy and Octave, and the fence around pasted code.
func isComment(text string) bool {
	return text == "#" || strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "```")
}

// leaveOutComments is for a table whose rows start with numbers. Where they start
// with labels, a # may as well begin one, and the row is judged like any other.
func (s *Sheet) leaveOutComments() {
	var firsts tally
	for _, r := range s.tableRows() {
		if !r.isEmpty() && !isComment(r.Text(0)) {
			firsts.add(r.kind(0))
		}
	}
	if firsts.numbers == 0 || firsts.numbers < firsts.words {
		return
	}
	width := s.width()
	for _, r := range s.tableRows() {
		isHeading := r.Text(0) == "#" && len(r.Cells) == width && r.kind(1) == word
		if isComment(r.Text(0)) && !isHeading {
			s.leaveOut(r)
		}
	}
}

// width is the length that most rows have, of those with an entry beyond their first cell if there are any.
func (s *Sheet) width() int {
	rows := slices.DeleteFunc(s.tableRows(), func(r *Row) bool { return r.Cells == nil })
	withEntries := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool {
		return !slices.ContainsFunc(r.kinds[1:], kind.isNumber)
	})
	alone := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return len(r.Cells) > 1 || r.kind(0) == word })
	if len(withEntries) > len(alone) {
		rows = withEntries
	}
	counts, best := map[int]int{}, 0
	for _, r := range rows {
		n := len(r.Cells)
		counts[n]++
		if counts[n] > counts[best] || counts[n] == counts[best] && best == 1 {
			best = n
		}
	}
	return best
}

var commaNumber = regexp.MustCompile(`^[-+−]?\d+,\d+$`)

// askIfOneColumn hesitates over lines such as 7,5. Two of them, with nothing else, are a matrix.
func (s *Sheet) askIfOneColumn() error {
	if !s.byCommas || len(s.Columns) != 2 || s.options.DecimalComma != "" {
		return nil
	}
	var pairs []*Row
	others := 0
	for _, r := range s.tableRows() {
		switch {
		case len(r.Cells) < 2:
			others++
		case commaNumber.MatchString(strings.Join(r.Cells, ",")):
			pairs = append(pairs, r)
		default:
			return nil
		}
	}
	if len(pairs) == 0 || len(pairs)+others < 3 {
		return nil
	}
	text := strings.Join(pairs[0].Cells, ",")
	return ask("one-column", pairs[0].Line, 0, text, yesOrNo(DecimalSetting, "one-column", "two-columns")...)
}

// isCaption reports whether a row is a few words that do not reach across a table.
func (r *Row) isCaption(width int) bool {
	first := r.firstFilled()
	if first < 0 || r.kind(first) != word {
		return false
	}
	if width == 1 {
		return len(r.Cells) > 1
	}
	var others []kind // a merged title is in every cell that it covers
	for j, cell := range r.Cells {
		if cell != "" && cell != r.Cells[first] {
			others = append(others, r.kind(j))
		}
	}
	alone := len(others) == 0 && (first == 0 || width > 2)
	return alone || len(r.Cells) < width-1 || len(others) == 1 && first == 0 && width > 3 && others[0] == word
}

// leaveOutTitles takes what is above the table's first row.
func (s *Sheet) leaveOutTitles(width int) {
	rows := s.tableRows()
	top := slices.IndexFunc(rows, func(r *Row) bool { return r.Role != "" || !r.isEmpty() && !r.isCaption(width) })
	// A header starts the table even below lines such as "Ano: | 2024", which are no captions.
	for k, r := range rows[max(top, 0):] {
		var cells tally
		for _, cellKind := range r.kinds {
			cells.add(cellKind)
		}
		if cells.words+cells.numbers > 2 || r.Role != "" {
			if cells.numbers == 0 && len(r.Cells) >= width && cells.holes == 0 && r.Role == "" && r.kind(0) == word {
				top += k
			}
			break
		}
	}
	if width == 1 && top >= 0 { // the last of the words is the column's header
		for top+1 < len(rows) && rows[top].kind(0) == word &&
			!rows[top+1].kind(0).isNumber() && hasWordNext(rows[top+1:]) {
			top++
		}
	}
	if top > 0 && slices.ContainsFunc(rows[:top], func(r *Row) bool { return !r.isEmpty() }) {
		for _, r := range rows[:top] {
			s.leaveOut(r)
		}
	}
}

func hasWordNext(rows []*Row) bool {
	k := slices.IndexFunc(rows, func(r *Row) bool { return !r.isEmpty() })
	return k >= 0 && rows[k].kind(0) == word
}

var opensNote = regexp.MustCompile(`(?i)^(\*|\(\d\)|(fontes?|sources?|notas?|notes?|obs\S*|legenda)(\s*:|\.|$))|: .* `)

// leaveOutNotes takes what is below the table's last row. A label with no numbers
// may be a row of holes, so a note must stand apart, or read as one.
func (s *Sheet) leaveOutNotes(width int) {
	rows := s.tableRows()
	end := len(rows)
	for end > 1 && !rows[end-1].hasEntries(width) {
		end--
	}
	for k := end; k < len(rows); k++ {
		r := rows[k]
		first := r.firstFilled()
		if first < 0 || r.kind(first) != word {
			continue
		}
		apart := rows[k-1].isEmpty() && (r.isCaption(width) || len(r.Cells) < width)
		short := len(r.Cells) == 1 && width > 2
		if apart || short || opensNote.MatchString(r.Cells[first]) {
			for _, below := range rows[k:] {
				s.leaveOut(below)
			}
			return
		}
	}
}

// hasEntries reports whether a row is as wide as the table, with a number in it that is not a legend's symbol.
func (r *Row) hasEntries(width int) bool {
	isLegend := width > 1 && r.kind(1) == word && len(r.Text(1)) > 20
	return len(r.Cells) >= width && slices.ContainsFunc(r.kinds[min(1, width-1):], kind.isNumber) ||
		r.kind(0).isNumber() && !isLegend
}

// leaveOutBlankLines keeps those within a table of one column, where each is a hole.
func (s *Sheet) leaveOutBlankLines(width int) {
	rows := s.tableRows()
	if width == 1 {
		for len(rows) > 0 && rows[0].isEmpty() {
			rows[0].decide(LeftOut)
			rows = rows[1:]
		}
		for len(rows) > 0 && rows[len(rows)-1].isEmpty() {
			rows[len(rows)-1].decide(LeftOut)
			rows = rows[:len(rows)-1]
		}
		return
	}
	for _, r := range rows {
		if r.Cells == nil {
			r.decide(LeftOut)
		}
	}
}

// square checks that the table's rows are equally long, but for empty cells at their ends.
func (s *Sheet) square(width int) error {
	rows := s.tableRows()
	if len(rows) == 0 {
		return refusal("no-numbers", nil)
	}
	s.completeHeader(rows, width)
	for _, r := range rows {
		beyond := r.Cells[min(width, len(r.Cells)):]
		if !r.isEmpty() && (len(r.Cells) < width || strings.Join(beyond, "") != "") {
			q := ask("ragged", r.Line, 0, "", skipRow(r.Line))
			q.Cause.Args["Count"], q.Cause.Args["Width"] = len(r.Cells), width
			return q
		}
	}
	return nil
}

// completeHeader lengthens a header that is one cell short: R and pandas print no
// corner, and some programs end every line but the first with a separator.
func (s *Sheet) completeHeader(rows []*Row, width int) {
	first, below := rows[0], rows[1:]
	if s.bare || len(below) == 0 || len(first.Cells) != width-1 {
		return
	}
	across := make([]int, width-1)
	for j := range across {
		across[j] = j
	}
	counted := counts(first.numbersAt(across[:min(2, len(across))]), 0) && below[0].Text(0) == "0"
	named := first.tally(across).numbers == 0 || areYears(first.numbersAt(across))
	if !named && !counted && s.options.Header != Yes && first.Role != Labels {
		return
	}
	hasCorner := namesRows(first.Text(0)) && below[0].kind(0) == word
	switch {
	case !slices.ContainsFunc(below, func(r *Row) bool { return r.Text(width-1) != "" }):
		first.insertBlank(width - 1)
	case !hasCorner && !mostlyDecimals(below, []int{0}):
		first.insertBlank(0)
	}
}
