package present

import (
	"cmp"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

// matrixWords is what a page calls a matrix and, if anything, its rows and columns.
type matrixWords struct {
	name, about string
	rows, cols  []string
}

func (p Presenter) wordsFor(m lab.Identity) matrixWords {
	switch m.Source {
	case lab.FromFile:
		return matrixWords{
			name:  cmp.Or(m.Names.Title, p.T("data.pasted")),
			about: p.T("data.about"),
			rows:  m.Names.Rows,
			cols:  m.Names.Cols,
		}
	case lab.FromURL:
		return matrixWords{name: p.T("own.name"), about: p.T("own.about")}
	default:
		key := "matrix." + m.ID
		return matrixWords{
			name:  p.T(key + ".name"),
			about: p.T(key + ".about"),
			rows:  p.optionalList(key + ".rows"),
			cols:  p.optionalList(key + ".columns"),
		}
	}
}

func (p Presenter) optionalList(id string) []string {
	if !p.Has(id) {
		return nil
	}
	return strings.Split(p.T(id), ", ")
}

func (p Presenter) matrixName(m lab.Identity) string { return p.wordsFor(m).name }

func (p Presenter) isTeams(id string) bool {
	s, _ := p.Offered.Find(id)
	return s.Kind == estimate.TeamFunction
}

// strategyKey returns the id of one of a strategy's messages. All teams' functions share theirs.
func (p Presenter) strategyKey(id, part string) string {
	if p.isTeams(id) {
		id = "team"
	}
	return "strategy." + id + "." + part
}

func (p Presenter) strategyName(id string) string { return p.strategyLabel(id, "name") }

func (p Presenter) strategyLabel(id, part string) string {
	if p.isTeams(id) {
		return id
	}
	return p.T(p.strategyKey(id, part))
}
