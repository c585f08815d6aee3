package estimate

import (
	"context"
	"time"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/matrix"
)

// Team returns a strategy that is someone else's function, in some version. The
// function returns a finite matrix of the same shape, and the time that it took.
func Team(
	id, version string,
	complete func(context.Context, matrix.Matrix) (matrix.Matrix, time.Duration, error),
) Strategy {
	fit := func(ctx context.Context, observed matrix.Matrix, _ Strategy) (Model, error) {
		answer, took, err := complete(ctx, observed)
		return &TeamModel{took, observed, answer}, err
	}
	return Strategy{ID: id, Kind: TeamFunction, Version: version, fit: fit}
}

// TeamModel is the model of a [Team] strategy: an answer, with no working.
type TeamModel struct {
	// Took leaves out starting the function's process and waiting for it.
	Took             time.Duration
	observed, answer matrix.Matrix
}

func (m *TeamModel) fillRow(i int, row []float64) {
	fillWith(row, func(j int) float64 { return m.answer.At(i, j) })
}

// Margins implements [Model].
func (m *TeamModel) Margins() Margins { return Margins{} }

// Explain implements [Model].
func (m *TeamModel) Explain(c matrix.Cell) Explanation {
	return Explanation{Reason: Usual, Estimate: estimateOf(c, formula.Number(m.answer.At(c.Row, c.Col)))}
}

// Replay has only the argument and the result.
func (m *TeamModel) Replay() Replay {
	stages := []Stage{startStage(m.observed), {Name: "returned", Matrix: fillRows(m, m.observed, m.observed.Rows())}}
	return Replay{Last: 1, Stage: func(number int) Stage { return stages[number] }}
}
