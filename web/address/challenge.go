package address

import (
	"slices"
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

// Draft names the case, under which a browser keeps its guesses. The share is no
// part of it: holes nest, so the guesses still apply.
func (s Challenge) Draft() string {
	blank := Challenge{Selection: s.Selection}
	blank.Place = Place{}
	return blank.Address().Without(ShareParam).Without(GroupParam).String()
}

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
	return slices.Concat(s.matrixParams(), drawParams(&s.Draw), []param{
		groupParam(&s.Advanced),
		{readTyped, s.Typed.fields},
		flag(CheckParam, &s.Check),
	}, s.Place.params())
}
