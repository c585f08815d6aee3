// Package estimate holds the strategies that fill a matrix's holes from its
// known entries. Each one can also say how it got a number and replay its work.
package estimate

import (
	"errors"
	"slices"

	"matrizoculta/internal/matrix"
)

// The strategies, under the ids that URLs and commands use.
var (
	GlobalMean = Strategy{"media-global", fitGlobalMean}
	RowMean    = Strategy{"media-linha", fitRowMean}
	ColumnMean = Strategy{"media-coluna", fitColumnMean}
	Effects    = Strategy{"efeitos", fitEffects}
	Neighbours = Strategy{"vizinhas", fitNeighbours}
)

// All returns every strategy, in the order in which the course meets them.
func All() []Strategy { return []Strategy{GlobalMean, RowMean, ColumnMean, Effects, Neighbours} }

// IDs returns the ids of [All].
func IDs() []string {
	var ids []string
	for _, s := range All() {
		ids = append(ids, s.ID)
	}
	return ids
}

// Find returns the strategy with that id.
func Find(id string) (Strategy, bool) {
	k := slices.Index(IDs(), id)
	if k < 0 {
		return Strategy{}, false
	}
	return All()[k], true
}

// ErrNothingKnown is returned for a matrix that has no known entry.
var ErrNothingKnown = errors.New("the matrix has no known entry to estimate from")

// Strategy is one way to estimate hidden entries.
type Strategy struct {
	ID  string
	fit func(observed matrix.Matrix) Model
}

// Model is what a strategy has learnt from one observed matrix.
type Model interface {
	// fillRow replaces each NaN in row, a copy of row i, with its estimate.
	fillRow(i int, row []float64)
	// Margins returns the quantities that the model keeps for each row and column.
	Margins() Margins
	// Explain shows how the estimate of a hidden cell came about.
	Explain(c matrix.Cell) Explanation
	// Replay returns the strategy's work as a sequence of stages.
	Replay() Replay
}

// Fit is a strategy's answer for one observed matrix.
type Fit struct {
	Model
	// Completed has the known entries unchanged and an estimate in every hole.
	Completed matrix.Matrix
}

// Fit runs the strategy. Its only error is [ErrNothingKnown].
func (s Strategy) Fit(observed matrix.Matrix) (Fit, error) {
	if observed.Blank() {
		return Fit{}, ErrNothingKnown
	}
	model := s.fit(observed)
	return Fit{model, fillRows(model, observed, observed.Rows())}, nil
}

// fillRows returns a copy of observed with its first rows completed.
func fillRows(model Model, observed matrix.Matrix, rows int) matrix.Matrix {
	completed := observed.Clone()
	for i := range rows {
		model.fillRow(i, completed.Row(i))
	}
	return completed
}
