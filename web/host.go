package web

import (
	"errors"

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
	if x.hostKey == "" {
		return errNotHost
	}
	if err := s.stockShelf(x); err != nil {
		return err
	}
	snapshot, err := x.room.ForHost(x.r.Context())
	if err != nil {
		return err
	}
	return x.show(s.panel(x, snapshot))
}

// stockShelf sets the matrices that the host picks from. A room outlives its dataset.
func (s *Server) stockShelf(x *roomExchange) error {
	var own dataset.Dataset
	if id := x.room.Dataset(); id != "" {
		var err error
		if own, err = s.db.LoadDataset(x.r.Context(), id); err != nil && !errors.Is(err, dataset.ErrNotFound) {
			return onDisk(err)
		}
	}
	x.Base = address.RoomSelection(own.Specimens)
	return nil
}

func (s *Server) panel(x *roomExchange, snapshot classroom.HostSnapshot) view.Page {
	return x.Host(snapshot, address.ParseHostPanel(x.query, snapshot.Code, snapshot.Observed), s.network.reach(x.r))
}

func (s *Server) showManage(x *roomExchange) error {
	snapshot, err := x.room.ForHost(x.r.Context())
	if err != nil {
		return err
	}
	return x.show(x.Manage(snapshot, s.network.reach(x.r), x.hostKey))
}

func downloadResults(x *roomExchange) error {
	snapshot, err := x.room.ForHost(x.r.Context())
	if err != nil {
		return err
	}
	return x.downloadCSV(x.T("csv.file")+"-"+snapshot.Code+".csv", x.ResultRecords(snapshot))
}

func (s *Server) startRound(x *roomExchange) error {
	if err := s.stockShelf(x); err != nil {
		return err
	}
	plan, err := address.ParsePlan(x.form, x.Base)
	if err != nil {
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
