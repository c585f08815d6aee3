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
)

// Quota is how many bytes the datasets may take.
type Quota struct{ Total, PerOwner int }

// DefaultQuota leaves an owner room for the largest bank twice over.
var DefaultQuota = Quota{Total: 1 << 30, PerOwner: 60_000_000}

// The ways in which a request about a dataset is refused.
var (
	ErrNotFound  = errors.New("no such dataset")
	ErrFull      = errors.New("the storage for datasets is full")
	ErrShareFull = errors.New("the owner's share of the storage is full")
)

// Dataset is one table, or the matrices of a bank.
type Dataset struct {
	// ID is unguessable: whoever has it may open the dataset.
	ID string
	// Owner is the digest of the token of the browser that added it, which alone may change it.
	Owner string
	// Name is the file's, or empty for pasted cells.
	Name      string
	Options   matrixfile.Options
	Reading   Reading
	Specimens []lab.Specimen
}

// Reading is what is kept of a table besides its numbers and labels.
type Reading struct {
	Corner  string
	Remarks []*i18n.Error
}

// maxLabel bounds, in characters, what every page about a dataset repeats.
const maxLabel = 200

// Read sets the matrices from a file's content, by the dataset's options.
func (d *Dataset) Read(content []byte) error {
	files, err := matrixfile.OpenBank(content, matrixfile.Browser)
	if err != nil {
		return err
	}
	if files != nil {
		bank, err := matrixfile.ReadBank(files, matrixfile.Browser)
		d.Specimens = FromBank(bank)
		return err
	}
	table, err := matrixfile.Read(content, matrixfile.Browser, d.Options)
	if err != nil {
		return err
	}
	for _, label := range slices.Concat(table.RowLabels, table.ColLabels) {
		if utf8.RuneCountInString(label) > maxLabel {
			return &i18n.Error{ID: "file.long-label", Args: i18n.Args{"Limit": maxLabel}}
		}
	}
	s := lab.Own(table.Matrix, nil)
	s.ID, s.Names = "tabela", &lab.Names{Title: d.Name, Rows: table.RowLabels, Cols: table.ColLabels}
	d.Specimens, d.Reading = []lab.Specimen{s}, Reading{table.Corner, table.Remarks}
	return nil
}

// StoredSize returns what the dataset and its file count against a [Quota].
func (d Dataset) StoredSize(file []byte) int {
	size := 4096 + len(file)
	for _, s := range d.Specimens {
		size += 16 * s.Size()
	}
	return size
}

// Table returns the first matrix, with its labels.
func (d Dataset) Table() matrixfile.Table {
	s := d.Specimens[0]
	return matrixfile.Table{Matrix: s.Truth, RowLabels: s.Names.Rows, ColLabels: s.Names.Cols, Corner: d.Reading.Corner}
}

// NameOf returns the name for a dataset from a file.
func NameOf(fileName string) string {
	name := []rune(strings.TrimSuffix(fileName, path.Ext(fileName)))
	return string(name[:min(len(name), 60)])
}

// FromBank returns a bank's matrices, each named by its number and with its own holes.
func FromBank(bank []matrixfile.BankCase) []lab.Specimen {
	var specimens []lab.Specimen
	for _, c := range bank {
		s := lab.Own(c.Truth, c.Observed.Holes())
		s.ID, s.Fixed, s.Names = c.Number, true, &lab.Names{Title: c.Number}
		specimens = append(specimens, s)
	}
	return specimens
}

// ToBank returns the files of a bank that has specimens at a draw, numbered in their order.
func ToBank(specimens []lab.Specimen, d lab.Draw) ([]matrixfile.File, error) {
	var bank []matrixfile.File
	for k, s := range specimens {
		c := s.Case(d)
		files, err := matrixfile.BankCase{Number: fmt.Sprintf("%02d", k+1), Truth: c.Truth, Observed: c.Observed}.Files()
		if err != nil {
			return nil, err
		}
		bank = append(bank, files...)
	}
	return bank, nil
}

// IsBank reports whether the matrices came with their holes chosen.
func (d Dataset) IsBank() bool { return d.Specimens[0].Fixed }
