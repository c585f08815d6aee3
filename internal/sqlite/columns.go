package sqlite

import (
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"time"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// asJSON stores what it points to as JSON text.
type asJSON[T any] struct{ value *T }

func jsonOf[T any](value *T) asJSON[T] { return asJSON[T]{value} }

func (j asJSON[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j asJSON[T]) Scan(column any) error {
	*j.value = *new(T) // the last row's may still be in use
	return json.Unmarshal(fmt.Append(nil, column), j.value)
}

// asNames stores the source and the names of a round's matrix: the names of one
// from a file as JSON, and null for one from the catalogue.
type asNames struct{ matrix *lab.Identity }

func (n asNames) Value() (driver.Value, error) {
	if n.matrix.Source == lab.FromCatalogue {
		return "null", nil
	}
	return jsonOf(&n.matrix.Names).Value()
}

func (n asNames) Scan(column any) error {
	var names *lab.Names
	err := jsonOf(&names).Scan(column)
	n.matrix.Source = lab.FromCatalogue
	if names != nil {
		n.matrix.Source, n.matrix.Names = lab.FromFile, *names
	}
	return err
}

// asMillis stores a time as milliseconds since 1970, and the zero time as NULL.
type asMillis struct{ time *time.Time }

func (m asMillis) Value() (driver.Value, error) {
	return sql.NullInt64{Int64: m.time.UnixMilli(), Valid: !m.time.IsZero()}.Value()
}

func (m asMillis) Scan(column any) error {
	var millis sql.NullInt64
	err := millis.Scan(column)
	*m.time = time.Time{}
	if millis.Valid {
		*m.time = time.UnixMilli(millis.Int64)
	}
	return err
}

// Packing a slice of a fixed-size type cannot fail, nor can unpacking into one of the right length.

func pack(numbers []float64) []byte {
	blob, _ := binary.Append([]byte{}, binary.LittleEndian, numbers)
	return blob
}

func unpack(blob []byte) []float64 {
	numbers := make([]float64, len(blob)/8)
	_, _ = binary.Decode(blob, binary.LittleEndian, numbers)
	return numbers
}

func unpackMatrix(blob []byte, columns int) matrix.Matrix {
	entries := unpack(blob)
	return matrix.New(len(entries)/max(columns, 1), columns, entries)
}
