package matrixfile

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/number"
)

// workbook is an open XLSX file.
type workbook struct {
	*excelize.File
	limits Limits
	// dates says, by style, whether it shows a number as a date or a time.
	dates    map[int]bool
	date1904 bool
	// stale means that the program that wrote it stored 0 for each formula, and asked for them to be computed.
	stale bool
	// computeBy is set once the formulas have been found safe to compute.
	computeBy time.Time
}

// readWorkbook reads the first visible sheet that has a number in it.
func readWorkbook(content []byte, limits Limits) (*Sheet, error) {
	// A cell takes some 50 bytes of XML. Equal limits keep all of it off the disk.
	unpacked := int64(100 * limits.WorkbookCells)
	if _, err := openZip(content, unpacked); err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{UnzipSizeLimit: unpacked, UnzipXMLSizeLimit: unpacked, RawCellValue: true})
	if err != nil || file.SheetCount == 0 {
		return nil, refusal("unknown-format", nil)
	}
	defer file.Close()
	book := workbook{File: file, limits: limits, dates: map[int]bool{}}
	if props, err := file.GetWorkbookProps(); err == nil && props.Date1904 != nil {
		book.date1904 = *props.Date1904
	}
	if props, err := file.GetCalcProps(); err == nil && props.FullCalcOnLoad != nil {
		book.stale = *props.FullCalcOnLoad
	}

	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		s, err := book.readSheet(name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(s.Rows, (*Row).hasNumber) {
			if book.SheetCount > 1 {
				s.remark("sheet", i18n.Args{"Text": excerpt(name)})
			}
			return s, nil
		}
	}
	return nil, refusal("no-numbers", nil)
}

func (r *Row) hasNumber() bool {
	for j, cell := range r.Cells {
		if k, _ := classify(cell); k.isNumber() && r.kinds[j] != word {
			return true
		}
	}
	return false
}

func (book *workbook) readSheet(name string) (*Sheet, error) {
	o, err := book.outlineOf(name)
	if err != nil {
		return nil, err
	}
	stream, err := book.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer stream.Close()
	s := &Sheet{}
	for line, total := 1, 0; stream.Next(); line++ {
		cells, err := stream.Columns()
		if err != nil {
			return nil, damaged(err)
		}
		total += len(cells)
		if total > book.limits.WorkbookCells {
			return nil, book.tooManyCells()
		}
		r, err := book.readRow(name, line, cells, o.cells[line])
		if err != nil {
			return nil, err
		}
		if !r.isEmpty() {
			s.Rows = append(s.Rows, r)
		}
	}
	if len(s.Rows) == 0 {
		return s, nil
	}
	if err := book.crop(s); err != nil {
		return nil, err
	}
	s.spread(o.merged)
	s.remarkHidden(o)
	return s, nil
}

func (book *workbook) tooManyCells() error {
	return refusal("workbook-too-many", i18n.Args{"Cells": book.limits.WorkbookCells})
}

// readRow gives each number and date its kind, and leaves only the text to be judged.
func (book *workbook) readRow(sheet string, line int, cells []string, stored []storedCell) (*Row, error) {
	r := &Row{Line: line, Cells: cells, kinds: make([]kind, len(cells)), values: make([]float64, len(cells))}
	for _, c := range stored {
		j := c.column - 1
		if j >= len(cells) {
			continue
		}
		// Only a formula whose result is text can have stored an empty one.
		unstored := cells[j] == "" && (!c.isText || !c.hasValue) || book.stale && cells[j] == "0"
		if c.hasFormula && unstored {
			c.isText = false
			var err error
			cells[j], err = book.compute(sheet, line, c.column)
			if err != nil {
				return nil, err
			}
		}
		cells[j] = strings.TrimSpace(cells[j])
		x, isNumber := number.Parse(cells[j])
		switch {
		case c.isDate:
			cells[j] = strings.TrimSuffix(strings.Replace(strings.TrimSuffix(cells[j], "Z"), "T", " ", 1), " 00:00:00")
		case c.isText || !isNumber:
		case book.showsDate(c.style) && x >= 0:
			cells[j], r.kinds[j], r.values[j] = book.dateText(x), word, math.NaN()
		default:
			cells[j], r.kinds[j], r.values[j] = number.Exact(x), plain, x
		}
	}
	return r, nil
}

