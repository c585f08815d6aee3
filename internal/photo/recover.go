package photo

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// Case is a photo to recover.
type Case struct {
	Truth  Photo
	Hidden Mask
	// Shuffled has the rows and the columns permuted before a strategy sees them, and put back afterwards.
	Shuffled bool
}

// Seen returns the photo and its holes in the order in which a strategy sees them.
func (c Case) Seen() (Photo, Mask) {
	if !c.Shuffled {
		return c.Truth, c.Hidden
	}
	s := shuffleOf(c.Truth)
	return s.apply(c.Truth), rearranged(s, c.Hidden)
}

// Rank returns the rank for the strategies that take one: the highest that leaves about four known pixels to an
// unknown. Their own search would take twenty times as long on a photo, and would depend on the order of its rows.
func (c Case) Rank() int {
	const equationsPerUnknown = 4
	known := c.Truth.Size() - c.Hidden.Count()
	return min(max(known/(equationsPerUnknown*(c.Truth.Rows+c.Truth.Cols)), 1), estimate.MaxRank)
}

// Recover has a strategy fill the holes. One that works in rounds may first call onDraft with rougher results.
func (c Case) Recover(ctx context.Context, strategy estimate.Strategy, onDraft func(Photo)) (Photo, error) {
	inOrder := func(channels []matrix.Matrix) Photo {
		if c.Shuffled {
			return shuffleOf(c.Truth).inverse().apply(FromMatrices(channels...))
		}
		return FromMatrices(channels...)
	}
	seen, hidden := c.Seen()
	strategy.Rank = c.Rank()
	completed, err := Complete(ctx, strategy, seen.Matrices(hidden), func(drafts []matrix.Matrix) {
		onDraft(inOrder(drafts))
	})
	if err != nil {
		return Photo{}, err
	}
	return inOrder(completed), nil
}

// Complete runs a strategy on each channel. From when all have a draft, it calls onDraft, which may be nil, with
// the latest ones at each change.
func Complete(
	ctx context.Context, strategy estimate.Strategy, channels []matrix.Matrix, onDraft func([]matrix.Matrix),
) ([]matrix.Matrix, error) {
	latest, errs := make([]matrix.Matrix, len(channels)), make([]error, len(channels))
	var mu sync.Mutex
	complete := func(k int) {
		update := func(m matrix.Matrix) {
			mu.Lock()
			defer mu.Unlock()
			latest[k] = m
			if onDraft != nil && !slices.ContainsFunc(latest, func(m matrix.Matrix) bool { return m.Rows() == 0 }) {
				onDraft(latest)
			}
		}
		own := strategy
		if onDraft != nil {
			own.OnDraft = update
		}
		fit, err := own.FitContext(ctx, channels[k])
		mu.Lock()
		defer mu.Unlock()
		errs[k] = err
		if err == nil {
			latest[k] = fit.Completed
		}
	}
	parallel.AtOnce(len(channels), complete) // or the first draft would wait for a whole channel
	return latest, cmp.Or(errs...)
}

// Score returns the errors of a recovered photo on the hidden pixels, with all its channels as one matrix.
func (c Case) Score(recovered Photo) matrix.Score {
	stacked := func(p Photo, hidden Mask) matrix.Matrix {
		whole := Photo{len(p.Channels) * p.Rows, p.Cols, [][]uint8{slices.Concat(p.Channels...)}}
		return whole.Matrix(0, hidden)
	}
	hidden := slices.Repeat(c.Hidden, len(c.Truth.Channels))
	return matrix.NewScorer(stacked(c.Truth, nil), stacked(c.Truth, hidden)).Score(stacked(recovered, nil))
}
