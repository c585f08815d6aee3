package jobs

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
)

// generationBytes bounds the memory: the cache holds two generations.
const generationBytes = 32 << 20

// Cache has recent results. It is safe for concurrent use, and its zero value is ready.
type Cache struct {
	mu         sync.Mutex
	young, old map[key]result
	youngBytes int
	// drafts numbers them.
	drafts atomic.Int64
}

// key is a strategy, and what it was asked about.
type key struct {
	id, version string
	rank        int
	subject     string
}

// result has one of a fit, a chart's point, a tournament's standings, a photo and its layers.
type result struct {
	fit       estimate.Fit
	errors    lab.Errors
	standings *lab.Standings
	recovered Recovered
	layers    *photo.Layers
	err       error
}

func keyOf(s estimate.Strategy, subject string) key { return key{s.ID, s.Version, s.Rank, subject} }

// digest is equal only for equal matrices.
func digest(matrices ...matrix.Matrix) string {
	hash := sha256.New()
	for _, m := range matrices {
		fmt.Fprint(hash, m.Rows(), m.Cols(), " ")
		_ = binary.Write(hash, binary.LittleEndian, m.Entries()) // a hash takes any []float64
	}
	return string(hash.Sum(nil))
}

func (c *Cache) get(k key) (result, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r, ok := c.young[k]; ok {
		return r, true
	}
	r, ok := c.old[k]
	return r, ok
}

func (c *Cache) put(k key, r result) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.youngBytes > generationBytes {
		c.young, c.old, c.youngBytes = map[key]result{}, c.young, 0
	}
	c.young[k] = r
	c.youngBytes += r.bytes() + len(k.subject)
}

// getOrRun returns a job's result, which a classmate may have asked for already.
func (c *Cache) getOrRun(ctx context.Context, j job) result {
	if r, ok := c.get(j.key); ok {
		return r
	}
	r := j.run(ctx)
	if ctx.Err() == nil && !os.IsTimeout(r.err) { // a timeout may only mean that the computer was busy
		c.put(j.key, r)
	}
	return r
}

// bytes is about what the result keeps.
func (r result) bytes() int {
	factors, _ := r.fit.Model.(*estimate.FactorModel)
	switch {
	case factors != nil:
		return 64<<10 + 16*len(r.fit.Completed.Entries()) + 8*factors.KeptEntries()
	case r.fit.Model != nil: // its members' results
		return 64<<10 + 40*len(r.fit.Completed.Entries())
	case r.standings != nil:
		return 1 << 10 * len(r.standings.Cells)
	case r.layers != nil:
		return 8 * r.layers.Entries()
	default:
		return 1<<9 + r.recovered.Size()*len(r.recovered.Channels)
	}
}

// Standings returns those of a tournament that has been played to its end, for reading only.
func (c *Cache) Standings(t lab.Tournament) (*lab.Standings, bool) {
	r, ok := c.get(tournamentKey(t))
	return r.standings, ok
}

// PutStandings remembers a tournament that has ended, unless a strategy failed in it.
func (c *Cache) PutStandings(t lab.Tournament, standings *lab.Standings) {
	if len(standings.Failures()) == 0 {
		c.put(tournamentKey(t), result{standings: standings})
	}
}

func tournamentKey(t lab.Tournament) key {
	subject := fmt.Append(nil, t.First, t.Draws)
	for _, s := range t.Strategies {
		subject = fmt.Append(subject, keyOf(s, ""))
	}
	for _, s := range t.Specimens {
		c := s.Case(t.First)
		subject = fmt.Append(subject, s.ID, digest(c.Truth, c.Observed))
	}
	return key{subject: string(subject)}
}
