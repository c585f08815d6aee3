package matrixfile

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"matrizoculta/internal/i18n"
)

// readWorkbook reads the first visible sheet that has a number in it.
func readWorkbook(content []byte, limits Limits) (sheet, error) {
	// A cell takes some 50 bytes of XML. Equal limits keep all of it off the disk.
	unpacked := int64(limits.Bytes + 100*limits.Entries)
	if _, err := openZip(content, unpacked, limits); err != nil {
		return sheet{}, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: unpacked, UnzipXMLSizeLimit: unpacked})
	if err != nil || book.SheetCount == 0 {
		return sheet{}, refusal("unknown-format", nil)
	}
	defer book.Close()

	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		s := sheet{decimal: '.'}
		if s.records, err = readCells(book, name, limits); err != nil {
			return s, err
		}
		if slices.ContainsFunc(s.records, func(r record) bool { return slices.ContainsFunc(r.cells, isNumber) }) {
			if book.SheetCount > 1 {
				s.remark("sheet", i18n.Args{"Text": excerpt(name)})
			}
			s.crop()
			return s, nil
		}
	}
	return sheet{}, refusal("no-numbers", nil)
}

// readCells returns each cell's own value, not the rounded one on display,
// unless it is displayed as something other than a number, such as a date.
func readCells(book *excelize.File, name string, limits Limits) (records []record, err error) {
	damaged := func(err error) error { return refusal("damaged", i18n.Args{"Detail": excerpt(err.Error())}) }
	values, valuesErr := book.Rows(name)
	displayed, displayedErr := book.Rows(name)
	if err := errors.Join(valuesErr, displayedErr); err != nil {
		return nil, damaged(err)
	}
	for line, total := 1, 0; values.Next() && displayed.Next(); line++ {
		cells, valuesErr := values.Columns(excelize.Options{RawCellValue: true})
		shown, displayedErr := displayed.Columns()
		if err := errors.Join(valuesErr, displayedErr); err != nil {
			return nil, damaged(err)
		}
		for k, text := range shown[:min(len(shown), len(cells))] {
			if text != cells[k] && strings.ContainsAny(strings.TrimLeft(text, "-"), "/-:") && isText(text) {
				cells[k] = text
			}
		}
		if r := newRecord(line, cells); !r.empty() {
			records = append(records, r)
			if total += len(cells); total > limits.cells() || len(cells) > limits.Side+slack || line-records[0].line > limits.Side+slack {
				return nil, limits.tooMany()
			}
		}
	}
	return records, nil
}

// crop makes a rectangle of the cells in use, which may stand anywhere on a sheet.
func (s *sheet) crop() {
	left, right := math.MaxInt, 0
	for _, r := range s.records {
		left, right = min(left, slices.IndexFunc(r.cells, filled)), max(right, len(r.cells))
	}
	for k, r := range s.records {
		s.records[k].cells = append(r.cells, make([]string, right-len(r.cells))...)[left:]
	}
	s.margin = left
	s.restoreBlankLines(right-left, math.MaxInt) // readCells has bounded the lines
}

// WriteXLSX writes t as a workbook, with its labels as text and Excel's 15 digits.
func WriteXLSX(w io.Writer, t Table) error {
	book := excelize.NewFile()
	defer book.Close()
	out, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	line := 0
	for words, numbers := range t.lines() {
		var cells []any
		for _, word := range words {
			cells = append(cells, word)
		}
		for _, x := range numbers {
			cells = append(cells, x)
		}
		line++
		corner, _ := excelize.CoordinatesToCellName(1, line) // within any sheet's size
		if err := out.SetRow(corner, cells); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}