func (book *workbook) showsDate(styleID int) bool {
	if isDate, known := book.dates[styleID]; known {
		return isDate
	}
	style, err := book.GetStyle(styleID)
	isDate := err == nil && isDateFormat(style)
	book.dates[styleID] = isDate
	return isDate
}

func isDateFormat(style *excelize.Style) bool {
	if style.CustomNumFmt == nil {
		id := style.NumFmt // of those built in, by ECMA-376
		return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
	}
	parser := nfp.NumberFormatParser()
	return slices.ContainsFunc(parser.Parse(*style.CustomNumFmt), func(section nfp.Section) bool {
		return slices.ContainsFunc(section.Items, func(token nfp.Token) bool {
			return token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes
		})
	})
}

func (book *workbook) dateText(days float64) string {
	when, _ := excelize.ExcelDateToTime(days, book.date1904) // only a negative fails
	when = when.Round(time.Second)
	switch {
	case days < 1:
		return when.Format(time.TimeOnly)
	case days == math.Trunc(days):
		return when.Format(time.DateOnly)
	default:
		return when.Format(time.DateTime)
	}
}

// crop makes a rectangle of the cells in use, which may stand anywhere on a sheet.
func (book *workbook) crop(s *Sheet) error {
	left, right := math.MaxInt, 0
	for _, r := range s.Rows {
		left, right = min(left, r.firstFilled()), max(right, len(r.Cells))
	}
	top, width := s.Rows[0].Line, right-left
	height := s.Rows[len(s.Rows)-1].Line - top + 1
	if height*width > book.limits.WorkbookCells {
		return book.tooManyCells()
	}
	rows := make([]*Row, height)
	for i := range rows {
		rows[i] = &Row{
			Line:   top + i,
			Cells:  make([]string, width),
			kinds:  make([]kind, width),
			values: make([]float64, width),
		}
	}
	for _, r := range s.Rows {
		to := rows[r.Line-top]
		copy(to.Cells, r.Cells[left:])
		copy(to.kinds, r.kinds[left:])
		copy(to.values, r.values[left:])
	}
	s.Rows, s.Margin = rows, left
	return nil
}

// spread copies each merged cell over those that it covers.
func (s *Sheet) spread(merged []area) {
	top, width := s.Rows[0].Line, len(s.Rows[0].Cells)
	left := len(s.Rows) * width // real ones never overlap
	for _, a := range merged {
		i, j := a.top-top, a.left-1-s.Margin
		if i < 0 || j < 0 || i >= len(s.Rows) || j >= width {
			continue
		}
		from := s.Rows[i]
		for _, r := range s.Rows[i:min(a.bottom-top+1, len(s.Rows))] {
			for k := j; k < min(a.right-s.Margin, width); k++ {
				r.Cells[k], r.kinds[k], r.values[k] = from.Cells[j], from.kinds[j], from.values[j]
				left--
			}
		}
		if left < 0 {
			return
		}
	}
}

// remarkHidden names the rows and columns that are read though the spreadsheet does not show them.
func (s *Sheet) remarkHidden(o outline) {
	var lines, columns []string
	for _, r := range s.Rows {
		if o.hiddenRows[r.Line] && !r.isEmpty() {
			lines = append(lines, strconv.Itoa(r.Line))
		}
	}
	for j := range s.Rows[0].Cells {
		if o.hiddenColumns[s.Number(j)] {
			columns = append(columns, strconv.Itoa(s.Number(j)))
		}
	}
	if lines != nil {
		s.remark("hidden-rows", i18n.Args{"Text": excerpt(strings.Join(lines, ", "))})
	}
	if columns != nil {
		s.remark("hidden-columns", i18n.Args{"Text": excerpt(strings.Join(columns, ", "))})
	}
}
