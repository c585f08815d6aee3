package web

import (
	"errors"
	"net/http"

	"matrizoculta/web/present"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s *Server) showPanel(x *roomExchange) error {
	// The private link makes this browser a host, and then leaves the address bar.
	if key := x.query[address.KeyParam]; x.room.IsHost(key) {
		s.keep(x.exchange, hostCookiePrefix+x.room.Code(), key)
		return x.redirect(address.InRoom(x.room.Code(), address.RoomPanel))
	}
	if next, ok := s.network.handOver(x.r, x.room.Code(), x.hostKey); ok {
		http.Redirect(x.w, x.r, next, http.StatusSeeOther)
		return nil
	}
	if x.hostKey == "" {
		return errNotHost
	}
	snapshot, err := x.room.ForHost(x.r.Context())
	if err != nil {
		return err
	}
	page, err := s.panel(x, snapshot, s.network.reach(x.r))
	if err != nil {
		return err
	}
	return x.show(page)
}

// loadRoomMatrices sets the matrices that the host picks from.
func (s *Server) loadRoomMatrices(x *roomExchange, snapshot classroom.HostSnapshot) error {
	var own dataset.Dataset
	if snapshot.Dataset != "" {
		var err error
		own, err = s.db.LoadDataset(x.r.Context(), snapshot.Dataset)
		if err != nil && !errors.Is(err, dataset.ErrNotFound) { // the room is about to hear of it
			return err
		}
	}
	x.Base = address.RoomSelection(own.Specimens)
	return nil
}

func (s *Server) panel(x *roomExchange, snapshot classroom.HostSnapshot, reach present.Reach) (view.Page, error) {
	if err := s.loadRoomMatrices(x, snapshot); err != nil {
		return view.Page{}, err
	}
	return x.Host(snapshot, address.ParseHostPanel(x.query, snapshot.Code, snapshot.Observed), reach), nil
}

func (s *Server) showManage(x *roomExchange) error {
	snapshot, err := x.room.ForHost(x.r.Context())
	if err != nil {
		return err
	}
	return x.show(x.Manage(snapshot, s.network.reach(x.r), x.hostKey))
}

func downloadResults(x *roomExchange) error {
	report, err := x.room.Report(x.r.Context())
	if err != nil {
		return err
	}
	return x.downloadCSV(x.T("csv.file")+"-"+report.Code+".csv", x.ResultRecords(report))
}

func downloadStandings(x *roomExchange) error {
	report, err := x.room.Report(x.r.Context())
	if err != nil {
		return err
	}
	return x.downloadCSV(x.T("csv.standings-file")+"-"+report.Code+".csv", x.StandingsRecords(report))
}

func (s *Server) startRound(x *roomExchange) error {
	snapshot, err := x.room.ForHost(x.r.Context())
	if err != nil {
		return err
	}
	if err := s.loadRoomMatrices(x, snapshot); err != nil {
		return err
	}
	plan, err := address.ParsePlan(x.form, x.Base)
	if bad, ok := errors.AsType[*address.Error](err); ok && bad.Name == address.MatrixParam && snapshot.DatasetDeleted {
		return classroom.ErrMatrixDeleted
	} else if err != nil {
		return err
	}
	return x.then(address.RoomPanel, x.room.Start(x.r.Context(), plan))
}

func reveal(x *roomExchange) error {
	round, err := address.ParseNumber(x.form, address.RoundParam)
	if err != nil {
		return err
	}
	return x.then(address.RoomPanel, x.room.Reveal(x.r.Context(), round))
}

func addTime(x *roomExchange) error {
	round, err := address.ParseNumber(x.form, address.RoundParam)
	if err != nil {
		return err
	}
	extra, err := address.ParseExtraTime(x.form)
	if err != nil {
		return err
	}
	return x.then(address.RoomPanel, x.room.AddTime(x.r.Context(), round, extra))
}

func hideNames(x *roomExchange) error {
	return x.then(address.RoomPanel, x.room.HideNames(x.r.Context(), x.form[address.HideNamesParam] == "1"))
}

func (s *Server) openNetwork(x *roomExchange) error {
	return x.then(address.RoomPanel, s.network.open(x.r))
}

func removeStudent(x *roomExchange) error {
	seat, err := address.ParseNumber(x.form, address.SeatParam)
	if err != nil {
		return err
	}
	return x.then(address.RoomManage, x.room.Remove(x.r.Context(), int64(seat)))
}

func releaseSeat(x *roomExchange) error {
	seat, err := address.ParseNumber(x.form, address.SeatParam)
	if err != nil {
		return err
	}
	return x.then(address.RoomManage, x.room.Release(x.r.Context(), int64(seat)))
}

func (s *Server) deleteRoom(x *roomExchange) error {
	if err := x.room.Delete(x.r.Context()); err != nil {
		return err
	}
	s.keep(x.exchange, hostCookiePrefix+x.room.Code(), "")
	return x.redirect(address.Address{Path: address.RoomsPath})
}

// then acknowledges a command unless it failed.
func (x *roomExchange) then(path string, err error) error {
	if err != nil {
		return err
	}
	return x.done(path, "")
}
