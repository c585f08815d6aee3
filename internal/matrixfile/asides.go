package matrixfile

import (
	"regexp"
	"slices"

	"matrizoculta/internal/i18n"
)

// isCaption reports whether a record is a few words that do not reach across a table.
func (r record) isCaption(width int) bool {
	words := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
	if len(words) == 0 || !isText(words[0]) || width == 1 {
		return false
	}
	alone := len(words) == 1 && (r.cells[0] != "" || width > 2)
	return alone || len(r.cells) < width-1 || len(words) == 2 && width > 3 && isText(words[1])
}

// skip takes some records out, and says so.
func (s *sheet) skip(from, to int) {
	for _, r := range s.records[from:to] {
		if !r.empty() {
			s.remark("skipped", i18n.Args{"Line": r.line, "Text": excerpt(r.cells[slices.IndexFunc(r.cells, filled)])})
		}
	}
	s.records = slices.Delete(s.records, from, to)
}

// dropSurroundings takes away the titles above a table and the notes below it.
func (s *sheet) dropSurroundings() {
	width := s.width()
	top := slices.IndexFunc(s.records, func(r record) bool { return !r.empty() && !r.isCaption(width) })
	if top > 0 && slices.ContainsFunc(s.records[:top], func(r record) bool { return !r.empty() }) {
		s.skip(0, top)
	}
	// Below, a row with a label and no numbers may be all holes, so a note must stand apart.
	for k := len(s.records) - 1; k > 0 && (s.records[k].isCaption(width) || s.records[k].empty()); k-- {
		r, above := s.records[k], s.records[k-1]
		if !r.empty() && (above.empty() || above.line < r.line-1 || len(r.cells) == 1 && width > 2) {
			s.skip(k, len(s.records))
		}
	}
}

var totals = regexp.MustCompile(`(?i)^(grand )?tota(l|ls|is)( geral)?:?$`)

func isNumber(cell string) bool { return !isMissing(cell) && !isText(cell) }

// dropAsides takes out what a table with a header may have besides its data: a
// row of units, a row of totals, and columns of words. If the rows have no labels
// yet, the first such column becomes them.
func (s *sheet) dropAsides(labelled bool) (nowLabelled bool) {
	if len(s.records) > 2 && s.records[1].cells[0] == "" && !slices.ContainsFunc(s.records[1].cells, isNumber) {
		s.skip(1, 2)
	}
	if last := len(s.records) - 1; labelled && last > 1 && totals.MatchString(s.records[last].cells[0]) {
		s.skip(last, last+1)
	}
	for j := 1; j < len(s.columns) && len(s.records) > 2; j++ {
		if cells := s.column(j); slices.ContainsFunc(cells[1:], isNumber) || !slices.ContainsFunc(cells[1:], isText) {
			continue
		} else if labelled {
			s.remark("skipped-column", i18n.Args{"Column": s.columns[j], "Text": excerpt(cells[0])})
			s.dropColumn(j)
			j--
			continue
		}
		for _, r := range s.records {
			moveToFront(r.cells, j)
		}
		moveToFront(s.columns, j)
		labelled = true
	}
	return labelled
}

func moveToFront[T any](items []T, k int) {
	item := items[k]
	copy(items[1:], items[:k])
	items[0] = item
}
