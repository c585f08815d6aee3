package address

import (
	"slices"

	"matrizoculta/internal/lab"
)

// The tournament's paths, and the parameter that says how many draws it plays.
const (
	TournamentPath    = "/torneio"
	TournamentCSVPath = "/torneio.csv"
	DrawsParam        = "sorteios"
)

// DrawCounts returns how many draws a tournament may play.
func DrawCounts() []int { return []int{1, 10, 100, 1000} }

// Tournament is the state of the tournament page.
type Tournament struct {
	First     lab.Draw
	Draws     int
	Advanced  bool
	Data      string
	Projector bool
	Place     Place
}

// ParseTournament reads the tournament's state.
func ParseTournament(q Query) (Tournament, error) {
	s := Tournament{First: lab.Draw{Share: lab.DefaultShare}, Draws: 1, Data: q[DataParam]}
	err := read(q, s.table())
	return s, err
}

// Address returns the URL of the state.
func (s Tournament) Address() Address {
	if s.Projector {
		return s.Place.project(write(TournamentPath, s.table()))
	}
	return write(TournamentPath, s.table())
}

// CSV returns the URL of the table as a file.
func (s Tournament) CSV() Address {
	s.Projector, s.Place = false, Place{}
	return write(TournamentCSVPath, s.table())
}

func (s *Tournament) table() []param {
	return slices.Concat([]param{dataParam(&s.Data)}, drawParams(&s.First), []param{
		numberChoice(DrawsParam, &s.Draws, DrawCounts()...).when(s.Draws != 1),
		groupParam(&s.Advanced),
		flag(ProjectorParam, &s.Projector),
	}, s.Place.params())
}
