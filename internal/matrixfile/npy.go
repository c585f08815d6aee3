package matrixfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"reflect"
	"regexp"

	"matrizoculta/internal/number"

	"codeberg.org/sbinet/npyio/npy"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
)

var plainNumbers = regexp.MustCompile(`^'?[<>|=]?(b1|[iu][1248]|f[48])'?$`)

// readArray reads an NPY file as a table. It says itself what is missing, so it gets no questions.
func readArray(content []byte, limits Limits, options Options) (matrix.Matrix, error) {
	m, err := readNPY(content, limits)
	if err != nil {
		return m, err
	}
	missing := newMarks(options.Missing)
	for c, x := range m.All() {
		if missing.has("", plain, x) {
			m.Set(c, math.NaN())
		}
	}
	if m.Blank() {
		return m, ErrNothingKnown
	}
	return m, nil
}

// readNPY reads an array of integers, floats or booleans. One of one dimension is a row.
func readNPY(content []byte, limits Limits) (m matrix.Matrix, err error) {
	damaged := refusal("damaged", i18n.Args{"Detail": "NPY"})
	// npyio takes as much memory as a header asks for, and panics on some that are malformed.
	if len(content) < 12 || content[6] != 1 && int64(binary.LittleEndian.Uint32(content[8:])) > int64(len(content)) {
		return m, damaged
	}
	defer func() {
		if recover() != nil {
			err = damaged
		}
	}()
	// npyio stops at version 2, from which version 3 differs only in the encoding of its header.
	const versionAt = 6
	start := bytes.Clone(content[:versionAt+1])
	if start[versionAt] == 3 {
		start[versionAt] = 2
	}
	reader, err := npy.NewReader(io.MultiReader(bytes.NewReader(start), bytes.NewReader(content[len(start):])))
	if err != nil {
		return m, damaged
	}
	about := reader.Header.Descr
	if !plainNumbers.MatchString(about.Type) {
		return m, refusal("dtype", i18n.Args{"Text": excerpt(about.Type)})
	}
	rows, cols := 1, 0
	switch len(about.Shape) {
	case 1:
		cols = about.Shape[0]
	case 2:
		rows, cols = about.Shape[0], about.Shape[1]
	default:
		return m, refusal("dimensions", i18n.Args{"Count": len(about.Shape)})
	}
	if err := limits.check(rows, cols); err != nil {
		return m, err
	}
	if rows <= 0 || cols <= 0 {
		return m, refusal("empty", nil)
	}
	element := npy.TypeFrom(about.Type)
	values := reflect.New(reflect.SliceOf(element))
	if rows*cols*int(element.Size()) > len(content) || reader.Read(values.Interface()) != nil {
		return m, damaged
	}

	m = matrix.Generate(rows, cols, func(i, j int) float64 {
		if about.Fortran {
			return asFloat(values.Elem().Index(j*rows + i))
		}
		return asFloat(values.Elem().Index(i*cols + j))
	})
	for c, x := range m.All() {
		if math.Abs(x) > MaxMagnitude {
			return m, ask("huge", c.Row+1, c.Col+1, number.Exact(x)).Cause
		}
	}
	return m, nil
}

func asFloat(v reflect.Value) float64 {
	switch {
	case v.CanFloat():
		return v.Float()
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	case v.Bool():
		return 1
	default:
		return 0
	}
}

// WriteNPY writes t's numbers as float64.
func WriteNPY(w io.Writer, t Table) error {
	return npy.Write(w, asRows(t.Matrix, func(x float64) float64 { return x }))
}

func asRows[T any](m matrix.Matrix, convert func(float64) T) [][]T {
	rows := make([][]T, m.Rows())
	for c, x := range m.All() {
		rows[c.Row] = append(rows[c.Row], convert(x))
	}
	return rows
}
