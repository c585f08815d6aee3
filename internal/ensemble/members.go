package ensemble

import (
	"context"

	"matrizoculta/internal/matrix"
)

// completer returns a matrix with an estimate in each of observed's holes. It
// may stop early, with any result, once ctx is done.
type completer func(ctx context.Context, observed matrix.Matrix) matrix.Matrix

// member is one of the models. Each has a name in the messages.
type member struct {
	id       string
	complete completer
	// applies, if set, says whether the model suits the data and is quick enough.
	applies func(observed matrix.Matrix) bool
	// resume, if set, replaces complete in the last fit. It goes on from the member's estimate in the trial.
	resume func(ctx context.Context, observed, trial matrix.Matrix) matrix.Matrix
	// variantOf, if set, is a member of the same kind that is quicker to try.
	variantOf string
	// fillsEmptyLines means that its own estimates stand in a row or column with nothing known.
	fillsEmptyLines bool
}

const surfaceID = "surface"

// members lists the models, the plainest first.
func members() []member {
	byColumns := member{id: "gaussian-columns", complete: byColumn(gaussian), applies: fewColumns}
	downRows := member{id: "walk-rows", complete: byColumn(randomWalk), applies: fewColumns}
	withEffects := member{id: "low-rank-effects", complete: standardised(bayesian{effects: true, noise: 0.1}.complete)}
	return []member{
		{id: "mean", complete: standardised(zeros)},
		{id: "low-rank", complete: aboutOrigin(bayesian{noise: 0.07}.complete), variantOf: withEffects.id},
		withEffects,
		{
			id:        "low-rank-columns",
			complete:  byColumn(bayesian{effects: true, ownNoise: true, noise: 0.05}.complete),
			variantOf: withEffects.id,
		},
		byColumns, transposed("gaussian-rows", byColumns),
		downRows, transposed("walk-columns", downRows),
		{id: surfaceID, complete: standardised(thinPlate)},
		{id: "distances", complete: distances, applies: looksLikeDistances},
	}
}

func zeros(_ context.Context, m matrix.Matrix) matrix.Matrix { return m.Filled(0) }

// fewColumns bounds the models whose work grows with the cube of the columns.
func fewColumns(m matrix.Matrix) bool { return m.Cols() > 1 && m.Cols() <= 100 }

// transposed returns the member that does to columns what m does to rows.
func transposed(id string, m member) member {
	return member{
		id: id,
		complete: func(ctx context.Context, observed matrix.Matrix) matrix.Matrix {
			return m.complete(ctx, observed.Transposed()).Transposed()
		},
		applies: func(observed matrix.Matrix) bool { return m.applies(observed.Transposed()) },
	}
}
