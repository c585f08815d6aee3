package slow

import (
	"context"
	"errors"
	"sync"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/exchange"
	"matrizoculta/web/view"
)

// ShowTournament plays t for as long as the request waits, showing an open page the standings as they go.
func (r *Runner) ShowTournament(x *exchange.Exchange, t lab.Tournament, draw func(*lab.Standings) view.Page) error {
	ctx, cancel := waitFor(x)
	defer cancel()
	show := func(standings *lab.Standings) error {
		return r.ShowNow(x, func() (view.Page, error) { return draw(standings), nil })
	}
	progress := noProgress
	if exchange.WantsFragments(x.Request) {
		progress = show
	}
	standings, err := r.play(ctx, x, t, progress)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return show(standings)
}

// Play plays t to its end.
func (r *Runner) Play(x *exchange.Exchange, t lab.Tournament) (*lab.Standings, error) {
	return r.play(x.Context(), x, t, noProgress)
}

func noProgress(*lab.Standings) error { return nil }

// play returns t's standings as far as it got, and reports progress now and then. Long
// tournaments take short turns, so all advance together, and a slow reader holds up no one.
func (r *Runner) play(
	ctx context.Context, x *exchange.Exchange, t lab.Tournament, progress func(*lab.Standings) error,
) (*lab.Standings, error) {
	standings := t.NewStandings()
	if !t.Slow() && t.Draws < t.BatchSize() {
		return standings, standings.Play(context.WithoutCancel(ctx), t) // over in a moment
	}
	if played, ok := r.cache.Standings(t); ok {
		return played, nil
	}
	leave, err := r.Gate.Admit()
	if err != nil {
		return nil, err
	}
	defer leave()

	var matrices []matrix.Matrix
	for _, specimen := range t.Specimens {
		matrices = append(matrices, specimen.Truth)
	}
	t.InTurn = func(first estimate.Strategy, piece func()) {
		// This fails only with ctx, which ends the heats.
		_ = r.work(ctx, x, jobs.LaneOf(first, matrices...), func() error {
			piece()
			return nil
		})
	}
	if t.Slow() {
		if err := progress(standings); err != nil {
			return nil, err
		}
	}
	reported := time.Now()
	for heat := range t.Heats(ctx) {
		standings.Add(heat)
		due := standings.Heats%t.BatchSize() == 0 && (!t.Slow() || time.Since(reported) > redrawEvery)
		if due && standings.Heats < t.Draws {
			if err := progress(standings); err != nil {
				return nil, err
			}
			reported = time.Now()
		}
	}
	if standings.Heats == t.Draws {
		r.cache.PutStandings(t, standings)
	}
	return standings, ctx.Err()
}

// work does a piece of a tournament in its turn. Meanwhile an open page gets a pulse now and then.
func (r *Runner) work(ctx context.Context, x *exchange.Exchange, lane jobs.Lane, piece func() error) error {
	if !exchange.WantsFragments(x.Request) {
		x.ExtendDeadline()
		return r.Gate.InTurn(ctx, lane, piece)
	}
	working, done := context.WithCancel(ctx)
	var pulse sync.WaitGroup
	pulse.Go(func() {
		for {
			select {
			case <-time.After(pulseEvery):
				_ = sendPulse(x) // if the visitor has left, ctx says so
			case <-working.Done():
				return
			}
		}
	})
	defer pulse.Wait()
	defer done()
	return r.Gate.InTurn(ctx, lane, piece)
}
