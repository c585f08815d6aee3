package web

import (
	"errors"
	"net/http"

	"matrizoculta/internal/classroom"
	"matrizoculta/web/address"
)

func (s *Server) showRoom(x *roomExchange) error {
	snapshot, err := x.room.ForStudent(x.r.Context(), x.token)
	if errors.Is(err, classroom.ErrNoSeat) {
		s.identify(x.exchange)
		return x.show(x.Join(x.room.Code(), "", ""))
	} else if err != nil {
		return err
	}
	return x.show(x.Student(snapshot, nil))
}

func (s *Server) join(x *roomExchange) error {
	s.identify(x.exchange)
	name := x.form[address.NameParam]
	err := x.room.Join(x.r.Context(), x.token, name)
	if (errors.Is(err, classroom.ErrBadName) || errors.Is(err, classroom.ErrNameTaken)) && !wantsWords(x.r) {
		status, _, complaint := x.describe(err)
		return x.showWhole(status, x.Join(x.room.Code(), name, complaint))
	} else if err != nil {
		return err
	}
	return x.done(address.RoomHome, "")
}

func handIn(x *roomExchange) error {
	snapshot, err := x.room.ForStudent(x.r.Context(), x.token)
	if err != nil {
		return err
	}
	round, err := address.ParseNumber(x.form, address.RoundParam)
	if err != nil {
		return err
	}
	if snapshot.Round == 0 {
		return classroom.ErrNoRound
	} else if round != snapshot.Round || !snapshot.Open() { // its cells may not even fit this matrix
		return classroom.ErrRoundOver
	}

	typed, err := address.ParseTyped(x.form, snapshot.Observed)
	if err != nil {
		return err
	}
	guesses, invalid := typed.Guesses(snapshot.Targets)
	if len(invalid) > 0 && x.query[address.LastCallParam] == "" {
		if wantsWords(x.r) {
			http.Error(x.w, x.T("student.not-saved")+" "+x.InvalidGuesses(invalid), http.StatusUnprocessableEntity)
			return nil
		}
		return x.showWhole(http.StatusUnprocessableEntity, x.Student(snapshot, typed))
	}
	if err := x.room.Answer(x.r.Context(), x.token, round, guesses); err != nil {
		return err
	}
	return x.done(address.RoomHome, x.T("student.saved"))
}
