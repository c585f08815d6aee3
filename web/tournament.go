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
	if err := s.play(ctx, t, standings, progress); err != nil && !errors.Is(err, context.DeadlineExceeded) {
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
	if err := s.play(x.r.Context(), t, standings, func() error { extendDeadline(x.w); return nil }); err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%d-%d.csv", x.T("tournament.file"), t.First.Share, t.First.Number)
	return x.downloadCSV(name, x.TournamentRecords(t, standings))
}

// play adds t's heats to standings, a leg at a time, and reports progress between
// legs. Long tournaments take turns leg by leg, so all advance together, and a
// slow reader holds up no one.
func (s *Server) play(ctx context.Context, t lab.Tournament, standings *lab.Standings, progress func() error) error {
	leg := 100
	slow := t.Slow()
	if slow {
		leg = 1
	} else if t.Draws < leg {
		return standings.Play(context.WithoutCancel(ctx), t) // over in a moment
	}
	leave, err := s.heavy.admit()
	if err != nil {
		return err
	}
	defer leave()

	for standings.Heats < t.Draws {
		if slow || standings.Heats > 0 {
			if err := progress(); err != nil {
				return err
			}
		}
		next := t
		next.First.Number, next.Draws = t.First.Number+standings.Heats, min(leg, t.Draws-standings.Heats)
		if err := s.heavy.inTurn(ctx, func() error { return standings.Play(ctx, next) }); err != nil {
			return err
		}
	}
	return nil
}
