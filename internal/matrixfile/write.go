package matrixfile

import (
	"bytes"
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/number"
	"matrizoculta/internal/parallel"
)

// lines yields each line of t as its labels and then its numbers.
func (t Table) lines() iter.Seq2[[]string, []float64] {
	return func(yield func([]string, []float64) bool) {
		header := t.ColLabels
		if t.RowLabels != nil {
			header = append([]string{t.Corner}, header...)
		}
		if t.ColLabels != nil && !yield(header, nil) {
			return
		}
		for i := range t.Rows() {
			var label []string
			if t.RowLabels != nil {
				label = t.RowLabels[i : i+1]
			}
			if !yield(label, t.Row(i)) {
				return
			}
		}
	}
}

// Inert keeps a spreadsheet that opens a CSV file from taking text for a formula.
func Inert(text string) string {
	if _, numeric := number.Parse(text); !numeric && strings.IndexAny(text, "=+-@\t\r＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

// WriteCSV writes t at full precision. With a semicolon as the separator, the decimal mark is a comma.
func WriteCSV(w io.Writer, t Table, separator rune) error {
	var lines [][]byte
	var rows [][]float64
	for words, numbers := range t.lines() {
		var line bytes.Buffer
		if words != nil {
			labels := csv.NewWriter(&line)
			labels.Comma, words = separator, slices.Clone(words)
			for k := range words {
				words[k] = Inert(words[k])
			}
			if err := labels.WriteAll([][]string{words}); err != nil {
				return err
			}
			line.Bytes()[line.Len()-1] = byte(separator)
		}
		lines, rows = append(lines, line.Bytes()), append(rows, numbers)
	}
	parallel.For(len(lines), func(k int) { // spelling the numbers out is most of the work
		line, start := slices.Grow(lines[k], 20*len(rows[k])), len(lines[k])
		for _, x := range rows[k] {
			line = append(number.AppendExact(line, x), byte(separator))
		}
		if separator == ';' {
			copy(line[start:], bytes.ReplaceAll(line[start:], []byte("."), []byte(",")))
		}
		line[len(line)-1] = '\n'
		lines[k] = line
	})
	for _, line := range lines {
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// FitsWorkbook refuses a table with more columns than a spreadsheet has.
func (t Table) FitsWorkbook() error {
	if t.Cols()+min(len(t.RowLabels), 1) > excelize.MaxColumns {
		return refusal("too-wide", i18n.Args{"Limit": excelize.MaxColumns})
	}
	return nil
}

// WriteXLSX writes t as a workbook, with its labels as text and Excel's 15 digits.
func WriteXLSX(w io.Writer, t Table) error {
	if err := t.FitsWorkbook(); err != nil {
		return err
	}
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
