package jobs

import (
	"context"
	"errors"
	"slices"
	"sync"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// MaxAdmitted is how many heavy requests may be under way: a class that clicks at once.
const MaxAdmitted = 64

// ErrBusy refuses one more.
var ErrBusy = errors.New("too much heavy work under way")

// Lane is a kind of work. Each has a queue of its own, so that none waits for another.
type Lane int

// The lanes.
const (
	Small Lane = iota
	Large
	Teams
	Photos
	laneCount
)

// LaneOf returns the lane for a strategy on some matrices.
func LaneOf(strategy estimate.Strategy, matrices ...matrix.Matrix) Lane {
	switch {
	case strategy.Kind == estimate.TeamFunction:
		return Teams
	case slices.ContainsFunc(matrices, isLarge):
		return Large
	default:
		return Small
	}
}

// isLarge reports whether even a simple strategy must wait its turn on m. One of them compares every pair of rows.
func isLarge(m matrix.Matrix) bool { return len(m.Entries()) > 5000 || m.Rows() > 400 }

// Gate keeps heavy requests from starving the rest. It turns the excess away, and
// has those in each lane work one at a time, since each may use every processor.
type Gate struct {
	admitted chan struct{}
	lanes    [laneCount]Semaphore

	mu sync.Mutex
	// queued counts the work that has a lane or waits for it.
	queued [laneCount]int
	runs   map[key]*sharedRun
	// classmates counts the admitted batches that end in the same job.
	classmates map[key]int
}

// NewGate returns a gate with nobody in it.
func NewGate() *Gate {
	g := &Gate{admitted: make(chan struct{}, MaxAdmitted), runs: map[key]*sharedRun{}, classmates: map[key]int{}}
	for lane := range g.lanes {
		g.lanes[lane] = make(Semaphore, 1)
	}
	return g
}

// Admit takes a place for a request, which must leave when it ends. It fails with [ErrBusy].
func (g *Gate) Admit() (leave func(), err error) {
	select {
	case g.admitted <- struct{}{}:
		return func() { <-g.admitted }, nil
	default:
		return nil, ErrBusy
	}
}

// ClassmatesPerPlace is how many requests for the same work count as one, since they only wait for it.
const ClassmatesPerPlace = 8

// AdmitBatch is [Gate.Admit] for a request with pending jobs.
func (g *Gate) AdmitBatch(b *Batch) (leave func(), err error) {
	last := b.pending[len(b.pending)-1].key
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.classmates[last]%ClassmatesPerPlace == 0 {
		if _, err := g.Admit(); err != nil {
			return nil, err
		}
	}
	g.classmates[last]++
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.classmates[last]--
		if g.classmates[last]%ClassmatesPerPlace == 0 {
			<-g.admitted
		}
		if g.classmates[last] == 0 {
			delete(g.classmates, last)
		}
	}, nil
}

// InTurn does a short piece of an admitted request's work, when its turn in a lane comes.
func (g *Gate) InTurn(ctx context.Context, lane Lane, work func() error) error {
	g.mu.Lock()
	g.queued[lane]++
	g.endAbandoned(lane)
	g.mu.Unlock()
	defer func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.queued[lane]--
	}()
	return g.lanes[lane].Do(ctx, work)
}

// Run admits a request that has just one piece of work, and does it.
func (g *Gate) Run(ctx context.Context, lane Lane, work func() error) error {
	leave, err := g.Admit()
	if err != nil {
		return err
	}
	defer leave()
	return g.InTurn(ctx, lane, work)
}

// Semaphore lets as many work at once as it has capacity for.
type Semaphore chan struct{}

// Do does work when there is room, unless ctx is done first.
func (s Semaphore) Do(ctx context.Context, work func() error) error {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}
