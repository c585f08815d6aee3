// Package estimate holds the strategies that fill a matrix's holes from its
// known entries. Each one can also say how it got a number and replay its work.
package estimate

import (
	"context"
	"errors"
	"slices"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// The strategies, under the ids that URLs and commands use.
var (
	GlobalMean = simple("media-global", fitGlobalMean)
	RowMean    = simple("media-linha", fitRowMean)
	ColumnMean = simple("media-coluna", fitColumnMean)
	Effects    = simple("efeitos", fitEffects)
	Neighbours = simple("vizinhas", fitNeighbours)
	SVD        = Strategy{ID: "svd", Kind: Advanced, Ranked: true, fit: fitFactors(lowrank.Refill)}
	ALS        = Strategy{ID: "als", Kind: Advanced, Ranked: true, fit: fitFactors(lowrank.Alternate)}
	Auto       = Strategy{ID: "auto", Kind: Advanced, fit: fitAuto}
)

// All returns every strategy, in the order in which the course meets them.
func All() List { return List{GlobalMean, RowMean, ColumnMean, Effects, Neighbours, SVD, ALS, Auto} }

// List is some strategies, in order.
type List []Strategy

// Slow reports whether any of them is.
func (l List) Slow() bool { return slices.ContainsFunc(l, Strategy.Slow) }

// Simple returns those that are not in the second group.
func (l List) Simple() List {
	return slices.DeleteFunc(slices.Clone(l), func(s Strategy) bool { return s.Kind == Advanced })
}

// IDs returns their ids.
func (l List) IDs() []string {
	ids := make([]string, len(l))
	for k, s := range l {
		ids[k] = s.ID
	}
	return ids
}

// Find returns the one with that id.
func (l List) Find(id string) (Strategy, bool) {
	k := slices.IndexFunc(l, func(s Strategy) bool { return s.ID == id })
	if k < 0 {
		return Strategy{}, false
	}
	return l[k], true
}

// WithRank returns the list with that rank given to those that take one.
func (l List) WithRank(rank int) List {
	l = slices.Clone(l)
	for k := range l {
		if l[k].Ranked {
			l[k].Rank = rank
		}
	}
	return l
}

// MaxRank is the highest rank that a strategy takes.
const MaxRank = lowrank.MaxRank

// ErrNothingKnown is returned for a matrix that has no known entry.
var ErrNothingKnown = errors.New("the matrix has no known entry to estimate from")

// Kind is what sort of strategy one is.
type Kind int

// The kinds.
const (
	// Simple is one of the five that can be followed by hand.
	Simple Kind = iota
	// Advanced is one of the second group, which a page shows only on request.
	Advanced
	// TeamFunction is one made by [Team].
	TeamFunction
)

// Strategy is one way to estimate hidden entries.
type Strategy struct {
	ID   string
	Kind Kind
	// Ranked means that it takes a Rank. With 0 it chooses one, and a rank above
	// the matrix's shorter side counts as that.
	Ranked bool
	Rank   int
	// Version changes with the strategy's code, if that can change while the program runs.
	Version string
	// OnDraft, if set, is called by [Auto] with completions that get better as it works, one call at a
	// time. It may keep them. The other strategies ignore it, and it does not change the result.
	OnDraft func(draft matrix.Matrix)

	fit fitter
}

// Slow reports whether it may take a while even on a small matrix.
func (s Strategy) Slow() bool { return s.Kind != Simple }

type fitter func(ctx context.Context, observed matrix.Matrix, s Strategy) (Model, error)

func simple(id string, fit func(matrix.Matrix) Model) Strategy {
	return Strategy{ID: id, fit: func(_ context.Context, observed matrix.Matrix, _ Strategy) (Model, error) {
		return fit(observed), nil
	}}
}

// Model is what a strategy has learnt from one observed matrix. It is safe for concurrent use.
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

// Fit runs the strategy to its end.
func (s Strategy) Fit(observed matrix.Matrix) (Fit, error) {
	return s.FitContext(context.Background(), observed)
}

// FitContext runs the strategy. It fails with [ErrNothingKnown], with ctx's
// error, or with that of a team's function.
func (s Strategy) FitContext(ctx context.Context, observed matrix.Matrix) (Fit, error) {
	if observed.Blank() {
		return Fit{}, ErrNothingKnown
	}
	model, err := s.fit(ctx, observed, s)
	if err != nil {
		return Fit{}, err
	}
	return Fit{model, fillRows(model, observed, observed.Rows())}, nil
}

// fillRows returns a copy of observed with its first rows completed.
func fillRows(model Model, observed matrix.Matrix, rows int) matrix.Matrix {
	completed := observed.Clone()
	forRows(rows, observed.Cols(), func(i int) { model.fillRow(i, completed.Row(i)) })
	return completed
}

// forRows does a job for each row, on every processor if there is enough to do.
func forRows(rows, cols int, job func(i int)) {
	if rows*cols > 10_000 {
		parallel.For(rows, job)
		return
	}
	for i := range rows {
		job(i)
	}
}
