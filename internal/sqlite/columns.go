package sqlite

import (
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"time"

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
