package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

const (
	// redrawEvery is how often a page is sent again while answers come in.
	redrawEvery = 150 * time.Millisecond
	// wholePageWait is how long a page that is being loaded waits for answers. It
	// then goes without, and its script asks for the rest.
	wholePageWait = 60 * time.Millisecond
)

// patience returns the context in which a request's heavy work is done.
func (x *exchange) patience() (context.Context, context.CancelFunc) {
	if wantsFragments(x.r) || x.query[address.WaitParam] != "" {
		return context.WithCancel(x.r.Context())
	}
	return context.WithTimeout(x.r.Context(), wholePageWait)
}

// showAsItComes sends a page that may need slow strategies: at once with what is
// known, and then again as their answers come in.
func (s *Server) showAsItComes(x *exchange, draw func() (view.Page, error)) error {
	page, err := draw()
	if err != nil {
		return err
	}
	if !x.Sheet.Pending() {
		return x.show(page)
	}
	leave, err := s.heavy.admit()
	if err != nil {
		return err
	}
	defer leave()
	ctx, cancel := x.patience()
	defer cancel()

	for x.Sheet.Pending() && ctx.Err() == nil {
		if wantsFragments(x.r) {
			if err := x.show(page); err != nil {
				return err
			}
		}
		for start := time.Now(); x.Sheet.Pending() && time.Since(start) < redrawEvery; {
			if err := s.heavy.inTurn(ctx, func() error { return x.Sheet.Work(ctx) }); errors.Is(err, context.DeadlineExceeded) {
				break
			} else if err != nil {
				return err
			}
		}
		if page, err = draw(); err != nil {
			return err
		}
	}
	return x.show(page)
}

// extendDeadline gives a response that is making progress time for its next part.
func extendDeadline(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout)) // only a test's recorder has no deadlines
}
