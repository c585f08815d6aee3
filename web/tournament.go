package web

import (
	"context"
	"errors"
	"fmt"

	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
)

func (s *Server) showTournament(x *exchange) error {
	state, err := address.ParseTournament(x.query, x.Offered)
	if err != nil {
		return err
	}
	ctx, cancel := x.patience()
	defer cancel()

	t := x.TournamentOf(state)
	standings := t.NewStandings()
	show := func() error { return x.show(x.Tournament(state, t, standings)) }
	progress := func() error { return nil }
	if wantsFragments(x.r) {
		progress = show
	}
	if err := s.play(ctx, x, t, standings, progress); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return show()
}

func (s *Server) downloadTournament(x *exchange) error {
	state, err := address.ParseTournament(x.query, x.Offered)
	if err != nil {
		return err
	}
	t := x.TournamentOf(state)
	standings := t.NewStandings()
	if err := s.play(x.r.Context(), x, t, standings, func() error { return nil }); err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%d-%d.csv", x.T("tournament.file"), t.First.Share, t.First.Number)
	return x.downloadCSV(name, x.TournamentRecords(t, standings))
}

// play adds t's heats to standings, and reports progress now and then. Long
// tournaments take short turns, so all advance together, and a slow reader holds up no one.
func (s *Server) play(ctx context.Context, x *exchange, t lab.Tournament, standings *lab.Standings, progress func() error) error {
	if !t.Slow() && t.Draws < t.BatchSize() {
		return standings.Play(context.WithoutCancel(ctx), t) // over in a moment
	}
	leave, err := s.admit(x)
	if err != nil {
		return err
	}
	defer leave()

	t.InTurn = func(piece func()) {
		_ = s.work(ctx, x, func() error { piece(); return nil }) // it fails only with ctx, which ends the heats
	}
	if t.Slow() {
		if err := progress(); err != nil {
			return err
		}
	}
	for heat := range t.Heats(ctx) {
		if standings.Add(heat); standings.Heats%t.BatchSize() == 0 && standings.Heats < t.Draws {
			if err := progress(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
