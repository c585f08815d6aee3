// Package matrixfile reads and writes matrices in the files that people keep
// them in. Every refusal is an [i18n.Error] that names its cause.
package matrixfile

import (
	"bytes"
	"io"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
)

// Table is a matrix and the words around it.
type Table struct {
	matrix.Matrix
	// RowLabels and ColLabels are nil if the file has none.
	RowLabels, ColLabels []string
	Corner               string
	// Remarks say what was passed over or might be meant otherwise.
	Remarks []*i18n.Error
}

// Limits bound what is read. They are checked before the memory is taken.
type Limits struct{ Bytes, Side, Entries int }

// The limits of the two interfaces.
var (
	Browser     = Limits{Bytes: 10_000_000, Side: 200, Entries: 200 * 200}
	CommandLine = Limits{Bytes: 250_000_000, Side: 5000, Entries: 5_000_000}
)

// slack is how many rows or columns of titles, labels and margins a table may have besides.
const slack = 50

func (l Limits) check(rows, cols int) error {
	if rows > l.Side || cols > l.Side || rows*cols > l.Entries {
		return l.tooMany()
	}
	return nil
}

func (l Limits) tooMany() error {
	return refusal("too-many", i18n.Args{"Side": l.Side, "Entries": l.Entries})
}

// TooLarge refuses a file of too many bytes.
func (l Limits) TooLarge() error { return refusal("too-large", i18n.Args{"Megabytes": l.Bytes / 1e6}) }

// cells is the most cells that a file may have, with all that surrounds its table.
func (l Limits) cells() int { return l.Entries + 2*slack*(l.Side+slack) }

// Choice is an answer to a question about a file. The zero value leaves it to the reader.
type Choice string

// The two answers.
const (
	Yes Choice = "yes"
	No  Choice = "no"
)

// Options settle what a file may leave open.
type Options struct {
	// Header is whether the first row labels the columns, and Labels whether the first column labels the rows.
	Header, Labels Choice
	// DecimalComma is whether a comma is the decimal mark.
	DecimalComma Choice
}

func refusal(cause string, args i18n.Args) *i18n.Error {
	return &i18n.Error{ID: "file." + cause, Args: args}
}

// ErrNothingKnown refuses a table that is all holes.
var ErrNothingKnown error = refusal("nothing-known", nil)

// ReadAll returns a file's content, if it is within the limits.
func (l Limits) ReadAll(r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, int64(l.Bytes)+1))
	if len(content) > l.Bytes {
		return nil, l.TooLarge()
	}
	return content, err
}

var (
	npyMagic = []byte("\x93NUMPY")
	zipMagic = []byte("PK\x03\x04")
	oleMagic = []byte("\xD0\xCF\x11\xE0") // an .xls, or a workbook with a password
)

// Read reads a table from NPY, XLSX or text: separated values, pasted cells,
// NumPy's output or a Python list. Its content tells which.
func Read(content []byte, limits Limits, options Options) (Table, error) {
	var s sheet
	var err error
	switch {
	case bytes.HasPrefix(content, npyMagic):
		m, err := readNPY(content, limits)
		if err == nil && m.Blank() {
			err = ErrNothingKnown
		}
		return Table{Matrix: m}, err
	case bytes.HasPrefix(content, zipMagic):
		s, err = readWorkbook(content, limits)
	case bytes.HasPrefix(content, oleMagic):
		err = refusal("old-workbook", nil)
	default:
		s, err = readText(content, limits, options)
	}
	if err != nil {
		return Table{}, err
	}
	return s.table(limits, options)
}
