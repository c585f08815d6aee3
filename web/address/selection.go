package address

import (
	"math"
	"slices"
	"strings"
	"sync"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
)

// The names of the parameters that choose a case.
const (
	MatrixParam  = "matriz"
	EntriesParam = "entradas"
	ShareParam   = "ocultas"
	DrawParam    = "sorteio"
	GroupParam   = "grupo"
)

// WaitParam asks for a page only once all of it is worked out, for a browser with no scripts.
const WaitParam = "esperar"

// Selection is a matrix and a draw. It follows a visitor from page to page.
type Selection struct {
	Specimen lab.Specimen
	Draw     lab.Draw
	// Advanced brings in the second group of strategies.
	Advanced bool
	// Shelf has the matrices to choose from: those of the dataset Data, or else the twelve.
	Shelf []lab.Specimen
	Data  string
	// DataName is that dataset's name.
	DataName string
	// Place is the slide of a lesson that the visitor is on, or has come from.
	Place Place
}

// InPlay returns those of the strategies on offer that a page with the second
// group on, or off, compares.
func InPlay(offered estimate.List, advanced bool) estimate.List {
	if simple := offered.Simple(); !advanced && len(simple) > 0 {
		return simple
	}
	return offered
}

// At returns the selection at another matrix and draw.
func (s Selection) At(specimen lab.Specimen, d lab.Draw) Selection {
	s.Specimen, s.Draw = specimen, d
	return s
}

func groupParam(advanced *bool) param {
	const name = "posto-baixo"
	return single(GroupParam, func(text string) error {
		*advanced = text == name
		if !*advanced {
			return NotAmong(GroupParam, text, []string{name})
		}
		return nil
	}, func() string { return name }).when(*advanced)
}

// DefaultSelection is the first matrix at the standard draw.
func DefaultSelection() Selection { return DataSelection("", twelve()) }

var twelve = sync.OnceValue(lab.Specimens)

// Tournament returns the tournament on the same shelf and draw.
func (s Selection) Tournament() Tournament {
	return Tournament{First: s.Draw, Draws: 1, Advanced: s.Advanced, Data: s.Data, Place: s.Place}
}

// Case returns the selected case.
func (s Selection) Case() lab.Case { return s.Specimen.Case(s.Draw) }

func (s *Selection) matrixParam() param {
	return single(MatrixParam, func(text string) error {
		var ids []string
		for _, specimen := range s.Shelf {
			ids = append(ids, specimen.ID)
			if strings.EqualFold(specimen.ID, text) {
				s.Specimen = specimen
				return nil
			}
		}
		return NotAmong(MatrixParam, text, ids)
	}, func() string { return s.Specimen.ID })
}

func (s *Selection) matrixParams() []param {
	return []param{
		dataParam(&s.Data),
		s.matrixParam(),
		single(EntriesParam, func(text string) (err error) {
			s.Specimen, err = parseEntries(text)
			return err
		}, func() string { return formatEntries(s.Specimen) }).when(s.Specimen.Source == lab.FromURL),
	}
}

func drawParams(d *lab.Draw) []param {
	return []param{numberChoice(ShareParam, &d.Share, lab.Shares()...), whole(DrawParam, &d.Number, 0, lab.MaxDraw)}
}

// Limits on a matrix in a URL, and on a value put in a cell. Within them the
// grid can show exactly the value that the strategies use.
const (
	MaxSide     = 20
	MaxValue    = 1_000_000
	MaxDecimals = 4
)

// ValueLimits are the arguments of the messages that state those limits.
func ValueLimits() i18n.Args {
	return i18n.Args{"Side": MaxSide, "Decimals": MaxDecimals}
}

func parseValue(text string) (float64, bool) {
	x, ok := number.Parse(text)
	return x, ok && isValue(x)
}

func isValue(x float64) bool { return math.Abs(x) <= MaxValue && number.Round(x, MaxDecimals) == x }

// InURL returns a case as a matrix that a link carries, and whether one can.
func InURL(c lab.Case) (s lab.Specimen, fits bool) {
	holes := c.Observed.Holes()
	isUnfit := func(x float64) bool { return !isValue(x) }
	fits = len(holes) > 0 && max(c.Truth.Rows(), c.Truth.Cols()) <= MaxSide
	return lab.URLSpecimen(c.Truth, holes), fits && !slices.ContainsFunc(c.Truth.Entries(), isUnfit)
}

// parseEntries reads rows split by ";" of numbers split by ",". A "*" before a
// number hides it: "*1,5;1,5".
func parseEntries(text string) (lab.Specimen, error) {
	bad := &Error{Name: EntriesParam, Value: text, Want: "want.entries", Args: ValueLimits()}
	var rows [][]float64
	var holes []matrix.Cell
	for line := range strings.SplitSeq(strings.TrimSuffix(text, ";"), ";") {
		var row []float64
		for item := range strings.SplitSeq(line, ",") {
			digits, hidden := strings.CutPrefix(strings.TrimSpace(item), "*")
			x, ok := parseValue(digits)
			if !ok || len(row) == MaxSide {
				return lab.Specimen{}, bad
			}
			if hidden {
				holes = append(holes, matrix.Cell{Row: len(rows), Col: len(row)})
			}
			row = append(row, x)
		}
		rows = append(rows, row)
		if len(rows) > MaxSide || len(row) != len(rows[0]) {
			return lab.Specimen{}, bad
		}
	}
	return lab.URLSpecimen(matrix.FromRows(rows...), holes), nil
}

func formatEntries(s lab.Specimen) string {
	var holes []matrix.Cell
	if !s.Mask.FollowsDraw() {
		holes = s.Holes(lab.Draw{})
	}
	var text strings.Builder
	for c, x := range s.Truth.All() {
		if c.Col > 0 {
			text.WriteByte(',')
		} else if c.Row > 0 {
			text.WriteByte(';')
		}
		if slices.Contains(holes, c) {
			text.WriteByte('*')
		}
		text.WriteString(number.Exact(x))
	}
	return text.String()
}
