package present

import (
	"matrizoculta/internal/classroom"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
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
		Events: address.StudentEvents(s.Code, s.Phase()).String(),
		Phase:  s.Phase(),
		Who:    p.roomName(s.Code) + " · " + s.Seat.Name,
		Clock:  Clock(s.Snapshot),
	}
	if s.Round > 0 {
		v.Caption = p.roundCaption(s.Snapshot)
		v.Outbox = inRound(s.Snapshot, address.RoomCells, s.Round).String()
	}
	switch {
	case s.Open():
		typed := refused
		if typed == nil {
			typed = address.AsTyped(p.Format, s.Observed, s.Answer.ByCell(s.Targets))
		}
		v.Answers = p.answers(roundSpecimen(s.Snapshot), s.Observed, s.Targets, typed)
		v.Send = inRound(s.Snapshot, address.RoomGuesses, s.Round)
		v.Finished = s.Answer.Finished && refused == nil
	case s.Results != nil:
		p.addOutcome(&v, s)
	}
	return v
}

func (p Presenter) addOutcome(v *view.Student, s classroom.StudentSnapshot) {
	results := s.Results
	v.Tables = p.tables(s.Snapshot, podium, s.Seat.ID)
	if !s.Erased {
		guesses := s.Answer.ByCell(s.Targets)
		v.Marked = new(roomy(p.markedGrid(roundSpecimen(s.Snapshot), results.Case, guesses, view.Guess).table()))
	}
	if s.Erased || s.Practice {
		v.Remark = v.Caption.Description
	}

	own, answered := results.Ranking.Find(classroom.Contestant{Seat: s.Seat.ID})
	if !answered {
		v.Verdict, v.Detail = p.With("student.absent", i18n.Args{"Round": s.Round}), p.T("student.stay")
		if !s.Practice {
			v.Detail = p.T("student.absent-text") + " " + v.Detail
		}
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
