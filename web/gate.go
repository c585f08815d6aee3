package web

import (
	"context"

	"matrizoculta/internal/jobs"
)

// maxHeavy is how many heavy requests may be under way: a class that clicks at once.
const maxHeavy = 64

// gate keeps heavy requests from starving the rest. It turns the excess away, and
// has those in each lane work one at a time, since each may use every processor.
type gate struct {
	admitted chan struct{}
	lanes    [jobs.Lanes]turns
}

func newGate() *gate {
	g := &gate{admitted: make(chan struct{}, maxHeavy)}
	for lane := range g.lanes {
		g.lanes[lane] = make(turns, 1)
	}
	return g
}

// admit takes a place for a request, which must leave when it ends.
func (g *gate) admit() (leave func(), err error) {
	select {
	case g.admitted <- struct{}{}:
		return func() { <-g.admitted }, nil
	default:
		return nil, errBusy
	}
}

// run does a request's one piece of heavy work.
func (g *gate) run(ctx context.Context, lane jobs.Lane, work func() error) error {
	leave, err := g.admit()
	if err != nil {
		return err
	}
	defer leave()
	return g.lanes[lane].inTurn(ctx, work)
}

// turns lets as many work at once as it has room for.
type turns chan struct{}

// inTurn does a short piece of work when its turn comes, unless ctx is done first.
func (t turns) inTurn(ctx context.Context, work func() error) error {
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}
