// Package solver runs slow strategies for the pages, and remembers their answers.
package solver

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// ErrPending stands for an answer that has not been worked out yet.
var ErrPending = errors.New("still being worked out")

// generationBytes bounds the memory: the cache holds two generations.
const generationBytes = 32 << 20

// quickEntries is the size above which even a simple strategy waits its turn.
const quickEntries = 5000

// Cache has recent answers. It is safe for concurrent use, and its zero value is ready.
type Cache struct {
	mu         sync.Mutex
	young, old map[key]answer
	youngBytes int
}

type key [sha256.Size]byte

type answer struct {
	fit estimate.Fit
	err error
}

func keyOf(s estimate.Strategy, observed matrix.Matrix) key {
	identity := fmt.Appendf(nil, "%q %q %d %d ", s.ID, s.Version, s.Rank, observed.Cols())
	identity, _ = binary.Append(identity, binary.LittleEndian, observed.Entries()) // a []float64 always encodes
	return sha256.Sum256(identity)
}

func (c *Cache) get(k key) (answer, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if a, ok := c.young[k]; ok {
		return a, true
	}
	a, ok := c.old[k]
	return a, ok
}

func (c *Cache) put(k key, a answer, entries int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.youngBytes > generationBytes {
		c.young, c.old, c.youngBytes = map[key]answer{}, c.young, 0
	}
	c.young[k] = a
	c.youngBytes += 64<<10 + 40*entries // about what a model keeps: its rounds, or its members' answers
}

// Sheet is the work for one page. Drawing the page asks it for answers, and it
// notes those that it lacks; once they are worked out, the page is drawn again.
type Sheet struct {
	cache   *Cache
	answers map[key]answer // its own, so that a busy cache cannot take one back
	pending []job
}

type job struct {
	key      key
	strategy estimate.Strategy
	observed matrix.Matrix
}

// NewSheet returns a sheet with nothing pending.
func (c *Cache) NewSheet() *Sheet { return &Sheet{cache: c, answers: map[key]answer{}} }

// Fit returns a quick strategy's answer, or a slow one's if it is ready, or else [ErrPending].
func (s *Sheet) Fit(strategy estimate.Strategy, observed matrix.Matrix) (estimate.Fit, error) {
	if !strategy.Slow() && len(observed.Entries()) <= quickEntries || observed.Blank() {
		return strategy.Fit(observed)
	}
	k := keyOf(strategy, observed)
	a, ok := s.answers[k]
	if !ok {
		if a, ok = s.cache.get(k); !ok {
			a.err = ErrPending
			s.pending = append(s.pending, job{k, strategy, observed})
		}
		s.answers[k] = a
	}
	return a.fit, a.err
}

// Pending reports whether any answer that was asked for is still lacking.
func (s *Sheet) Pending() bool { return len(s.pending) > 0 }

// Work works out the first pending answer. Its only error is ctx's.
func (s *Sheet) Work(ctx context.Context) error {
	next := s.pending[0]
	a, ok := s.cache.get(next.key) // a classmate may have asked for the same meanwhile
	if !ok {
		if a.fit, a.err = next.strategy.FitContext(ctx, next.observed); ctx.Err() != nil {
			return ctx.Err()
		}
		s.cache.put(next.key, a, len(next.observed.Entries()))
	}
	s.answers[next.key], s.pending = a, s.pending[1:]
	return nil
}
