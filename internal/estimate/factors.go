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
	rounds   []lowrank.Factors
	losses   []float64
	describe func(number int) Stage
}

// maxReplayed is the most entries of a matrix whose earlier rounds are kept. Those of a tall one would fill the memory.
const maxReplayed = 100_000

func fitFactors(method lowrank.Method, describe func(int) Stage) fitter {
	return func(ctx context.Context, observed matrix.Matrix, s Strategy) (Model, error) {
		rank := s.Rank
		m := &FactorModel{Chosen: rank == 0, observed: observed, describe: describe}
		if m.Chosen {
			rank = method.ChooseRank(ctx, observed)
		}
		for f, loss := range method.Run(ctx, observed, rank) {
			if len(observed.Entries()) > maxReplayed {
				m.rounds, m.losses = nil, nil
			}
			m.rounds, m.losses = append(m.rounds, f), append(m.losses, loss)
		}
		m.Factors = m.rounds[len(m.rounds)-1].Canonical()
		return m, ctx.Err()
	}
}

// KeptEntries returns how many numbers the model keeps for its replay.
func (m *FactorModel) KeptEntries() int {
	return len(m.rounds) * (len(m.U.Entries()) + len(m.V.Entries()))
}

func (m *FactorModel) fillRow(i int, row []float64) {
	fillWith(row, func(j int) float64 { return m.At(i, j) })
}

// Margins has the two factors when they are single columns.
func (m *FactorModel) Margins() Margins { return factorMargins(m.Factors) }

func factorMargins(f lowrank.Factors) Margins {
	if f.Rank() > 1 {
		return Margins{}
	}
	return Margins{
		Rows: Margin{Name: "u_i", Kind: "row-factor", Values: f.U.Entries()},
		Cols: Margin{Name: "v_j", Kind: "column-factor", Values: f.V.Entries()},
	}
}

// Explain implements [Model].
func (m *FactorModel) Explain(c matrix.Cell) Explanation {
	layers := make([]formula.Expr, m.Rank())
	for l := range layers {
		u := formula.Named(indexed("u", c.Row, l), m.U.At(c.Row, l))
		v := formula.Named(indexed("v", c.Col, l), m.V.At(c.Col, l))
		layers[l] = formula.Product(u, v)
	}
	margins := m.Margins()
	row, col := knownCells(m.observed, inRow(c.Row)), knownCells(m.observed, inColumn(c.Col))
	return Explanation{
		Reason:   reasonFor(len(row), len(col)),
		Estimate: estimateOf(c, formula.Sum(layers...)),
		Sources:  append(row, col...),
		Margins:  Margins{margins.Rows.using(c.Row), margins.Cols.using(c.Col)},
	}
}

// Replay takes a stage for each round, after the first approximation.
func (m *FactorModel) Replay() Replay {
	return Replay{Last: len(m.rounds) - 1, Losses: m.losses, StagesPerRound: 1, Stage: func(number int) Stage {
		then := &FactorModel{Factors: m.rounds[number].Canonical()}
		s := m.describe(number)
		s.Ordinal, s.Value = number, m.losses[number]
		s.Matrix, s.Margins = fillRows(then, m.observed, m.observed.Rows()), then.Margins()
		return s
	}}
}

func refillStage(number int) Stage {
	if number == 0 {
		return Stage{Name: "factors-start", Line: 3}
	}
	return Stage{Name: "refill", Line: 6}
}

func alternateStage(number int) Stage {
	if number == 0 {
		return Stage{Name: "factors-start", Line: 2}
	}
	return Stage{Name: "alternate", Line: 3}
}
