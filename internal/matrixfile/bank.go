package matrixfile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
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

// MaxBankSize is the most matrices that a bank may have.
const MaxBankSize = 500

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
func openZip(content []byte, unpacked int64) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, refusal("damaged", i18n.Args{"Detail": "ZIP"})
	}
	left := uint64(unpacked)
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return nil, refusal("bomb", i18n.Args{"Megabytes": unpacked / 1e6})
		}
		left -= file.UncompressedSize64
	}
	return archive, nil
}

// BankFile is a file that may belong to a bank.
type BankFile struct {
	// Path has slashes, and is valid UTF-8.
	Path string
	Open func() (io.ReadCloser, error)
}

// OpenBank returns the files in a zip, or nil if content is not a zip or is a workbook.
func OpenBank(content []byte, limits Limits) ([]BankFile, error) {
	if !bytes.HasPrefix(content, zipMagic) {
		return nil, nil
	}
	archive, err := openZip(content, int64(limits.Bytes)+int64(len(bankParts))*8*int64(limits.BankEntries))
	if err != nil {
		return nil, err
	}
	// Not as an fs.FS, which has no name for a file that Windows zipped with backslashes or in its own code page.
	files := []BankFile{}
	for _, file := range archive.File {
		if file.Name == "[Content_Types].xml" || file.Name == "mimetype" {
			return nil, nil
		}
		files = append(files, BankFile{strings.ToValidUTF8(strings.ReplaceAll(file.Name, `\`, "/"), "?"), file.Open})
	}
	return files, nil
}

// BankFolder returns the files in a folder and in those within it.
func BankFolder(folder fs.FS) (files []BankFile, err error) {
	err = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		files = append(files, BankFile{name, func() (io.ReadCloser, error) { return folder.Open(name) }})
		return err
	})
	return files, err
}

// Zip writes files as one archive.
func Zip(w io.Writer, files []File) error {
	archive := zip.NewWriter(w)
	for _, file := range files {
		entry, err := archive.Create(file.Name)
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.Content); err != nil {
			return err
		}
	}
	return archive.Close()
}

// bankName matches a part and a number in either order: gabarito_01.npy or name_01_gabarito.npy.
var bankName = regexp.MustCompile(
	`^(?:(gabarito|observada|mascara)_(\d{1,6})|[^.].*_(\d{1,6})_(gabarito|observada|mascara))\.npy$`)

// ReadBank reads the matrices in the order of their numbers. Its remarks are about the arrays that belong to none.
func ReadBank(files []BankFile, limits Limits) (bank []BankCase, remarks []*i18n.Error, err error) {
	paths := map[string]map[string]BankFile{} // by number and then by part
	var others []string
	for _, file := range files {
		name := strings.ToLower(path.Base(file.Path))
		match := bankName.FindStringSubmatch(name)
		if match == nil {
			if path.Ext(name) == ".npy" && name[0] != '.' {
				others = append(others, path.Base(file.Path))
			}
			continue
		}
		part, number := match[1]+match[4], match[2]+match[3]
		if paths[number] == nil {
			paths[number] = map[string]BankFile{}
		}
		if other, twice := paths[number][part]; twice {
			return nil, nil, refusal("bank-twice", i18n.Args{"Name": excerpt(file.Path), "Other": excerpt(other.Path)})
		}
		paths[number][part] = file
	}
	if len(paths) == 0 {
		return nil, nil, refusal("bank-empty", nil)
	}
	if others != nil {
		remarks = append(remarks, refusal("bank-others", i18n.Args{"Count": len(others), "Name": excerpt(others[0])}))
	}
	bank, err = readBankCases(paths, limits)
	return bank, remarks, err
}

func readBankCases(paths map[string]map[string]BankFile, limits Limits) ([]BankCase, error) {
	var bank []BankCase
	entries := 0
	numerically := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, number := range slices.SortedFunc(maps.Keys(paths), numerically) {
		c, err := readBankCase(number, paths[number], limits)
		if err != nil {
			return nil, err
		}
		bank, entries = append(bank, c), entries+len(c.Truth.Entries())
		if len(paths) > MaxBankSize || entries > limits.BankEntries {
			return nil, refusal("bank-large", i18n.Args{"Count": MaxBankSize, "Entries": limits.BankEntries})
		}
	}
	return bank, nil
}

func readBankCase(number string, paths map[string]BankFile, limits Limits) (BankCase, error) {
	var parts []matrix.Matrix
	for _, part := range bankParts {
		if paths[part].Open == nil {
			return BankCase{}, refusal("bank-missing", i18n.Args{"Name": part + "_" + number + ".npy"})
		}
		m, err := readBankFile(paths[part], limits)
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
			place := i18n.Args{"Line": c.Row + 1, "Column": c.Col + 1}
			return BankCase{}, inFile(paths["observada"], refusal("bank-disagrees", place))
		}
	}
	return BankCase{number, truth, observed}, nil
}

func readBankFile(named BankFile, limits Limits) (matrix.Matrix, error) {
	file, err := named.Open()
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

func inFile(file BankFile, err error) error {
	if _, explained := errors.AsType[*i18n.Error](err); !explained {
		err = damaged(err)
	}
	return refusal("within", i18n.Args{"Name": excerpt(path.Base(file.Path)), "Cause": err})
}

func sameShape(m, other matrix.Matrix) error {
	if m.Rows() != other.Rows() || m.Cols() != other.Cols() {
		return refusal("shape", i18n.Args{
			"Rows":     m.Rows(),
			"Cols":     m.Cols(),
			"WantRows": other.Rows(),
			"WantCols": other.Cols(),
		})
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
	m = m.Hide(holes...)
	if m.Blank() {
		return m, ErrNothingKnown
	}
	return m, nil
}
