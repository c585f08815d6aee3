package web

import (
	"context"
	"fmt"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
)

// leg is how many draws a tournament plays between reports of its progress.
const leg = 100

func (s *Server) showTournament(x *exchange) error {
	state, err := address.ParseTournament(x.query)
	if err != nil {
		return err
	}
	t := tournamentOf(state)
	return s.play(x.r.Context(), t, func(standings *lab.Standings) error {
		if standings.Heats < t.Draws && !wantsFragments(x.r) {
			return nil
		}
		return x.show(x.Tournament(state, t, standings))
	})
}

func (s *Server) downloadTournament(x *exchange) error {
	state, err := address.ParseTournament(x.query)
	if err != nil {
		return err
	}
	t := tournamentOf(state)
	return s.play(x.r.Context(), t, func(standings *lab.Standings) error {
		if standings.Heats < t.Draws {
			return nil
		}
		name := fmt.Sprintf("%s-%d-%d.csv", x.T("tournament.file"), t.First.Share, t.First.Number)
		return x.downloadCSV(name, x.TournamentRecords(t, standings))
	})
}

func tournamentOf(state address.Tournament) lab.Tournament {
	return lab.Tournament{Specimens: lab.Specimens(), Strategies: estimate.All(), First: state.First, Draws: state.Draws}
}

// play runs t a leg at a time and reports after each. Long tournaments take
// turns leg by leg, so all advance together, and a slow reader holds up no one.
func (s *Server) play(ctx context.Context, t lab.Tournament, report func(*lab.Standings) error) error {
	if t.Draws < leg {
		return report(t.Play())
	}
	leave, err := s.heavy.admit()
	if err != nil {
		return err
	}
	defer leave()

	standings := t.NewStandings()
	for standings.Heats < t.Draws {
		next := t
		next.First.Number, next.Draws = t.First.Number+standings.Heats, min(leg, t.Draws-standings.Heats)
		err := s.heavy.inTurn(ctx, func() error {
			for heat := range next.Heats() {
				standings.Add(heat)
			}
			return nil
		})
		if err != nil {
			return err
		}
		if err := report(standings); err != nil {
			return err
		}
	}
	return nil
}
