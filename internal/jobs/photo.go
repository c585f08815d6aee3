package jobs

import (
	"context"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
)

// Recovered is a strategy's answer for a photo, as it stands.
type Recovered struct {
	// Photo is empty if there is neither an answer nor a draft.
	photo.Photo
	matrix.Score
	// Draft is above 0 for a draft, and higher for each new one.
	Draft int64
	// Err is [ErrPending] until the answer is there.
	Err error
}

// Recovery is a handle on a [Recovered].
type Recovery struct {
	cache    *Cache
	draftKey key
	result   *result
}

// AddRecovery adds the job of recovering a photo. Cases that differ must have names that do.
func (b *Batch) AddRecovery(name string, c photo.Case, strategy estimate.Strategy) Recovery {
	cache, draftKey := b.cache, keyOf(strategy, "draft "+name)
	keepDraft := func(p photo.Photo) {
		cache.put(draftKey, result{recovered: Recovered{Photo: p, Draft: cache.drafts.Add(1)}})
	}
	run := func(ctx context.Context) result {
		p, err := c.Recover(ctx, strategy, keepDraft)
		if err != nil {
			return result{err: err}
		}
		return result{recovered: Recovered{Photo: p, Score: c.Score(p)}}
	}
	lane := Photos
	if strategy.Kind == estimate.TeamFunction {
		lane = Teams
	}
	j := job{key: keyOf(strategy, "photo "+name), draftKey: draftKey, lane: lane, run: run}
	return Recovery{cache, draftKey, b.add(j)}
}

// Get returns the answer, or else the latest draft, whoever asked for that.
func (r Recovery) Get() Recovered {
	if r.result.err == nil {
		return r.result.recovered
	}
	draft, _ := r.cache.get(r.draftKey)
	draft.recovered.Score, draft.recovered.Err = matrix.Undefined(), r.result.err
	return draft.recovered
}

// Decomposition is a handle on a photo's layers.
type Decomposition struct{ result *result }

// AddLayers adds the job of decomposing a photo. Photos that differ must have names that do.
func (b *Batch) AddLayers(name string, p photo.Photo) Decomposition {
	run := func(context.Context) result { return result{layers: new(photo.Decompose(p))} }
	return Decomposition{b.add(job{key: key{subject: "layers " + name}, lane: Photos, run: run})}
}

// Layers returns them, or nil while they are pending.
func (d Decomposition) Layers() *photo.Layers { return d.result.layers }
