// Package dataset turns a visitor's file into matrices that the lab can open.
package dataset

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/photo"
)

// Quota is how many bytes the datasets may take.
type Quota struct{ Total, PerOwner int }

// DefaultQuota leaves an owner room for the largest bank twice over.
var DefaultQuota = Quota{Total: 1 << 30, PerOwner: 60_000_000}

// The ways in which a request about a dataset is refused.
var (
	ErrNotFound   = errors.New("no such dataset")
	ErrUnanswered = errors.New("the dataset has a question to answer")
	ErrFull       = errors.New("the storage for datasets is full")
	ErrShareFull  = errors.New("the owner's share of the storage is full")
)

// Dataset is one table, the matrices of a bank, or a picture.
type Dataset struct {
	// ID is unguessable: whoever has it may open the dataset.
	ID string
	// Owner is the digest of the token of the browser that added it, which alone may change it.
	Owner string
	// Name is the file's, or empty for pasted cells.
	Name    string
	Options matrixfile.Options
	Reading Reading
	// Specimens are those of the last reading that succeeded. There are none while the first waits for an answer.
	Specimens []lab.Specimen
	// Photo takes their place in a picture.
	Photo photo.Photo
}

// Reading is what is kept of a table besides its numbers and labels.
type Reading struct {
	Corner  string
	Remarks []*i18n.Error
	// Picture is set if the dataset is one. Its file is then a PNG of just its reduced pixels.
	Picture *Shape `json:",omitempty"`
}

// maxLabel bounds, in characters, what every page about a dataset repeats.
const maxLabel = 200

// Read sets the matrices from a file's content, by the dataset's options. If it fails, they stay as they were.
func (d *Dataset) Read(content []byte) error {
	files, err := matrixfile.OpenBank(content, matrixfile.Browser)
	if err != nil {
		return err
	}
	if files != nil {
		bank, remarks, err := matrixfile.ReadBank(files, matrixfile.Browser)
		if err == nil {
			d.Specimens, d.Reading = FromBank(bank), Reading{Remarks: remarks}
		}
		return err
	}
	draft := d.Preview(content)
	if draft.Err != nil {
		return draft.Err
	}
	table := draft.Table
	names := lab.Names{Title: d.Name, Rows: table.RowLabels, Cols: table.ColLabels}
	s := lab.FileSpecimen("tabela", names, table.Matrix, lab.RandomMask{})
	d.Specimens, d.Reading = []lab.Specimen{s}, Reading{Corner: table.Corner, Remarks: table.Remarks}
	return nil
}

// Preview is how a table's file reads now, which may not be how it was stored.
type Preview struct {
	// Sheet is nil if the file has no cells to show.
	Sheet *matrixfile.Sheet
	// Table is set unless Err is.
	Table matrixfile.Table
	Err   error
}

// Preview reads a table's file by the dataset's options, and changes nothing.
func (d Dataset) Preview(content []byte) (p Preview) {
	p.Table, p.Sheet, p.Err = matrixfile.ReadSheet(content, matrixfile.Browser, d.Options)
	isLong := func(label string) bool { return utf8.RuneCountInString(label) > maxLabel }
	if slices.ContainsFunc(slices.Concat(p.Table.RowLabels, p.Table.ColLabels), isLong) {
		p.Err = &i18n.Error{ID: "file.long-label", Args: i18n.Args{"Limit": maxLabel}}
	}
	return p
}

// Holds reports whether the dataset's first matrix is that table.
func (d Dataset) Holds(t matrixfile.Table) bool {
	own := d.Table()
	return own.Cols() == t.Cols() && slices.Compare(own.Entries(), t.Entries()) == 0 && // NaN equals NaN
		slices.Equal(own.RowLabels, t.RowLabels) && slices.Equal(own.ColLabels, t.ColLabels)
}

// StoredSize returns what the dataset and its file count against a [Quota].
func (d Dataset) StoredSize(file []byte) int {
	size := 4096 + len(file)
	for _, s := range d.Specimens {
		size += 16 * s.Size()
	}
	return size
}

// Table returns the first matrix, with its labels. It is empty if there is none yet.
func (d Dataset) Table() matrixfile.Table {
	if d.Specimens == nil {
		return matrixfile.Table{}
	}
	s := d.Specimens[0]
	return matrixfile.Table{Matrix: s.Truth, RowLabels: s.Names.Rows, ColLabels: s.Names.Cols, Corner: d.Reading.Corner}
}

// NameOf returns the name for a dataset from a file.
func NameOf(fileName string) string {
	fileName = strings.ReplaceAll(fileName, "%22", `"`) // as a browser sends it
	name := []rune(strings.TrimSuffix(fileName, path.Ext(fileName)))
	return string(name[:min(len(name), 60)])
}

// FromBank returns a bank's matrices, each named by its number and with its own holes.
func FromBank(bank []matrixfile.BankCase) []lab.Specimen {
	var specimens []lab.Specimen
	for _, c := range bank {
		mask := lab.FixedMask(c.Observed.Holes())
		specimens = append(specimens, lab.FileSpecimen(c.Number, lab.Names{Title: c.Number}, c.Truth, mask))
	}
	return specimens
}

// ToBank returns the files of a bank that has specimens at a draw, numbered in their order.
func ToBank(specimens []lab.Specimen, d lab.Draw) ([]matrixfile.File, error) {
	var bank []matrixfile.File
	for k, s := range specimens {
		c := s.Case(d)
		number := fmt.Sprintf("%02d", k+1)
		files, err := matrixfile.BankCase{Number: number, Truth: c.Truth, Observed: c.Observed}.Files()
		if err != nil {
			return nil, err
		}
		bank = append(bank, files...)
	}
	return bank, nil
}

// IsBank reports whether the matrices came with their holes chosen.
func (d Dataset) IsBank() bool { return d.Specimens != nil && !d.Specimens[0].Mask.FollowsDraw() }
