package address

import (
	"errors"
	"math"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
)

// The names of the lab's own parameters.
const (
	StrategyParam  = "estrategia"
	ViewParam      = "vista"
	CellParam      = "celula"
	PeerParam      = "vizinha"
	PanelParam     = "painel"
	StepParam      = "passo"
	PlayParam      = "tocar"
	HideParam      = "ocultar"
	RevealParam    = "revelar"
	RankParam      = "posto"
	AnswerParam    = "resposta"
	ProjectorParam = "projetar"
)

// View is what the grid shows.
type View string

// The four views.
const (
	Observed  View = "observada"
	Estimated View = "estimada"
	True      View = "verdadeira"
	Errors    View = "erro"
)

// Views returns the views in the page's order.
func Views() []View { return []View{Observed, Estimated, True, Errors} }

// Panel is what the card under the scores shows.
type Panel string

// The panels.
const (
	Why     Panel = "porque"
	Steps   Panel = "passos"
	Factors Panel = "fatores"
	Rank    Panel = "posto"
	Curve   Panel = "curva"
	Copy    Panel = "copiar"
)

// Panels returns the panels in the page's order.
func Panels() []Panel { return []Panel{Why, Steps, Factors, Rank, Curve, Copy} }

// NeedsRank reports whether only a strategy that takes a rank has the panel.
func (p Panel) NeedsRank() bool { return p == Factors || p == Rank }

// HasSteps reports whether the panel shows one step of the strategy at a time.
func (p Panel) HasSteps() bool { return p == Steps || p == Factors }

// LastStep is where the panel of factors starts, however many steps there are.
const LastStep = -1

// Answer is whether the page holds back the truth and the scores. The zero
// value shows them; Uncovered does too, but covers the next case again.
type Answer string

// The states of a guessing game.
const (
	Covered   Answer = "coberta"
	Uncovered Answer = "revelada"
)

// Lab is the state of the lab page.
type Lab struct {
	Selection
	Strategy string
	// Rank is 0 to let a strategy choose its own.
	Rank  int
	View  View
	Edits lab.Edits
	Cell  *matrix.Cell
	// Rejected is what was typed for Cell, if it cannot be its value. Ambiguity is set if that is why.
	Rejected  string
	Ambiguity *number.AmbiguousError
	// Peer is the row, from 1, whose similarity is open.
	Peer      int
	Panel     Panel
	Step      int
	Playing   bool
	Projector bool
	Answer    Answer

	offered estimate.List
	format  number.Format
}

// NewLab returns the lab's default state for a selection.
func NewLab(s Selection, offered estimate.List) Lab {
	return Lab{Selection: s, Strategy: InPlay(offered, s.Advanced)[0].ID, View: Estimated, Panel: Why, offered: offered}
}

// ParseLab reads the state of a lab page that writes numbers in a format. How many
// steps there are is for the caller to check.
func ParseLab(q Query, base Selection, offered estimate.List, f number.Format) (Lab, error) {
	s := NewLab(base, offered)
	s.format = f
	_, hasStep := q[StepParam]
	if hasStep {
		s.Panel = Steps
	}
	if isFirstVisit(q) {
		s.View = Observed
	}
	if err := read(q, s.table()); err != nil {
		return s, err
	}
	if s.Panel == Factors && !hasStep {
		s.Step = LastStep
	}
	if rows := s.Specimen.Truth.Rows(); s.Peer > rows {
		return s, OutOfRange(PeerParam, q[PeerParam], 1, rows)
	}
	if s.Rank > s.HighestRank() {
		return s, OutOfRange(RankParam, q[RankParam], 0, s.HighestRank())
	}
	if !s.Projector && s.Answer == Uncovered { // the game ends there
		s.Answer = ""
	}
	return s.WithStrategy(s.Strategy), nil
}

// isFirstVisit reports whether a query names neither a matrix nor anything
// about a strategy. The page then shows the holes before anything fills them.
func isFirstVisit(q Query) bool {
	names := []string{
		DataParam, MatrixParam, EntriesParam, StrategyParam, CellParam, PanelParam, StepParam, ProjectorParam,
	}
	return !slices.ContainsFunc(names, func(name string) bool { return q[name] != "" })
}

