// Package slow shows pages that need heavy work: at once with what is known,
// and again as the results come in.
package slow

import (
	"context"
	"errors"
	"slices"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
	"matrizoculta/web/view"
)

const (
	// wholePageWait is how long a page that is being loaded waits for results. It
	// then goes without, and its script asks for the rest.
	wholePageWait = 60 * time.Millisecond
)

// Runner does the pages' heavy work.
type Runner struct {
	// Gate is for all of it.
	Gate *jobs.Gate

	cache jobs.Cache
	// A page of a dataset may take tens of megabytes, so those are drawn a few at a time.
	drawing jobs.Semaphore
}

// NewRunner returns a runner with nothing cached.
func NewRunner() *Runner { return &Runner{Gate: jobs.NewGate(), drawing: make(jobs.Semaphore, 2)} }

// Show has ask add the jobs that a page needs, and shows the page until they are all done.
func (r *Runner) Show(x *exchange.Exchange, ask func(*jobs.Batch) present.Draw) error {
	batch := r.cache.NewBatch()
	var draw present.Draw
	err := r.inDrawingTurn(x, func() error {
		draw = ask(batch)
		return nil
	})
	if err != nil {
		return err
	}
	if batch.Pending() {
		if err := r.runBatch(x, batch, draw); err != nil {
			return err
		}
	}
	return r.ShowNow(x, draw)
}

// ShowNow shows a page as it stands.
func (r *Runner) ShowNow(x *exchange.Exchange, draw present.Draw) error {
	var page view.Page
	err := r.inDrawingTurn(x, func() (err error) {
		page, err = draw()
		return err
	})
	if err != nil {
		return err
	}
	return x.Show(page)
}

func (r *Runner) inDrawingTurn(x *exchange.Exchange, work func() error) error {
	if x.Pages.Base.Data == "" {
		return work()
	}
	return r.drawing.Do(x.Context(), work)
}

// runBatch runs jobs for as long as the request waits, showing an open page how far they are.
func (r *Runner) runBatch(x *exchange.Exchange, batch *jobs.Batch, draw present.Draw) error {
	leave, err := r.Gate.AdmitBatch(batch)
	if err != nil {
		return err
	}
	defer leave()
	ctx, cancel := waitFor(x)
	defer cancel()

	page := openPage{x: x, batch: batch, show: func() error { return r.ShowNow(x, draw) }}
	for batch.Pending() {
		if err := page.keepUp(); err != nil {
			return err
		}
		err := batch.RunNext(ctx, r.Gate, func() { _ = page.keepUp() }) // if the visitor has left, ctx says so
		if errors.Is(err, context.DeadlineExceeded) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// NewBatch returns an empty batch, for [Runner.Await].
func (r *Runner) NewBatch() *jobs.Batch { return r.cache.NewBatch() }

// Await runs all of a batch, however long that takes, and then draw.
func (r *Runner) Await(x *exchange.Exchange, batch *jobs.Batch, draw func() error) error {
	if batch.Pending() {
		leave, err := r.Gate.AdmitBatch(batch)
		if err != nil {
			return err
		}
		defer leave()
	}
	for batch.Pending() {
		if err := batch.RunNext(x.Context(), r.Gate, func() {}); err != nil {
			return err
		}
	}
	return r.drawing.Do(x.Context(), draw)
}

// waitFor returns the context in which a request's heavy work is done.
func waitFor(x *exchange.Exchange) (context.Context, context.CancelFunc) {
	isTeams := func(s estimate.Strategy) bool { return s.Kind == estimate.TeamFunction }
	switch {
	case exchange.WantsFragments(x.Request) || x.Query[address.WaitParam] != "":
		return context.WithCancel(x.Context())
	case slices.ContainsFunc(x.Pages.Offered, isTeams): // cutting a call short would cost its process
		return context.WithTimeout(x.Context(), 0)
	default:
		return context.WithTimeout(x.Context(), wholePageWait)
	}
}
