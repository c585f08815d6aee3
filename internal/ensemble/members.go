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
}

// members lists the models, the plainest first.
func members() []member {
	byColumns := member{"gaussian-columns", byColumn(gaussian), fewColumns}
	downRows := member{"walk-rows", byColumn(randomWalk), fewColumns}
	return []member{
		{"mean", standardised(func(_ context.Context, m matrix.Matrix) matrix.Matrix { return m.Filled(0) }), nil},
		{"low-rank", aboutOrigin(bayesian{noise: 0.07}.complete), nil},
		{"low-rank-effects", standardised(bayesian{effects: true, noise: 0.1}.complete), nil},
		{"low-rank-columns", byColumn(bayesian{effects: true, ownNoise: true, noise: 0.05}.complete), nil},
		byColumns, transposed("gaussian-rows", byColumns),
		downRows, transposed("walk-columns", downRows),
		{"surface", standardised(thinPlate), nil},
		{"distances", distances, looksLikeDistances},
	}
}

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
