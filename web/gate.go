package web

import "context"

// maxHeavy is how many heavy requests may be under way: a class that clicks at once.
const maxHeavy = 64

// gate keeps heavy requests from starving the rest. It turns the excess away,
// and has the others work one at a time, since each uses every processor.
type gate struct{ admitted, working chan struct{} }

func newGate() *gate { return &gate{make(chan struct{}, maxHeavy), make(chan struct{}, 1)} }

// admit takes a place for a request, which must leave when it ends.
func (g *gate) admit() (leave func(), err error) {
	select {
	case g.admitted <- struct{}{}:
		return func() { <-g.admitted }, nil
	default:
		return nil, errBusy
	}
}

// inTurn does a short piece of work when its turn comes, unless ctx is done first.
func (g *gate) inTurn(ctx context.Context, work func()) error {
	select {
	case g.working <- struct{}{}:
		defer func() { <-g.working }()
	case <-ctx.Done():
	}
	if ctx.Err() == nil {
		work()
	}
	return ctx.Err()
}
