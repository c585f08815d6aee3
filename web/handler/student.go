package handler

import (
	"errors"
	"maps"
	"math"
	"net/http"
	"slices"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/problem"
)

func showRoom(x *exchange.Exchange, v visit) error {
	snapshot, err := v.room.ForStudent(x.Context(), x.Token)
	if errors.Is(err, classroom.ErrNoSeat) {
		x.Identify()
		return x.Show(x.Pages.Join(v.room.Code(), "", ""))
	} else if err != nil {
		return err
	}
	return x.Show(x.Pages.Student(snapshot, nil))
}

func join(x *exchange.Exchange, v visit) error {
	x.Identify()
	name := v.form[address.NameParam]
	err := v.room.Join(x.Context(), x.Token, name)
	aboutName := errors.Is(err, classroom.ErrBadName) || errors.Is(err, classroom.ErrNameTaken) ||
		errors.Is(err, classroom.ErrNameReserved)
	if aboutName && !exchange.WantsPlainText(x.Request) {
		p := problem.Describe(x.Language, err)
		return x.ShowWhole(p.Status, x.Pages.Join(v.room.Code(), name, p.Text))
	} else if err != nil {
		return err
	}
	return x.Acknowledge("", v.at(address.RoomHome))
}

// openRound returns the room as the student sees it, if the round that is named is under way.
func openRound(x *exchange.Exchange, v visit, named address.Query) (classroom.StudentSnapshot, error) {
	snapshot, err := v.room.ForStudent(x.Context(), x.Token)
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
func handIn(x *exchange.Exchange, v visit) error {
	snapshot, err := openRound(x, v, v.form)
	if err != nil {
		return err
	}
	typed, err := address.ParseTyped(v.form, snapshot.Observed)
	if err != nil {
		return err
	}
	guesses, refusals := typed.Guesses(x.Language.Format, snapshot.Observed, snapshot.Targets)
	if len(refusals) > 0 && x.Query[address.LastCallParam] == "" {
		if exchange.WantsPlainText(x.Request) {
			complaint := x.Language.T("student.not-saved") + " " + x.Pages.Refusal(refusals[0])
			http.Error(x.Writer, complaint, http.StatusUnprocessableEntity)
			return nil
		}
		return x.ShowWhole(http.StatusUnprocessableEntity, x.Pages.Student(snapshot, typed))
	}
	change := classroom.Change{Round: snapshot.Round, Guesses: blankUnless(guesses, snapshot.Targets), Finished: true}
	if err := v.room.Save(x.Context(), x.Token, change); err != nil {
		return err
	}
	return x.Acknowledge(x.Language.T("student.finished"), v.at(address.RoomHome))
}

// cellsReply says, by the names of their inputs, how cells were read or why they were not.
type cellsReply struct {
	Saved   map[string]string `json:"saved"`
	Refused map[string]string `json:"refused"`
}

// saveCells takes the cells that a student has just typed in. One that is refused is now blank.
func saveCells(x *exchange.Exchange, v visit) error {
	snapshot, err := openRound(x, v, x.Query)
	if err != nil {
		return err
	}
	change, typed, err := address.ParseChange(x.Request.PostForm, snapshot.Observed)
	if err != nil {
		return err
	}
	cells := slices.Collect(maps.Keys(typed))
	guesses, refusals := typed.Guesses(x.Language.Format, snapshot.Observed, cells)
	change.Round, change.Guesses = snapshot.Round, blankUnless(guesses, cells)
	if err := v.room.Save(x.Context(), x.Token, change); err != nil {
		return err
	}

	reply := cellsReply{Saved: map[string]string{}, Refused: map[string]string{}}
	for cell, text := range address.AsTyped(x.Language.Format, snapshot.Observed, guesses) {
		reply.Saved[address.InputName(cell)] = text
	}
	for _, refusal := range refusals {
		reply.Refused[address.InputName(refusal.Cell)] = x.Pages.Refusal(refusal)
	}
	return x.SendJSON(reply)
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
