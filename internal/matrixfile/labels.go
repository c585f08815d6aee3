package matrixfile

import (
	"slices"
	"strconv"

	"matrizoculta/internal/i18n"
)

func (s *sheet) column(j int) []string {
	cells := make([]string, len(s.records))
	for i, r := range s.records {
		cells[i] = r.cells[j]
	}
	return cells
}

// dropColumn leaves the cells that it is given as they were, for another sheet may share them.
func (s *sheet) dropColumn(j int) {
	for i, r := range s.records {
		if j == 0 {
			s.records[i].cells = r.cells[1:]
		} else {
			s.records[i].cells = slices.Concat(r.cells[:j], r.cells[j+1:])
		}
	}
	s.columns = slices.Concat(s.columns[:j], s.columns[j+1:])
}

// dropMargins takes away the empty rows, and the empty columns at either side.
func (s *sheet) dropMargins() {
	s.records = slices.DeleteFunc(s.records, record.empty)
	for len(s.records) > 0 && !slices.ContainsFunc(s.column(0), filled) {
		s.dropColumn(0)
	}
	for len(s.records) > 0 && !slices.ContainsFunc(s.column(len(s.records[0].cells)-1), filled) {
		s.dropColumn(len(s.records[0].cells) - 1)
	}
}

// takeLabels moves any header and row labels into t. In a table with none, an
// empty row or column is one of holes, and stays.
func (s *sheet) takeLabels(t *Table, options Options) error {
	trimmed := *s
	trimmed.records = slices.Clone(s.records)
	if trimmed.dropMargins(); len(trimmed.records) == 0 {
		return nil
	}
	header, labels, err := trimmed.findLabels(options)
	if err != nil {
		return err
	}
	if !header && !labels {
		if len(trimmed.records) < len(s.records) || len(trimmed.records[0].cells) < len(s.records[0].cells) {
			s.remark("empty-lines", nil)
		}
		return nil
	}

	*s = trimmed
	if header {
		if options.Labels != No {
			labels = s.dropAsides(labels)
		}
		t.ColLabels, s.records = s.records[0].cells, s.records[1:]
	}
	if labels && len(s.records) > 0 {
		t.RowLabels = s.column(0)
		s.dropColumn(0)
		if header {
			t.Corner, t.ColLabels = t.ColLabels[0], t.ColLabels[1:]
		}
	}
	return nil
}

// findLabels says whether the first row, and the first column, are labels.
func (s *sheet) findLabels(options Options) (header, labels bool, err error) {
	first := s.records[0]
	corner, across, down := first.cells[0], first.cells[1:], s.column(0)[1:]
	labels = mostlyText(down) || len(down) == 0 && isText(corner) && len(across) > 0 && !mostlyText(across)
	header = mostlyText(across) && (corner == "" || isText(corner)) || len(across) == 0 && isText(corner)

	switch {
	case corner == "" && (header || labels || counts(across, 0) && counts(down, 0)):
		header, labels = true, true
	case header:
		labels = labels || len(across) > 0 && areYears(down, s.records[1:], 1)
	case labels && areYears(across, s.records[1:], 1), areYears(first.cells, s.records[1:], 0):
		header = true
	case labels && len(across) > 2 && (counts(across, 0) || counts(across, 1)) && options.Header == "":
		return false, false, refusal("header-or-data", i18n.Args{"Line": first.line})
	case isText(corner) && !labels && len(across) > 2 && counts(across, 1) && counts(down, 1):
		header, labels = true, true
	}
	if options.Header != "" {
		header = options.Header == Yes
	}
	if options.Labels != "" {
		labels = options.Labels == Yes
	}
	return header, labels, nil
}

func mostlyText(cells []string) bool {
	lead := 0
	for _, cell := range cells {
		if isText(cell) {
			lead++
		} else if !isMissing(cell) {
			lead--
		}
	}
	return lead > 0
}

// counts reports whether cells count up from a number.
func counts(cells []string, from int) bool {
	for k, cell := range cells {
		if cell != strconv.Itoa(from+k) {
			return false
		}
	}
	return len(cells) > 0
}

// areYears reports whether cells are three or more years in a row, while the
// first row of data, from a column on, is not all years too.
func areYears(cells []string, data []record, from int) bool {
	isYear := func(cell string) bool {
		year, err := strconv.Atoi(cell)
		return err == nil && year >= 1800 && year <= 2200
	}
	if len(cells) < 3 || !isYear(cells[0]) || len(data) == 0 {
		return false
	}
	start, _ := strconv.Atoi(cells[0])
	return counts(cells, start) && slices.ContainsFunc(data[0].cells[from:], func(cell string) bool { return !isMissing(cell) && !isYear(cell) })
}
