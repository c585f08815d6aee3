package web

import (
	"context"
	"errors"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/view"

	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
)

func (s *Server) showTournament(x *exchange) error {
	state, err := address.ParseTournament(x.query)
	if err != nil {
		return err
	}
	ctx, cancel := x.patience()
	defer cancel()

	t := x.TournamentOf(state)
	show := func(standings *lab.Standings) error {
		page, err := s.draw(x, func() (view.Page, error) { return x.Tournament(state, t, standings), nil })
		if err != nil {
			return err
		}
		return x.show(page)
	}
	progress := noProgress
	if wantsFragments(x.r) {
		progress = show
	}
	standings, err := s.play(ctx, x, t, progress)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return show(standings)
}

func (s *Server) downloadTournament(x *exchange) error {
	state, err := address.ParseTournament(x.query)
	if err != nil {
		return err
	}
	t := x.TournamentOf(state)
	standings, err := s.play(x.r.Context(), x, t, noProgress)
	if err != nil {
		return err
	}
	return x.downloadCSV(x.TournamentFile(t), x.TournamentRecords(t, standings))
}

func noProgress(*lab.Standings) error { return nil }

// play returns t's standings as far as it got, and reports progress now and then. Long
// tournaments take short turns, so all advance together, and a slow reader holds up no one.
func (s *Server) play(
	ctx context.Context, x *exchange, t lab.Tournament, progress func(*lab.Standings) error,
) (*lab.Standings, error) {
	standings := t.NewStandings()
	if !t.Slow() && t.Draws < t.BatchSize() {
		return standings, standings.Play(context.WithoutCancel(ctx), t) // over in a moment
	}
	if played, ok := s.answers.Standings(t); ok {
		return played, nil
	}
	leave, err := s.admit(x)
	if err != nil {
		return nil, err
	}
	defer leave()

	var matrices []matrix.Matrix
	for _, specimen := range t.Specimens {
		matrices = append(matrices, specimen.Truth)
	}
	t.InTurn = func(first estimate.Strategy, piece func()) {
		_ = s.work(ctx, x, jobs.LaneOf(first, matrices...), func() error { // it fails only with ctx, which ends the heats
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
		s.answers.KeepStandings(t, standings)
	}
	return standings, ctx.Err()
}
