package address

import (
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

// The tournament's paths, and the parameter that says how many draws it plays.
const (
	TournamentPath    = "/torneio"
	TournamentCSVPath = "/torneio.csv"
	DrawsParam        = "sorteios"
)

// DrawCounts returns how many draws a tournament may play. With a slow strategy,
// a thousand would take minutes.
func DrawCounts(inPlay estimate.List) []int {
	if inPlay.Slow() {
		return []int{1, 10, 100}
	}
	return []int{1, 10, 100, 1000}
}

// Tournament is the state of the tournament page.
type Tournament struct {
	First    lab.Draw
	Draws    int
	Advanced bool
	Data     string
}

// ParseTournament reads the tournament's state.
func ParseTournament(q Query, offered estimate.List) (Tournament, error) {
	s := Tournament{First: lab.Draw{Share: lab.DefaultShare}, Draws: 1, Data: q[DataParam]}
	if err := read(q, s.table()); err != nil {
		return s, err
	}
	return s, numberChoice(DrawsParam, &s.Draws, DrawCounts(InPlay(offered, s.Advanced))...).read(q)
}

// Address returns the URL of the state.
func (s Tournament) Address() Address { return write(TournamentPath, s.table()) }

// CSV returns the URL of the table as a file.
func (s Tournament) CSV() Address { return write(TournamentCSVPath, s.table()) }

func (s *Tournament) table() []param {
	return append(append([]param{dataParam(&s.Data)}, drawParams(&s.First)...), numberChoice(DrawsParam, &s.Draws, DrawCounts(nil)...).when(s.Draws != 1), groupParam(&s.Advanced))
}
