package handler

import (
	"errors"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
	"matrizoculta/web/problem"
	"matrizoculta/web/ratelimit"
)

func (s *Site) showEntrance(x *exchange.Exchange) error {
	own := s.ownRooms(x)
	code := x.Query[address.CodeParam]
	if code == "" {
		return x.Show(x.Pages.Entrance("", "", own))
	}
	v, err := s.enter(x, code)
	if errors.Is(err, classroom.ErrNoRoom) || errors.Is(err, ratelimit.ErrWrongCodes) {
		p := problem.Describe(x.Language, err)
		return x.ShowWhole(p.Status, x.Pages.Entrance(code, p.Text, own))
	} else if err != nil {
		return err
	}
	return x.Redirect(v.at(address.RoomHome))
}

func (s *Site) ownRooms(x *exchange.Exchange) present.OwnRooms {
	own := present.OwnRooms{Hosted: x.HostedRooms()}
	if x.Token == "" {
		return own
	}
	var err error
	own.Joined, err = s.DB.RoomsOf(x.Context(), secret.Digest(x.Token))
	if err != nil {
		s.Log.Error("listing rooms", "error", err) // the page is of use without the list
	}
	return own
}

func (s *Site) openRoom(x *exchange.Exchange) error {
	if err := s.Limiter.CountNewRoom(x.Writer, x.Request); err != nil {
		return err
	}
	room, key, err := s.Rooms.Open(x.Context(), x.Pages.Base.Data)
	if err != nil {
		return err
	}
	x.SetHostKey(room.Code(), key)
	s.Limiter.RememberVisit(x.Request, room.Code())
	return x.Redirect(address.InRoom(room.Code(), address.RoomPanel))
}