// Unfilled returns the state that shows the holes as they are, for someone who comes from another page.
func (s Lab) Unfilled() Lab {
	s.View = Observed
	return s
}

// Rewound returns the state at the step with which its panel starts.
func (s Lab) Rewound() Lab {
	s.Step = 0
	if s.Panel == Factors {
		s.Step = LastStep
	}
	return s
}

// WithStrategy returns the state with another strategy on offer, its group in
// play, and a panel that it has.
func (s Lab) WithStrategy(id string) Lab {
	strategy, _ := s.offered.Find(id)
	s.Strategy, s.Advanced = id, s.Advanced || strategy.Kind == estimate.Advanced
	if s.Panel.NeedsRank() && !strategy.Ranked {
		s.Panel = Why
	}
	return s
}

// Strategies returns those that the page compares.
func (s Lab) Strategies() estimate.List { return InPlay(s.offered, s.Advanced).WithRank(s.Rank) }

// HighestRank returns the highest rank that may be asked for.
func (s Lab) HighestRank() int {
	return min(s.Specimen.Truth.Rows(), s.Specimen.Truth.Cols(), estimate.MaxRank)
}

// Address returns the URL of the state.
func (s Lab) Address() Address {
	if s.Projector {
		return s.Place.project(write("/", s.table()))
	}
	return write("/", s.table())
}

func (s *Lab) table() []param {
	truth := &s.Specimen.Truth
	return slices.Concat(
		s.matrixParams(),
		[]param{choice(StrategyParam, &s.Strategy, s.offered.IDs()...)},
		drawParams(&s.Draw),
		[]param{
			groupParam(&s.Advanced),
			whole(RankParam, &s.Rank, 0, estimate.MaxRank).when(s.Rank != 0),
			choice(ViewParam, &s.View, Views()...).when(s.View != Estimated),
			optionalCell(CellParam, &s.Cell, truth),
			whole(PeerParam, &s.Peer, 1, math.MaxInt16).when(s.Peer != 0),
			choice(PanelParam, &s.Panel, Panels()...).when(s.Panel != Why && s.Panel != Steps),
			whole(StepParam, &s.Step, 0, math.MaxInt16).when(s.Panel.HasSteps() && s.Step != LastStep),
			flag(PlayParam, &s.Playing).when(s.Panel.HasSteps()),
			cellList(HideParam, &s.Edits.Hidden, truth),
			cellList(RevealParam, &s.Edits.Revealed, truth),
			{s.readValues, s.writeValues},
			flag(ProjectorParam, &s.Projector),
			choice(AnswerParam, &s.Answer, Covered, Uncovered).when(s.Projector || s.Answer == Covered),
		},
		s.Place.params(),
	)
}

// NewValuePrefix starts every [NewValueName].
const NewValuePrefix = "novo-"

// NewValueName names the input that changes a cell's value. It is not the
// parameter that keeps the value, so a slip of the finger loses no earlier change.
func NewValueName(c matrix.Cell) string { return NewValuePrefix + CellName(c) }

func (s *Lab) readValues(q Query) error {
	s.Edits.Values = map[matrix.Cell]float64{}
	for _, prefix := range []string{InputPrefix, NewValuePrefix} {
		typed, err := parseFamily(q, prefix, s.Specimen.Truth)
		if err != nil {
			return err
		}
		for c, text := range typed {
			x, ok := parseValue(text)
			if prefix == NewValuePrefix { // typed by a person, where the others are written by the page
				x, err = s.format.Read(text, number.AnySize())
				s.Ambiguity, _ = errors.AsType[*number.AmbiguousError](err)
				ok = err == nil && isValue(x)
			}
			switch {
			case ok && x == s.Specimen.Truth.At(c.Row, c.Col):
				delete(s.Edits.Values, c)
			case ok:
				s.Edits.Values[c] = x
			case s.Cell != nil && *s.Cell == c:
				s.Rejected = text
			default:
				return &Error{Name: prefix + CellName(c), Value: text, Want: "want.value", Args: ValueLimits()}
			}
		}
	}
	return nil
}

func (s *Lab) writeValues() []Field {
	typed := Typed{}
	for c, x := range s.Edits.Values {
		typed[c] = number.Exact(x)
	}
	return typed.fields()
}
