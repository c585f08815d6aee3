// Package matrixfile reads and writes matrices in the files that people keep them in.
package matrixfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
)

// Limits on what [ReadCSV] takes.
const (
	MaxBytes   = 256 << 20
	MaxSide    = 5000
	MaxEntries = 5_000_000
)

var errNoNumbers = errors.New("the file is empty")

// ReadCSV reads a table of numbers separated by commas, semicolons or tabs. An
// empty cell, "?" or "NaN" is hidden. Blank lines are dropped, except between
// the entries of a one-column table, where they are hidden entries.
func ReadCSV(r io.Reader) (matrix.Matrix, error) {
	decoded, err := charset.NewReader(io.LimitReader(r, MaxBytes+1), "")
	if errors.Is(err, io.EOF) {
		return matrix.Matrix{}, errNoNumbers
	} else if err != nil {
		return matrix.Matrix{}, err
	}
	text, err := io.ReadAll(decoded)
	if err != nil {
		return matrix.Matrix{}, err
	}
	if len(text) > MaxBytes {
		return matrix.Matrix{}, fmt.Errorf("the file is over the limit of %d MB", MaxBytes>>20)
	}

	records := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF"))))
	records.Comma = separator(text)
	records.FieldsPerRecord = -1
	records.ReuseRecord = true
	return readRecords(records)
}

// separator prefers the characters that cannot be part of a number.
func separator(text []byte) rune {
	for _, candidate := range []byte{'\t', ';'} {
		if bytes.IndexByte(text, candidate) >= 0 {
			return rune(candidate)
		}
	}
	return ','
}

func readRecords(records *csv.Reader) (matrix.Matrix, error) {
	var entries []float64
	var cols, firstLine, lastLine int
	cells := cellReader{separator: records.Comma}
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return matrix.Matrix{}, err
		}
		if len(record) == 1 && strings.TrimSpace(record[0]) == "" {
			continue
		}
		line, _ := records.FieldPos(0)
		switch {
		case cols == 0:
			cols, firstLine = len(record), line
		case len(record) != cols:
			return matrix.Matrix{}, fmt.Errorf("line %d has %d cells, but line %d has %d", line, len(record), firstLine, cols)
		case cols == 1:
			entries = append(entries, slices.Repeat([]float64{math.NaN()}, min(line-lastLine-1, MaxSide))...)
		}
		lastLine = line
		if cols > MaxSide || len(entries)/cols >= MaxSide || len(entries)+cols > MaxEntries {
			return matrix.Matrix{}, fmt.Errorf("the table is over the limit of %d rows, %[1]d columns or %d entries", MaxSide, MaxEntries)
		}
		for k, cell := range record {
			x, err := cells.read(cell, line)
			if err != nil {
				return matrix.Matrix{}, fmt.Errorf("line %d, column %d: %w", line, k+1, err)
			}
			entries = append(entries, x)
		}
	}
	if cols == 0 {
		return matrix.Matrix{}, errNoNumbers
	}
	if err := cells.ambiguity(); err != nil {
		return matrix.Matrix{}, err
	}
	return matrix.New(len(entries)/cols, cols, entries), nil
}

// WriteCSV writes m with commas, decimal points and full precision.
func WriteCSV(w io.Writer, m matrix.Matrix) error {
	out := bufio.NewWriter(w)
	var line []byte
	for i := range m.Rows() {
		line = line[:0]
		for _, x := range m.Row(i) {
			line = append(number.AppendExact(line, x), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}
