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
	steps    []lowrank.Step
}

// maxReplayed is the most entries of a matrix whose earlier steps are kept. Those of a tall one would fill the memory.
const maxReplayed = 100_000

func fitFactors(method lowrank.Method) fitter {
	return func(ctx context.Context, observed matrix.Matrix, rank int) (Model, error) {
		m := &FactorModel{Chosen: rank == 0, observed: observed}
		if m.Chosen {
			rank = method.ChooseRank(ctx, observed)
		}
		for step := range method.Run(ctx, observed, rank) {
			if len(observed.Entries()) > maxReplayed {
				m.steps = nil
			}
			m.steps = append(m.steps, step)
		}
		m.Factors = m.steps[len(m.steps)-1].Canonical()
		return m, ctx.Err()
	}
}

// KeptEntries returns how many numbers the model keeps for its replay, at most.
func (m *FactorModel) KeptEntries() int {
	return len(m.steps) * (len(m.U.Entries()) + len(m.V.Entries()))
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
	step := m.steps[number]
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
