package handler

import (
	"errors"

	"matrizoculta/internal/classroom"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
)

func (s *Site) startRound(x *exchange.Exchange, v visit) error {
	snapshot, err := v.room.ForHost(x.Context())
	if err != nil {
		return err
	}
	matrices, err := s.loadRoomMatrices(x.Context(), snapshot)
	if err != nil {
		return err
	}
	plan, err := address.ParsePlan(v.form, matrices)
	bad, ok := errors.AsType[*address.Error](err)
	if ok && bad.Name == address.MatrixParam && snapshot.DatasetDeleted {
		return classroom.ErrMatrixDeleted
	} else if err != nil {
		return err
	}
	return v.room.Start(x.Context(), plan)
}

func reveal(x *exchange.Exchange, v visit) error {
	round, err := address.ParseNumber(v.form, address.RoundParam)
	if err != nil {
		return err
	}
	return v.room.Reveal(x.Context(), round)
}

func addTime(x *exchange.Exchange, v visit) error {
	round, err := address.ParseNumber(v.form, address.RoundParam)
	if err != nil {
		return err
	}
	extra, err := address.ParseExtraTime(v.form)
	if err != nil {
		return err
	}
	return v.room.AddTime(x.Context(), round, extra)
}

func hideNames(x *exchange.Exchange, v visit) error {
	return v.room.HideNames(x.Context(), v.form[address.HideNamesParam] == "1")
}

func (s *Site) openNetwork(x *exchange.Exchange, _ visit) error {
	return s.Network.Open(x.Request)
}

func removeStudent(x *exchange.Exchange, v visit) error {
	seat, err := address.ParseNumber(v.form, address.SeatParam)
	if err != nil {
		return err
	}
	return v.room.Remove(x.Context(), int64(seat))
}

func releaseSeat(x *exchange.Exchange, v visit) error {
	seat, err := address.ParseNumber(v.form, address.SeatParam)
	if err != nil {
		return err
	}
	return v.room.Release(x.Context(), int64(seat))
}

func deleteRoom(x *exchange.Exchange, v visit) error {
	if err := v.room.Delete(x.Context()); err != nil {
		return err
	}
	x.SetHostKey(v.room.Code(), "")
	return x.Redirect(address.Address{Path: address.RoomsPath})
}
