package matrixfile

import (
	"regexp"
	"slices"
	"strings"

	"matrizoculta/internal/i18n"
)

// A program's printout is made for reading, and may have less than the matrix, or have it in pieces.

var (
	// scaleLine matches the factor that Octave and MATLAB print above the numbers.
	scaleLine = regexp.MustCompile(`^(Common scale factor is .*|[\d.]+e[+-]\d+ \*)$`)
	// blockLine matches how Octave, pandas and R go on with the columns that did not fit.
	blockLine = regexp.MustCompile(`^Columns? \d+( (through|and) \d+)?:?$| \\$|^\[,([2-9]|\d\d+)\]`)
)

// refuseRearranged knows a printout whose numbers are scaled, or whose columns are in several blocks.
func (s *Sheet) refuseRearranged() error {
	for _, r := range s.Rows {
		if !slices.Contains(r.kinds, word) || len(r.Cells) > 100 {
			continue
		}
		switch line := strings.Join(r.Cells, " "); {
		case scaleLine.MatchString(line):
			return refusal("factor", i18n.Args{"Text": excerpt(line)})
		case blockLine.MatchString(line):
			return refusal("blocks", i18n.Args{"Line": r.Line})
		}
	}
	return nil
}

// refuseAbridged knows a table that pandas printed with dots in place of some of its rows or columns.
func refuseAbridged(rows []*Row, columns []int) error {
	isOther := func(cell string) bool { return !slices.Contains(dots, cell) }
	for _, r := range rows {
		if len(columns) > 2 && !slices.ContainsFunc(columns, func(j int) bool { return isOther(r.Text(j)) }) &&
			rows[0].Text(columns[0]) == "" {
			return refusal("abridged", i18n.Args{"Line": r.Line})
		}
	}
	for _, j := range columns {
		if len(rows) > 2 && !slices.ContainsFunc(rows, func(r *Row) bool { return isOther(r.Text(j)) }) {
			return refusal("abridged", i18n.Args{"Line": rows[0].Line})
		}
	}
	return nil
}

// joinNames puts together the words of each row's name, which spaces have cut apart
// as they do the cells. It must leave all the rows of numbers equally long.
func (s *Sheet) joinNames() {
	rows := slices.DeleteFunc(slices.Clone(s.Rows), func(r *Row) bool { return len(r.Cells) < 2 })
	if !slices.ContainsFunc(rows, func(r *Row) bool { return len(r.Cells) != len(rows[0].Cells) }) {
		return
	}
	joined, width := map[*Row][]string{}, 0
	for _, r := range rows[1:] { // the first may be a header
		if !isEntry(r.Cells[len(r.Cells)-1]) {
			continue
		}
		start := slices.IndexFunc(r.Cells[:2], func(cell string) bool { return !isEntry(cell) })
		if start < 0 {
			return
		}
		end := start + slices.IndexFunc(r.Cells[start:], isEntry)
		joined[r] = joinCells(r.Cells, start, end)
		if width > 0 && len(joined[r]) != width {
			return
		}
		width = len(joined[r])
	}
	if first := rows[0].Cells; len(first) > width && width > 0 { // a row of data too, or no header of these
		extra := len(first) - width + 1
		if slices.ContainsFunc(first[:extra], isEntry) || !isEntry(first[extra]) {
			return
		}
		joined[rows[0]] = joinCells(first, 0, extra)
	}
	for r, cells := range joined {
		r.Cells = cells
	}
}

func joinCells(cells []string, start, end int) []string {
	return slices.Replace(slices.Clone(cells), start, end, strings.TrimSpace(strings.Join(cells[start:end], " ")))
}
