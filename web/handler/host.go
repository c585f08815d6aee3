package handler

import (
	"context"
	"errors"
	"net/http"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/problem"
	"matrizoculta/web/view"
)

func (s *Site) showPanel(x *exchange.Exchange, v visit) error {
	// The private link makes this browser a host, and then leaves the address bar.
	if key := x.Query[address.KeyParam]; v.room.IsHost(key) {
		x.SetHostKey(v.room.Code(), key)
		return x.Redirect(v.at(address.RoomPanel))
	}
	if next, ok := s.Network.HandOver(x.Request, v.room.Code(), v.hostKey); ok {
		http.Redirect(x.Writer, x.Request, next, http.StatusSeeOther)
		return nil
	}
	if v.hostKey == "" {
		return problem.ErrNotHost
	}
	snapshot, err := v.room.ForHost(x.Context())
	if err != nil {
		return err
	}
	page, err := s.drawPanel(x, snapshot)
	if err != nil {
		return err
	}
	return x.Show(page)
}

// loadRoomMatrices returns the matrices that the host picks from.
func (s *Site) loadRoomMatrices(ctx context.Context, snapshot classroom.HostSnapshot) (address.Selection, error) {
	if snapshot.Dataset == "" {
		return address.RoomSelection(nil), nil
	}
	own, err := s.DB.LoadDataset(ctx, snapshot.Dataset)
	if errors.Is(err, dataset.ErrNotFound) { // the room is about to hear of it
		err = nil
	}
	return address.RoomSelection(own.Specimens), err
}

func (s *Site) drawPanel(x *exchange.Exchange, snapshot classroom.HostSnapshot) (view.Page, error) {
	var err error
	x.Pages.Base, err = s.loadRoomMatrices(x.Context(), snapshot)
	if err != nil {
		return view.Page{}, err
	}
	state := address.ParseHostPanel(x.Query, snapshot.Code, snapshot.Observed)
	return x.Pages.Host(snapshot, state, s.Network.Reach(x.Request)), nil
}

func (s *Site) showManage(x *exchange.Exchange, v visit) error {
	snapshot, err := v.room.ForHost(x.Context())
	if err != nil {
		return err
	}
	return x.Show(x.Pages.Manage(snapshot, s.Network.Reach(x.Request), v.hostKey))
}

func downloadResults(x *exchange.Exchange, v visit) error {
	report, err := v.room.Report(x.Context())
	if err != nil {
		return err
	}
	return x.DownloadCSV(x.Language.T("csv.file")+"-"+report.Code+".csv", x.Pages.ResultRecords(report))
}

func downloadStandings(x *exchange.Exchange, v visit) error {
	report, err := v.room.Report(x.Context())
	if err != nil {
		return err
	}
	return x.DownloadCSV(x.Language.T("csv.standings-file")+"-"+report.Code+".csv", x.Pages.StandingsRecords(report))
}
