package address

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// RoomsPath is where a room is opened or joined.
const RoomsPath = "/sala"

// The paths within a room.
const (
	RoomHome      = ""
	RoomJoin      = "/entrar"
	RoomGuesses   = "/palpites"
	RoomCells     = "/celulas"
	RoomEvents    = "/eventos"
	RoomPanel     = "/painel"
	RoomRound     = "/rodada"
	RoomReveal    = "/revelar"
	RoomTime      = "/tempo"
	RoomNames     = "/nomes"
	RoomNetwork   = "/rede"
	RoomManage    = "/gerenciar"
	RoomRemove    = "/remover"
	RoomRelease   = "/liberar"
	RoomDelete    = "/apagar"
	RoomResults   = "/resultados.csv"
	RoomStandings = "/classificacao.csv"
)

// The parameters and form fields of rooms.
const (
	CodeParam      = "codigo"
	NameParam      = "nome"
	KeyParam       = "chave"
	RoundParam     = "rodada"
	TimeLimitParam = "tempo"
	SeatParam      = "lugar"
	StandingsParam = "geral"
	// PhaseParam tells a stream what its page shows already.
	PhaseParam     = "fase"
	HideNamesParam = "ocultar"
	// LastCallParam hands in the cells that are numbers, as there is no time to mend the rest.
	LastCallParam = "final"
	// FinishedParam tells the host that a student is done, and OrderParam is a [classroom.Change]'s order.
	FinishedParam = "terminei"
	OrderParam    = "ordem"
	// HandOverParam is the address of this computer at which the host's page is wanted.
	HandOverParam = "para"
	// RoleParam says which stream a page wants, since a host's browser may also have a seat.
	RoleParam = "papel"
)

// The values of [RoleParam].
const (
	AsHost    = "painel"
	AsStudent = "estudante"
)

// InRoom returns the address of a path within a room.
func InRoom(code, path string) Address { return Address{Path: RoomsPath + "/" + code + path} }

// RoomSelection returns what a host picks from: the room's own matrices, then the twelve.
func RoomSelection(own []lab.Specimen) Selection {
	return DataSelection("", slices.Concat(lab.SmallestFirst(own), lab.SmallestFirst(twelve())))
}

// ParsePlan reads the form that starts a round.
func ParsePlan(form Query, base Selection) (classroom.Plan, error) {
	var seconds, number int
	err := read(form, []param{
		base.matrixParam(),
		numberChoice(ShareParam, &base.Draw.Share, lab.Shares()...),
		whole(TimeLimitParam, &seconds, 0, int(classroom.MaxTimeLimit.Seconds())),
		whole(RoundParam, &number, 1, classroom.MaxRounds+1),
	})
	return classroom.Plan{
		Number:    number,
		Specimen:  base.Specimen,
		Share:     base.Draw.Share,
		TimeLimit: time.Duration(seconds) * time.Second,
	}, err
}

// ParseExtraTime reads how much time to add to a round; the default is a minute.
func ParseExtraTime(form Query) (time.Duration, error) {
	seconds := 60
	err := whole(TimeLimitParam, &seconds, 1, int(classroom.MaxTimeLimit.Seconds())).read(form)
	return time.Duration(seconds) * time.Second, err
}

// ParseChange reads a form that names only some cells, of which an empty one is
// now blank. The change's guesses are left for the caller to read from typed.
func ParseChange(form url.Values, within matrix.Matrix) (change classroom.Change, typed Typed, err error) {
	q := NewQuery(form)
	if text, ok := q[OrderParam]; ok {
		change.Order, err = strconv.ParseInt(text, 10, 64)
		if err != nil {
			return change, nil, OutOfRange(OrderParam, text, 0, math.MaxInt)
		}
	}
	if err := flag(FinishedParam, &change.Finished).read(q); err != nil {
		return change, nil, err
	}
	cells := Query{}
	for name := range form {
		cells[name] = q[name]
	}
	typed, err = ParseTyped(cells, within)
	return change, typed, err
}

// ParseNumber reads a field that holds a whole number, or 0 if it is missing.
func ParseNumber(form Query, name string) (n int, err error) {
	err = whole(name, &n, 0, math.MaxInt32).read(form)
	return n, err
}

// HostPanel is the state of the host's page.
type HostPanel struct {
	Code string
	// Standings, if it is the last round's number, shows the table of all rounds in place of that one's.
	Standings int
	// Cell is the hole whose guesses are on show.
	Cell *matrix.Cell
}

// ParseHostPanel reads the host's page's state. A cell that is no hole of
// observed is left over from an earlier round, and is dropped.
func ParseHostPanel(q Query, code string, observed matrix.Matrix) HostPanel {
	s := HostPanel{Code: code}
	s.Standings, _ = ParseNumber(q, StandingsParam) // any other value shows the round
	if c, err := parseCell(CellParam, q[CellParam], observed); err == nil && slices.Contains(observed.Holes(), c) {
		s.Cell = &c
	}
	return s
}

// Address returns the URL of the state.
func (s HostPanel) Address() Address { return write(InRoom(s.Code, RoomPanel).Path, s.table()) }

// Events returns the URL of the stream for a page in this state that shows a phase.
func (s HostPanel) Events(phase string) Address {
	return write(InRoom(s.Code, RoomEvents).Path, s.table()).With(RoleParam, AsHost).With(PhaseParam, phase)
}

func (s *HostPanel) table() []param {
	return []param{
		optionalCell(CellParam, &s.Cell, nil),
		whole(StandingsParam, &s.Standings, 0, classroom.MaxRounds).when(s.Standings != 0),
	}
}

// StudentEvents returns the URL of the stream for a student's page that shows a phase.
func StudentEvents(code, phase string) Address {
	return InRoom(code, RoomEvents).With(RoleParam, AsStudent).With(PhaseParam, phase)
}
