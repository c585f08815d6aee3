package address

import (
	"math"
	"slices"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
)

// The challenge's paths, and the parameter that hands in its guesses.
const (
	ChallengePath = "/desafio"
	WorksheetPath = "/desafio/folha"
	CheckParam    = "conferir"
)

// Challenge is the state of the challenge page.
type Challenge struct {
	Selection
	Typed Typed
	Check bool
}

// ParseChallenge reads the challenge's state.
func ParseChallenge(q Query, base Selection) (Challenge, error) {
	s := Challenge{Selection: base}
	err := read(q, s.table())
	return s, err
}

// Address returns the URL of the state.
func (s Challenge) Address() Address { return write(ChallengePath, s.table()) }

// Worksheet returns the URL of the same case on paper.
func (s Challenge) Worksheet() Address {
	blank := Challenge{Selection: s.Selection}
	return write(WorksheetPath, blank.table())
}

func (s *Challenge) table() []param {
	readTyped := func(q Query) (err error) {
		s.Typed, err = ParseTyped(q, s.Specimen.Truth)
		return err
	}
	return slices.Concat(s.matrixParams(), drawParams(&s.Draw), []param{groupParam(&s.Advanced), {readTyped, s.Typed.fields}, flag(CheckParam, &s.Check)})
}

// MaxGuess is the greatest size of a guess.
const MaxGuess = 1_000_000_000

// Guesses reads what was typed in some cells, and returns
// those of them whose text is no guess.
func (t Typed) Guesses(cells []matrix.Cell) (guesses map[matrix.Cell]float64, invalid []matrix.Cell) {
	guesses = map[matrix.Cell]float64{}
	for _, c := range cells {
		if x, ok := number.Parse(t[c]); ok && math.Abs(x) <= MaxGuess {
			guesses[c] = x
		} else if t[c] != "" {
			invalid = append(invalid, c)
		}
	}
	return guesses, invalid
}
