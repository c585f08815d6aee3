package handler

import (
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/view"
)

func (s *Site) showTournament(x *exchange.Exchange) error {
	state, err := address.ParseTournament(x.Query)
	if err != nil {
		return err
	}
	t := x.Pages.TournamentOf(state)
	return s.Slow.ShowTournament(x, t, func(standings *lab.Standings) view.Page {
		return x.Pages.Tournament(state, t, standings)
	})
}

func (s *Site) downloadTournament(x *exchange.Exchange) error {
	state, err := address.ParseTournament(x.Query)
	if err != nil {
		return err
	}
	t := x.Pages.TournamentOf(state)
	standings, err := s.Slow.Play(x, t)
	if err != nil {
		return err
	}
	return x.DownloadCSV(x.Pages.TournamentFile(t), x.Pages.TournamentRecords(t, standings))
}
