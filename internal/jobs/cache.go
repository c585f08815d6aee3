package jobs

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// generationBytes bounds the memory: the cache holds two generations.
const generationBytes = 32 << 20

// Cache has recent answers. It is safe for concurrent use, and its zero value is ready.
type Cache struct {
	mu         sync.Mutex
	young, old map[key]answer
	youngBytes int
}

// key is a strategy, and what it was asked about.
type key struct {
	id, version string
	rank        int
	subject     string
}

// answer has one of a fit, a chart's point and a tournament's standings.
type answer struct {
	fit       estimate.Fit
	errors    lab.Errors
	standings *lab.Standings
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

func (c *Cache) get(k key) (answer, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if a, ok := c.young[k]; ok {
		return a, true
	}
	a, ok := c.old[k]
	return a, ok
}

func (c *Cache) put(k key, a answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.youngBytes > generationBytes {
		c.young, c.old, c.youngBytes = map[key]answer{}, c.young, 0
	}
	c.young[k] = a
	c.youngBytes += a.bytes() + len(k.subject)
}

// bytes is about what the answer keeps.
func (a answer) bytes() int {
	factors, _ := a.fit.Model.(*estimate.FactorModel)
	switch {
	case factors != nil:
		return 64<<10 + 16*len(a.fit.Completed.Entries()) + 8*factors.KeptEntries()
	case a.fit.Model != nil: // its members' answers
		return 64<<10 + 40*len(a.fit.Completed.Entries())
	case a.standings != nil:
		return 1 << 10 * len(a.standings.Cells)
	default:
		return 1 << 9
	}
}

// Standings returns those of a tournament that has been played to its end, for reading only.
func (c *Cache) Standings(t lab.Tournament) (*lab.Standings, bool) {
	a, ok := c.get(tournamentKey(t))
	return a.standings, ok
}

// KeepStandings remembers a tournament that has ended, unless a strategy failed in it.
func (c *Cache) KeepStandings(t lab.Tournament, standings *lab.Standings) {
	if len(standings.Failures()) == 0 {
		c.put(tournamentKey(t), answer{standings: standings})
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
