package web

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"net/http"
	"slices"

	"matrizoculta/internal/matrix"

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
	aboutName := errors.Is(err, classroom.ErrBadName) || errors.Is(err, classroom.ErrNameTaken) ||
		errors.Is(err, classroom.ErrNameReserved)
	if aboutName && !wantsWords(x.r) {
		status, _, complaint := x.describe(err)
		return x.showWhole(status, x.Join(x.room.Code(), name, complaint))
	} else if err != nil {
		return err
	}
	return x.done(address.RoomHome, "")
}

// openRound returns the room as the student sees it, if the round that is named is under way.
func (x *roomExchange) openRound(named address.Query) (classroom.StudentSnapshot, error) {
	snapshot, err := x.room.ForStudent(x.r.Context(), x.token)
	if err != nil {
		return snapshot, err
	}
	round, err := address.ParseNumber(named, address.RoundParam)
	switch {
	case err != nil:
		return snapshot, err
	case snapshot.Round == 0:
		return snapshot, classroom.ErrNoRound
	case round != snapshot.Round || !snapshot.Open(): // its cells may not even fit this matrix
		return snapshot, classroom.ErrRoundOver
	}
	return snapshot, nil
}

// handIn takes a whole grid, in place of what was saved.
func handIn(x *roomExchange) error {
	snapshot, err := x.openRound(x.form)
	if err != nil {
		return err
	}
	typed, err := address.ParseTyped(x.form, snapshot.Observed)
	if err != nil {
		return err
	}
	guesses, refusals := typed.Guesses(x.Format, snapshot.Observed, snapshot.Targets)
	if len(refusals) > 0 && x.query[address.LastCallParam] == "" {
		if wantsWords(x.r) {
			http.Error(x.w, x.T("student.not-saved")+" "+x.Refusal(refusals[0]), http.StatusUnprocessableEntity)
			return nil
		}
		return x.showWhole(http.StatusUnprocessableEntity, x.Student(snapshot, typed))
	}
	change := classroom.Change{Round: snapshot.Round, Guesses: blankUnless(guesses, snapshot.Targets), Finished: true}
	if err := x.room.Save(x.r.Context(), x.token, change); err != nil {
		return err
	}
	return x.done(address.RoomHome, x.T("student.finished"))
}

// cellsReply says, by the names of their inputs, how cells were read or why they were not.
type cellsReply struct {
	Saved   map[string]string `json:"saved"`
	Refused map[string]string `json:"refused"`
}

// saveCells takes the cells that a student has just typed in. One that is refused is now blank.
func saveCells(x *roomExchange) error {
	snapshot, err := x.openRound(x.query)
	if err != nil {
		return err
	}
	change, typed, err := address.ParseChange(x.r.PostForm, snapshot.Observed)
	if err != nil {
		return err
	}
	cells := slices.Collect(maps.Keys(typed))
	guesses, refusals := typed.Guesses(x.Format, snapshot.Observed, cells)
	change.Round, change.Guesses = snapshot.Round, blankUnless(guesses, cells)
	if err := x.room.Save(x.r.Context(), x.token, change); err != nil {
		return err
	}

	reply := cellsReply{Saved: map[string]string{}, Refused: map[string]string{}}
	for cell, text := range address.AsTyped(x.Format, snapshot.Observed, guesses) {
		reply.Saved[address.InputName(cell)] = text
	}
	for _, refusal := range refusals {
		reply.Refused[address.InputName(refusal.Cell)] = x.Refusal(refusal)
	}
	x.w.Header().Set("Content-Type", "application/json")
	return gone(json.NewEncoder(x.w).Encode(reply))
}

// blankUnless returns a value for each of cells: its guess, or else NaN.
func blankUnless(guesses map[matrix.Cell]float64, cells []matrix.Cell) map[matrix.Cell]float64 {
	all := make(map[matrix.Cell]float64, len(cells))
	for _, c := range cells {
		all[c] = math.NaN()
	}
	maps.Copy(all, guesses)
	return all
}
