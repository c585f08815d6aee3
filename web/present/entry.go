package present

import (
	"cmp"
	"math"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// entry is what a grid has in a cell, before it is written in a table or painted as a pixel.
type entry struct {
	value float64
	style style
	shade heat.Shade
	marks view.Marks
	// truth is written under the value, if withTruth.
	truth     float64
	withTruth bool
}

// style is how an entry is written.
type style uint8

const (
	asExact style = iota
	asEstimate
	asDifference
	asGuess
	asBackdrop
	asQuestionMark
	asEmptyBox
	// asInput is left for the caller to fill.
	asInput
)

// painter writes and colours the cells of one case.
type painter struct {
	Presenter
	values, errors heat.Scale
	// decimals is how many an estimate gets, and the most that an entry does.
	decimals, most int
}

// newPainter takes its value scale from visible, which must be the observed
// matrix wherever the truth is withheld. Numbers get as many decimals as the data
// has; if it has no end of them, enough for three digits of its range.
func (p Presenter) newPainter(visible matrix.Matrix) painter {
	low, high := visible.Range()
	paint := painter{Presenter: p, values: heat.Values(low, high), decimals: 1, most: address.MaxDecimals}
	for _, x := range visible.Entries() {
		for math.Abs(number.Round(x, paint.decimals)-x) > 1e-12*math.Abs(x) {
			paint.decimals++
			if paint.decimals > address.MaxDecimals {
				paint.decimals = min(max(2-int(math.Floor(math.Log10(cmp.Or(high-low, 1)))), 0), 12)
				paint.most = paint.decimals
				return paint
			}
		}
	}
	return paint
}

// withErrors sets the error scale to fit every one of differences, so that
// their colours can be compared. Rounding noise stays white.
func (p painter) withErrors(differences ...matrix.Matrix) painter {
	limit := math.Pow10(-p.decimals)
	for _, m := range differences {
		low, high := m.Range()
		limit = max(limit, -low, high)
	}
	p.errors = heat.Errors(limit)
	return p
}

// misses returns estimate − truth in the case's holes, and NaN elsewhere.
func misses(c lab.Case, completed matrix.Matrix) matrix.Matrix {
	return matrix.Generate(completed.Rows(), completed.Cols(), func(i, j int) float64 {
		if c.Observed.Known(i, j) {
			return math.NaN()
		}
		return completed.At(i, j) - c.Truth.At(i, j)
	})
}

func (p painter) exact(x float64) string { return p.Short(x, p.most) }

func (e entry) marked(marks view.Marks) entry {
	e.marks |= marks
	return e
}

func (e entry) above(truth float64) entry {
	e.truth, e.withTruth = truth, true
	return e
}

func hole() entry { return entry{style: asQuestionMark, marks: view.Hole} }

// backdrop is an entry with no colour: a known one in a grid of errors or, for
// NaN, one that was missing from a visitor's table.
func backdrop(x float64) entry {
	e := entry{value: x, style: asBackdrop}
	if math.IsNaN(x) {
		e.marks = view.Gap
	}
	return e
}

func (p painter) value(x float64) entry {
	if math.IsNaN(x) {
		return backdrop(x)
	}
	return entry{value: x, shade: p.values.Shade(x)}
}

func (p painter) estimate(x float64, marks view.Marks) entry {
	if math.IsNaN(x) {
		return hole()
	}
	return entry{value: x, style: asEstimate, shade: p.values.Shade(x), marks: marks}
}

func (p painter) difference(x float64, marks view.Marks) entry {
	if math.IsNaN(x) {
		return hole()
	}
	return entry{value: x, style: asDifference, shade: p.errors.Shade(x), marks: marks}
}

// guess is coloured by its error, and stands above its truth.
func (p painter) guess(x, truth float64, marks view.Marks) entry {
	return entry{value: x, style: asGuess, shade: p.errors.Shade(x - truth), marks: marks}.above(truth)
}

// revealed is a truth, coloured by the error of a guess that is not written.
func (p painter) revealed(guess, truth float64, marks view.Marks) entry {
	return entry{value: truth, shade: p.errors.Shade(guess - truth), marks: marks}
}

// write returns an entry as a cell of a table.
func (p painter) write(e entry) view.Cell {
	cell := view.Cell{Shade: e.shade.Class(), Marks: e.marks}
	switch e.style {
	case asExact:
		cell.Text = p.exact(e.value)
	case asEstimate:
		cell.Text = p.Fixed(e.value, p.decimals)
	case asDifference:
		cell.Text = p.Signed(e.value, p.decimals)
	case asGuess:
		cell.Text = p.Short(e.value, p.decimals+1)
	case asBackdrop:
		cell.Text, cell.Shade = p.exact(e.value), "backdrop"
	case asQuestionMark:
		cell.Text = "?"
	case asEmptyBox:
		cell.Shade = "to-fill"
	}
	if e.withTruth {
		cell.Truth = p.exact(e.truth)
	}
	return cell
}

func (p painter) valueRamp() view.Ramp {
	return view.Ramp{
		Name:  p.T("legend.value"),
		Class: "ramp-v",
		Low:   p.exact(p.values.Low),
		High:  p.exact(p.values.High),
	}
}

func (p painter) errorRamp(name string) view.Ramp {
	return view.Ramp{
		Name:  p.T(name),
		Class: "ramp-e",
		Low:   p.Signed(p.errors.Low, p.decimals),
		High:  p.Signed(p.errors.High, p.decimals),
	}
}
