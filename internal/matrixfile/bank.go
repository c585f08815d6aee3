package matrixfile

import (
	"bytes"
	"fmt"
	"math"

	"codeberg.org/sbinet/npyio/npy"

	"matrizoculta/internal/matrix"
)

// File is a file's name and content.
type File struct {
	Name    string
	Content []byte
}

// BankFiles returns the three NumPy files in which the course keeps the matrix
// with that number: the truth, the observed matrix and the mask (1 = known).
func BankFiles(number int, truth, observed matrix.Matrix) ([]File, error) {
	same := func(x float64) float64 { return x }
	known := func(x float64) int64 {
		if math.IsNaN(x) {
			return 0
		}
		return 1
	}
	var files []File
	for _, part := range []struct {
		name string
		rows any
	}{
		{"gabarito", asRows(truth, same)},
		{"observada", asRows(observed, same)},
		{"mascara", asRows(observed, known)},
	} {
		var content bytes.Buffer
		if err := npy.Write(&content, part.rows); err != nil {
			return nil, err
		}
		files = append(files, File{fmt.Sprintf("%s_%02d.npy", part.name, number), content.Bytes()})
	}
	return files, nil
}

func asRows[T any](m matrix.Matrix, convert func(float64) T) [][]T {
	rows := make([][]T, m.Rows())
	for c, x := range m.All() {
		rows[c.Row] = append(rows[c.Row], convert(x))
	}
	return rows
}
