package matrixfile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
)

// Limits on a whole bank, besides those on each of its matrices.
const (
	MaxBankSize    = 500
	maxBankEntries = 25 // times the limit for one matrix
)

// A bank keeps each matrix in three files.
var bankParts = []string{"gabarito", "observada", "mascara"}

// BankCase is one of a bank's matrices.
type BankCase struct {
	// Number is as the files' names write it.
	Number          string
	Truth, Observed matrix.Matrix
}

// File is a file's name and content.
type File struct {
	Name    string
	Content []byte
}

// Files returns the truth, the observed matrix and the mask (1 = known), as the course names them.
func (c BankCase) Files() ([]File, error) {
	var truth, observed, mask bytes.Buffer
	err := errors.Join(
		WriteNPY(&truth, Table{Matrix: c.Truth}),
		WriteNPY(&observed, Table{Matrix: c.Observed}),
		npy.Write(&mask, asRows(c.Observed, func(x float64) int64 {
			if math.IsNaN(x) {
				return 0
			}
			return 1
		})))
	var files []File
	for k, content := range [][]byte{truth.Bytes(), observed.Bytes(), mask.Bytes()} {
		files = append(files, File{fmt.Sprintf("%s_%s.npy", bankParts[k], c.Number), content})
	}
	return files, err
}

// openZip refuses an archive that says it unpacks to more than that many bytes.
// Package zip then holds each file to the size that it claimed.
func openZip(content []byte, unpacked int64, limits Limits) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, refusal("damaged", i18n.Args{"Detail": "ZIP"})
	}
	left := uint64(unpacked)
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return nil, refusal("bomb", i18n.Args{"Megabytes": unpacked / 1e6, "Side": limits.Side})
		}
		left -= file.UncompressedSize64
	}
	return archive, nil
}

// OpenBank returns the files in a zip, or nil if content is not a zip or is a workbook.
func OpenBank(content []byte, limits Limits) (fs.FS, error) {
	if !bytes.HasPrefix(content, zipMagic) {
		return nil, nil
	}
	archive, err := openZip(content, int64(limits.Bytes)+3*8*maxBankEntries*int64(limits.Entries), limits)
	if err != nil || slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" || f.Name == "mimetype" }) {
		return nil, err
	}
	return archive, nil
}

var bankName = regexp.MustCompile(`^(?:(gabarito|observada|mascara)_(\d{1,6})|[^.].*_(\d{1,6})_(gabarito|observada|mascara))\.npy$`)

// ReadBank reads the matrices in a folder and those within it, in the order of their numbers.
func ReadBank(files fs.FS, limits Limits) ([]BankCase, error) {
	paths := map[string]map[string]string{} // by number and then by part
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		match := bankName.FindStringSubmatch(strings.ToLower(path.Base(name)))
		if err != nil || match == nil {
			return err
		}
		part, number := match[1]+match[4], match[2]+match[3]
		if paths[number] == nil {
			paths[number] = map[string]string{}
		}
		if other := paths[number][part]; other != "" {
			return refusal("bank-twice", i18n.Args{"Name": excerpt(name), "Other": excerpt(other)})
		}
		paths[number][part] = name
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(paths) == 0:
		return nil, refusal("bank-empty", nil)
	}

	var bank []BankCase
	entries := 0
	for _, number := range slices.SortedFunc(maps.Keys(paths), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }) {
		c, err := readBankCase(files, number, paths[number], limits)
		if err != nil {
			return nil, err
		}
		bank, entries = append(bank, c), entries+len(c.Truth.Entries())
		if len(paths) > MaxBankSize || entries > maxBankEntries*limits.Entries {
			return nil, refusal("bank-large", i18n.Args{"Count": MaxBankSize, "Entries": maxBankEntries * limits.Entries})
		}
	}
	return bank, nil
}

func readBankCase(files fs.FS, number string, paths map[string]string, limits Limits) (BankCase, error) {
	var parts []matrix.Matrix
	for _, part := range bankParts {
		if paths[part] == "" {
			return BankCase{}, refusal("bank-missing", i18n.Args{"Name": part + "_" + number + ".npy"})
		}
		m, err := readBankFile(files, paths[part], limits)
		if err == nil && len(parts) > 0 {
			err = sameShape(m, parts[0])
		}
		if err != nil {
			return BankCase{}, inFile(paths[part], err)
		}
		parts = append(parts, m)
	}
	truth, stated := parts[0], parts[1]
	if len(truth.Holes()) > 0 {
		return BankCase{}, inFile(paths["gabarito"], refusal("bank-holes", nil))
	}
	observed, err := Mask(truth, parts[2])
	if err != nil {
		return BankCase{}, inFile(paths["mascara"], err)
	}
	for c, x := range observed.All() {
		if !math.IsNaN(x) && !(math.Abs(stated.At(c.Row, c.Col)-x) <= 1e-6*math.Abs(x)) {
			return BankCase{}, inFile(paths["observada"], refusal("bank-disagrees", i18n.Args{"Line": c.Row + 1, "Column": c.Col + 1}))
		}
	}
	return BankCase{number, truth, observed}, nil
}

func readBankFile(files fs.FS, name string, limits Limits) (matrix.Matrix, error) {
	file, err := files.Open(name)
	if err != nil {
		return matrix.Matrix{}, err
	}
	defer file.Close()
	content, err := limits.ReadAll(file)
	if err != nil {
		return matrix.Matrix{}, err
	}
	return readNPY(content, limits)
}

func inFile(name string, err error) error {
	return refusal("within", i18n.Args{"Name": excerpt(path.Base(name)), "Cause": err})
}

func sameShape(m, other matrix.Matrix) error {
	if m.Rows() != other.Rows() || m.Cols() != other.Cols() {
		return refusal("shape", i18n.Args{"Rows": m.Rows(), "Cols": m.Cols(), "WantRows": other.Rows(), "WantCols": other.Cols()})
	}
	return nil
}

// Mask returns m without the entries at which mask has 0. The rest of mask must be 1.
func Mask(m, mask matrix.Matrix) (matrix.Matrix, error) {
	if err := sameShape(mask, m); err != nil {
		return m, err
	}
	var holes []matrix.Cell
	for c, x := range mask.All() {
		if x == 0 {
			holes = append(holes, c)
		} else if x != 1 {
			return m, refusal("mask", i18n.Args{"Line": c.Row + 1, "Column": c.Col + 1})
		}
	}
	if m = m.Hide(holes...); m.Blank() {
		return m, ErrNothingKnown
	}
	return m, nil
}
