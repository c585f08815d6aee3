// Package matrixfile reads and writes matrices in the files that people keep
// them in. Every refusal is an [i18n.Error] that names its cause.
//
// A file is first cut into a [Sheet] of cells, with nothing left out. Each row and
// column then gets a [Role], and the matrix is where the roles are numbers. Three rules hold:
//
//  1. What the file knows, such as the type of a workbook's cell, is never guessed.
//  2. What is left out, or read as other than it looks, gets a note.
//  3. Where a person would hesitate, reading stops with a [Question].
package matrixfile

import (
	"bytes"
	"io"
	"io/fs"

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
type Limits struct {
	Bytes, Entries int
	// Lines bounds a file's lines, and its columns.
	Lines int
	// WorkbookCells bounds a workbook, whose cells each take far more memory than those of a text.
	WorkbookCells int
	BankEntries   int
}

// The limits of the two interfaces.
var (
	Browser = Limits{
		Bytes: 10_000_000, Entries: 40_000, Lines: 50_000, WorkbookCells: 200_000, BankEntries: 1_000_000,
	}
	CommandLine = Limits{
		Bytes: 150_000_000, Entries: 5_000_000, Lines: 1_000_000, WorkbookCells: 5_100_000, BankEntries: 20_000_000,
	}
)

func (l Limits) check(rows, cols int) error {
	if max(rows, cols) > l.Lines || rows*cols > l.Entries {
		return l.tooMany()
	}
	return nil
}

func (l Limits) tooMany() error {
	return refusal("too-many", i18n.Args{"Lines": l.Lines, "Entries": l.Entries})
}

// TooLarge refuses a file of too many bytes.
func (l Limits) TooLarge() error { return refusal("too-large", i18n.Args{"Megabytes": l.Bytes / 1e6}) }

// cells is the most that a file may have, with its labels and all else beside its entries.
func (l Limits) cells() int { return l.Entries + 4*l.Lines }

func refusal(cause string, args i18n.Args) *i18n.Error {
	return &i18n.Error{ID: "file." + cause, Args: args}
}

func damaged(err error) error {
	return refusal("damaged", i18n.Args{"Detail": i18n.Quote(err.Error(), 80)})
}

func excerpt(text string) string { return i18n.Quote(text, 40) }

// ErrNothingKnown refuses a table that is all holes.
var ErrNothingKnown error = refusal("nothing-known", nil)

// ReadAll returns a file's content, if it is within the limits.
func (l Limits) ReadAll(r io.Reader) ([]byte, error) {
	var content bytes.Buffer
	if file, ok := r.(fs.File); ok { // growing step by step would take three times the memory
		if info, err := file.Stat(); err == nil {
			content.Grow(int(min(info.Size(), int64(l.Bytes))) + bytes.MinRead)
		}
	}
	_, err := content.ReadFrom(io.LimitReader(r, int64(l.Bytes)+1))
	if content.Len() > l.Bytes {
		return nil, l.TooLarge()
	}
	return content.Bytes(), err
}

var (
	npyMagic = []byte("\x93NUMPY")
	zipMagic = []byte("PK\x03\x04")
	oleMagic = []byte("\xD0\xCF\x11\xE0") // an .xls, or a workbook with a password
)

// Read reads a table from NPY, XLSX or text. Its content tells which.
func Read(content []byte, limits Limits, options Options) (Table, error) {
	t, _, err := ReadSheet(content, limits, options)
	return t, err
}

// ReadSheet is [Read] that also returns the file's cells and their roles, as far as
// they were decided. The sheet is nil for NPY, and for a file that has no cells to show.
func ReadSheet(content []byte, limits Limits, options Options) (t Table, s *Sheet, err error) {
	switch {
	case bytes.HasPrefix(content, npyMagic):
		t.Matrix, err = readArray(content, limits, options)
		return t, nil, err
	case bytes.HasPrefix(content, zipMagic):
		s, err = readWorkbook(content, limits)
	case bytes.HasPrefix(content, oleMagic):
		err = refusal("old-workbook", nil)
	default:
		s, err = readText(content, limits, options)
	}
	if err != nil {
		return t, nil, err
	}
	s.options, s.limits = options, limits
	t, err = s.table()
	return t, s, err
}
