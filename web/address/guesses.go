package address

import (
	"errors"
	"math"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/number"
)

// ErrGuessTooLarge refuses a guess larger than any table's entry may be.
var ErrGuessTooLarge = errors.New("the guess is too large")

// Refusal is a cell whose text is no guess.
type Refusal struct {
	matrix.Cell
	// Err is [ErrGuessTooLarge] or an error of [number.Format.Read].
	Err error
}

// Guesses reads what was typed in some holes of an observed matrix, as a page in that format would mean it.
func (t Typed) Guesses(
	f number.Format, observed matrix.Matrix, holes []matrix.Cell,
) (map[matrix.Cell]float64, []Refusal) {
	guesses := map[matrix.Cell]float64{}
	var refusals []Refusal
	likely := number.SizesOf(observed.Entries())
	for _, c := range holes {
		if t[c] == "" {
			continue
		}
		x, err := f.Read(t[c], likely)
		if math.Abs(x) > matrixfile.MaxMagnitude {
			err = ErrGuessTooLarge
		}
		if err != nil {
			refusals = append(refusals, Refusal{c, err})
		} else {
			guesses[c] = x
		}
	}
	return guesses, refusals
}

// AsTyped writes guesses for the boxes of an observed matrix. It undoes [Typed.Guesses].
func AsTyped(f number.Format, observed matrix.Matrix, guesses map[matrix.Cell]float64) Typed {
	typed := Typed{}
	likely := number.SizesOf(observed.Entries())
	for c, x := range guesses {
		typed[c] = f.Typed(x, likely)
	}
	return typed
}
