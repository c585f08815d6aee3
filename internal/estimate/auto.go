package estimate

import (
	"context"
	"math"

	"matrizoculta/internal/ensemble"
	"matrizoculta/internal/formula"
	"matrizoculta/internal/matrix"
)

// The reasons for an estimate of [Auto] that was held at a bound.
const (
	LowerBound Reason = "lower-bound"
	UpperBound Reason = "upper-bound"
)

// AutoModel is the model of [Auto]: a weighted mean of many others.
type AutoModel struct {
	ensemble.Result
	observed matrix.Matrix
}

func fitAuto(ctx context.Context, observed matrix.Matrix, s Strategy) (Model, error) {
	result, err := ensemble.Fit(ctx, observed, s.OnDraft)
	return &AutoModel{result, observed}, err
}

func (m *AutoModel) fillRow(i int, row []float64) {
	fillWith(row, func(j int) float64 { return m.At(i, j) })
}

// Margins implements [Model].
func (m *AutoModel) Margins() Margins { return Margins{} }

// Explain implements [Model]. A copied entry's reason is the id of its rule.
func (m *AutoModel) Explain(c matrix.Cell) Explanation {
	if copied, ok := m.Copies[c]; ok {
		source := formula.Named(indexed("x", copied.From.Row, copied.From.Col), m.At(c.Row, c.Col))
		return Explanation{
			Reason:   Reason(copied.Rule),
			Estimate: estimateOf(c, source),
			Sources:  []matrix.Cell{copied.From},
		}
	}
	var terms []formula.Expr
	for _, t := range m.used() {
		terms = append(terms, formula.Product(formula.Number(t.Weight), formula.Number(t.Completed.At(c.Row, c.Col))))
	}
	e := Explanation{Reason: Usual, Estimate: estimateOf(c, formula.Sum(terms...))}
	estimate, mix := m.At(c.Row, c.Col), m.Mix(c.Row, c.Col)
	if math.Abs(estimate-mix) <= 1e-10*math.Abs(estimate) {
		return e
	}
	switch low, high := m.Bounds(c.Col); {
	case mix < low:
		e.Reason, e.SupportKind = LowerBound, "unbounded"
	case mix > high:
		e.Reason, e.SupportKind = UpperBound, "unbounded"
	default:
		e.Reason, e.SupportKind = Rounded, "mix"
	}
	e.Support = []formula.Equation{{Name: "y", Expr: e.Estimate.Expr}}
	e.Estimate = estimateOf(c, formula.Number(estimate))
	return e
}

func (m *AutoModel) used() []ensemble.Trial {
	var used []ensemble.Trial
	for _, t := range m.Trials {
		if t.Weight > 0 {
			used = append(used, t)
		}
	}
	return used
}

// Replay shows the exact copies, then the answer of each model with a weight, then their mix.
func (m *AutoModel) Replay() Replay {
	used := m.used()
	return Replay{Last: len(used) + 2, Stage: func(number int) Stage {
		switch number {
		case 0:
			return startStage(m.observed)
		case 1:
			return Stage{Name: "copies", Ordinal: len(m.Copies), Matrix: m.Given}
		case len(used) + 2:
			return Stage{Name: "mix", Matrix: fillRows(m, m.observed, m.observed.Rows())}
		default:
			t := used[number-2]
			return Stage{Name: "member", Member: t.ID, Value: t.Weight, Matrix: t.Completed}
		}
	}}
}
