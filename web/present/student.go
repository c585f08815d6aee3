package present

import (
	"fmt"
	"strings"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// podium is how many of a table's first entries a student's page shows.
const podium = 3

// Student returns a student's page. If refused is not nil, it is what the
// student just tried to hand in, and fills the cells in place of what was saved.
func (p Presenter) Student(s classroom.StudentSnapshot, refused address.Typed) view.Page {
	return p.plainFrame(p.StudentView(s, refused).Page(), p.roomName(s.Code), address.InRoom(s.Code, address.RoomHome))
}

// StudentView is [Presenter.Student] without the header, which a stream never redraws.
func (p Presenter) StudentView(s classroom.StudentSnapshot, refused address.Typed) view.Student {
	v := view.Student{
		Events: address.InRoom(s.Code, address.RoomEvents).With(address.RoleParam, address.AsStudent).String(), Phase: s.Phase(),
		Who: p.roomName(s.Code) + " · " + s.Seat.Name, Clock: Clock(s.Snapshot),
	}
	switch {
	case s.Open():
		typed := refused
		if typed == nil {
			typed = address.Typed{}
			for cell, guess := range s.Guesses {
				typed[cell] = strings.Replace(number.Exact(guess), ".", p.DecimalMark, 1)
			}
			if s.Guesses != nil {
				v.Feedback = p.T("student.saved")
			}
		}
		v.Caption, v.Answers = p.roundCaption(s.Snapshot), p.answers(roundSpecimen(s.Snapshot), s.Observed, s.Targets, typed)
		v.Send, v.Draft = inRound(s.Snapshot, address.RoomGuesses, s.Round), fmt.Sprint(s.Code, "-", s.Seat.ID, "-", s.Round)
	case s.Results != nil:
		p.addOutcome(&v, s)
	}
	return v
}

func (p Presenter) addOutcome(v *view.Student, s classroom.StudentSnapshot) {
	results := s.Results
	completed, _, _ := results.Guess(s.Guesses) // a draw leaves something known
	marked := p.marked(roundSpecimen(s.Snapshot), results.Case, s.Guesses, completed, view.Guess)
	v.Marked, v.Tables = &marked, p.tables(s.Snapshot, podium, s.Seat.ID)

	own, answered := results.Ranking.Find(classroom.Contestant{Seat: s.Seat.ID})
	if !answered {
		v.Verdict, v.Detail = p.With("student.absent", i18n.Args{"Round": s.Round}), p.T("student.absent-text")
		return
	}
	var rivals []int
	for _, id := range estimate.All().Simple().IDs() {
		rival, _ := results.Ranking.Find(classroom.Contestant{Strategy: id})
		rivals = append(rivals, rival.Place)
	}
	v.Verdict, v.Detail = p.verdict(own.Place, own.Tied, len(results.Ranking.Entries), own.Typical, rivals)
	v.Detail += " " + p.T("student.rivals")
}
