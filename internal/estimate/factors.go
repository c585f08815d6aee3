package estimate

import (
	"context"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// FactorModel is the model of [SVD] and of [ALS]. It estimates x̂ᵢⱼ = Σ uᵢₗ·vⱼₗ.
// The data is not centred, so the rank is that of the estimate itself.
type FactorModel struct {
	lowrank.Factors
	// Chosen means that the strategy chose the rank.
	Chosen bool

	observed matrix.Matrix
	method   lowrank.Method
	// steps have their factors only as far as maxKept allows, and at the end.
	steps []lowrank.Step
	kept  int
}

// maxKept is how many entries of its earlier factors a model keeps. A later step is worked out again when it is shown.
const maxKept = 200_000

func fitFactors(method lowrank.Method) fitter {
	return func(ctx context.Context, observed matrix.Matrix, s Strategy) (Model, error) {
		rank := s.Rank
		m := &FactorModel{Chosen: rank == 0, observed: observed, method: method}
		if m.Chosen {
			rank = method.ChooseRank(ctx, observed)
		}
		var last lowrank.Step
		for step := range method.Run(ctx, observed, rank) {
			last = step
			if entries := len(step.U.Entries()) + len(step.V.Entries()); m.kept+entries <= maxKept {
				m.kept += entries
			} else {
				step.Factors = lowrank.Factors{}
			}
			m.steps = append(m.steps, step)
		}
		m.steps[len(m.steps)-1], m.Factors = last, last.Canonical()
		return m, ctx.Err()
	}
}

// KeptEntries returns how many numbers the model keeps for its replay.
func (m *FactorModel) KeptEntries() int { return m.kept }

// step returns one of the steps, with its factors.
func (m *FactorModel) step(number int) lowrank.Step {
	step := m.steps[number]
	if step.Rank() > 0 {
		return step
	}
	for again := range m.method.Run(context.Background(), m.observed, m.Rank()) {
		if again.Round == step.Round && again.Kind == step.Kind {
			return again
		}
	}
	panic("a method took other steps when run again")
}

func (m *FactorModel) fillRow(i int, row []float64) {
	fillWith(row, func(j int) float64 { return m.At(i, j) })
}

// Margins are the two factors.
func (m *FactorModel) Margins() Margins { return Margins{Factors: &m.Factors} }

// Explain implements [Model].
func (m *FactorModel) Explain(c matrix.Cell) Explanation {
	row, col := knownCells(m.observed, inRow(c.Row)), knownCells(m.observed, inColumn(c.Col))
	return Explanation{
		Reason:   reasonFor(len(row), len(col)),
		Estimate: innerProduct(m.Factors, c),
		Sources:  append(row, col...),
		Margins:  m.Margins(),
	}
}

func innerProduct(f lowrank.Factors, c matrix.Cell) formula.Equation {
	layers := make([]formula.Expr, f.Rank())
	for l := range layers {
		u := formula.Named(indexed("u", c.Row, l), f.U.At(c.Row, l))
		v := formula.Named(indexed("v", c.Col, l), f.V.At(c.Col, l))
		layers[l] = formula.Product(u, v)
	}
	return estimateOf(c, formula.Sum(layers...))
}

// factorStages has the message and the line of pseudocode for each kind of step. The two methods start alike.
var factorStages = map[lowrank.StepKind]Stage{
	lowrank.Start:         {Name: "factors-start", Line: 2},
	lowrank.Raised:        {Name: "raise", Line: 3},
	lowrank.Refilled:      {Name: "refill", Line: 6},
	lowrank.FittedRows:    {Name: "fit-rows", Line: 5},
	lowrank.FittedColumns: {Name: "fit-columns", Line: 7},
}

// Replay takes a stage for each step.
func (m *FactorModel) Replay() Replay {
	r := Replay{Last: len(m.steps) - 1, StagesPerRound: 1, Stage: m.stage}
	for _, step := range m.steps {
		r.Losses = append(r.Losses, step.S)
		if step.Kind == lowrank.FittedRows {
			r.StagesPerRound = 2
		}
	}
	return r
}

func (m *FactorModel) stage(number int) Stage {
	step := m.step(number)
	solved := step.Kind == lowrank.FittedRows || step.Kind == lowrank.FittedColumns
	if !solved { // a solution must be shown as it was found
		step.Factors = step.Canonical()
	}
	step.Factors = step.SignedLike(m.Factors)
	then := &FactorModel{Factors: step.Factors}

	s := factorStages[step.Kind]
	s.Ordinal, s.Value = step.Round, step.S
	s.Matrix, s.Margins = fillRows(then, m.observed, m.observed.Rows()), then.Margins()
	s.Working = func(c matrix.Cell) formula.Equation { return innerProduct(step.Factors, c) }
	if solved {
		s.System = func(c matrix.Cell) System { return systemAt(m.observed, step, c) }
	}
	return s
}
