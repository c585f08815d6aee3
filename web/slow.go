package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"matrizoculta/internal/jobs"

	"matrizoculta/internal/estimate"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

const (
	// redrawEvery is how often a page is sent again while answers come in.
	redrawEvery = 150 * time.Millisecond
	pulseEvery  = 3 * time.Second
	// wholePageWait is how long a page that is being loaded waits for answers. It
	// then goes without, and its script asks for the rest.
	wholePageWait = 60 * time.Millisecond
)

// patience returns the context in which a request's heavy work is done.
func (x *exchange) patience() (context.Context, context.CancelFunc) {
	if wantsFragments(x.r) || x.query[address.WaitParam] != "" {
		return context.WithCancel(x.r.Context())
	}
	if slices.ContainsFunc(x.Offered, func(s estimate.Strategy) bool { return s.Kind == estimate.TeamFunction }) { // cutting a call short would cost its process
		return context.WithTimeout(x.r.Context(), 0)
	}
	return context.WithTimeout(x.r.Context(), wholePageWait)
}

// admit takes a place for heavy work, which is not started on the mere chance of a click.
func (s *Server) admit(x *exchange) (leave func(), err error) {
	if x.r.Header.Get("Purpose") == "prefetch" {
		return nil, errTentative
	}
	return s.heavy.admit()
}

// showAsItComes sends a page that may need slow strategies: at once with what is
// known, and then again as their answers come in.
func (s *Server) showAsItComes(x *exchange, draw func() (view.Page, error)) error {
	page, err := s.draw(x, draw)
	if err != nil {
		return err
	}
	if !x.Sheet.Pending() {
		return x.show(page)
	}
	leave, err := s.admit(x)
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
			err := s.work(ctx, x, x.Sheet.NextLane(), func() error { return x.Sheet.Work(ctx) })
			if errors.Is(err, context.DeadlineExceeded) {
				break
			} else if err != nil {
				return err
			}
		}
		if page, err = s.draw(x, draw); err != nil {
			return err
		}
	}
	return x.show(page)
}

// draw draws a page. One of a dataset may take tens of megabytes, so those are drawn a few at a time.
func (s *Server) draw(x *exchange, draw func() (view.Page, error)) (page view.Page, err error) {
	if x.Base.Data == "" {
		return draw()
	}
	err = s.drawingData.inTurn(x.r.Context(), func() error {
		page, err = draw()
		return err
	})
	return page, err
}

// work does a piece of heavy work in its turn. Meanwhile an open page gets a
// pulse now and then, or it would take the silence for a server that has gone.
func (s *Server) work(ctx context.Context, x *exchange, lane jobs.Lane, piece func() error) error {
	if !wantsFragments(x.r) {
		extendDeadline(x.w)
		return s.heavy.lanes[lane].inTurn(ctx, piece)
	}
	working, done := context.WithCancel(ctx)
	var pulse sync.WaitGroup
	pulse.Go(func() {
		for {
			select {
			case <-time.After(pulseEvery):
				extendDeadline(x.w)
				_ = sendFragments(x.w, x.r, view.Pulse()) // if the visitor has left, ctx says so
			case <-working.Done():
				return
			}
		}
	})
	defer pulse.Wait()
	defer done()
	return s.heavy.lanes[lane].inTurn(ctx, piece)
}

// extendDeadline gives a response that is making progress time for its next part.
func extendDeadline(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout)) // only a test's recorder has no deadlines
}
