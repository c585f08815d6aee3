package present

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// A projector cannot show a lecture hall's every name, and need not be sent them.
const (
	rankedOnShow = 100
	namesOnShow  = 150
)

// HostPhase differs when the host's page must be drawn anew.
func HostPhase(s classroom.HostSnapshot, reach Reach) string {
	return fmt.Sprint(s.Phase(), "-", s.DatasetDeleted, "-", reach.Obstacle, "-", cmp.Or(reach.OnceOpen, reach.Site))
}

// Host returns the host's page.
func (p Presenter) Host(s classroom.HostSnapshot, state address.HostPanel, reach Reach) view.Page {
	h := view.Host{
		Events:     state.Events(HostPhase(s, reach)).String(),
		Phase:      HostPhase(s, reach),
		Warning:    p.warning(s.Code, reach),
		Invitation: p.invitation(s.Code, reach),
		Attendance: p.Attendance(s),
		Manage:     onward("manage", p.T("host.manage"), address.InRoom(s.Code, address.RoomManage)),
	}
	if s.Round > 0 {
		h.Board = &view.Board{Caption: p.roundCaption(s.Snapshot)}
	}
	if s.Open() {
		h.Board.Grid = new(p.observedGrid(roundSpecimen(s.Snapshot), s.Observed, s.Targets, hole()).fitted())
		h.Reveal = new(inRound(s.Snapshot, address.RoomReveal, s.Round))
		if s.Remaining > 0 {
			h.AddTime = new(inRound(s.Snapshot, address.RoomTime, s.Round))
		}
	} else {
		h.Next = p.nextRound(s)
	}
	if s.Results != nil {
		p.addResults(&h, s.Snapshot, state)
	}
	return p.plainFrame(h.Page(), p.roomName(s.Code), state.Address())
}

// Attendance returns who is in a room, the latest arrivals first.
func (p Presenter) Attendance(s classroom.HostSnapshot) view.Attendance {
	a := view.Attendance{
		Clock:      Clock(s.Snapshot),
		Summary:    p.With("host.present", i18n.Args{"Count": len(s.Students)}),
		Toggle:     address.InRoom(s.Code, address.RoomNames).With(address.HideNamesParam, "1"),
		ToggleText: p.T("host.hide-names"),
	}
	switch {
	case len(s.Students) == 0:
		a.Summary = p.T("host.nobody")
	case s.Open():
		a.Summary, a.Detail = p.progressOf(s.Students)
	}
	if s.HideNames {
		a.Toggle, a.ToggleText = address.InRoom(s.Code, address.RoomNames), p.T("host.show-names")
		return a
	}
	for _, student := range slices.Backward(s.Students) {
		if len(a.Names) == namesOnShow {
			a.More = p.With("host.more", i18n.Args{"Count": len(s.Students) - namesOnShow})
			break
		}
		a.Names = append(a.Names, view.Attendee{
			Name: student.Name, Started: student.Started && s.Open(), Finished: student.Finished && s.Open(),
		})
	}
	return a
}

func (p Presenter) progressOf(students []classroom.Student) (summary, detail string) {
	finished, typing := 0, 0
	for _, student := range students {
		if student.Finished {
			finished++
		} else if student.Started {
			typing++
		}
	}
	if typing > 0 {
		detail = p.With("host.typing", i18n.Args{"Count": typing})
	}
	return p.With("host.answers", i18n.Args{"Part": finished, "Whole": len(students)}), detail
}

// matrixOptions lists what the host can play. The last round's matrix is chosen
// again, unless that would be practice.
func (p Presenter) matrixOptions(s classroom.HostSnapshot) []view.Option {
	shelf := p.Base.Shelf
	last := max(slices.IndexFunc(shelf, func(m lab.Specimen) bool { return m.ID == s.Matrix.ID }), 0)
	chosen := last + slices.IndexFunc(shelf[last:], func(m lab.Specimen) bool { return !s.WasRevealed(m) })
	var options []view.Option
	for k, m := range shelf {
		text := fmt.Sprintf("%s (%d × %d)", p.matrixName(m.Identity), m.Truth.Rows(), m.Truth.Cols())
		if s.WasRevealed(m) {
			text += " · " + p.T("host.played")
		}
		options = append(options, view.Option{
			Value:    m.ID,
			Text:     text,
			Selected: k == chosen,
			Fixed:    !m.Mask.FollowsDraw(),
		})
	}
	return options
}

func (p Presenter) nextRound(s classroom.HostSnapshot) *view.NextRound {
	kinds := view.Choice{Name: address.MatrixParam, Label: p.T("word.matrix"), Options: p.matrixOptions(s)}
	shares := view.Choice{Name: address.ShareParam, Label: p.T("draw.share")}
	for _, share := range lab.Shares() {
		value := strconv.Itoa(share)
		shares.Options = append(shares.Options, view.Option{
			Value:    value,
			Text:     value + "%",
			Selected: share == cmp.Or(s.Share, lab.DefaultShare),
		})
	}
	limits := view.Choice{
		Name:    address.TimeLimitParam,
		Label:   p.T("host.time"),
		Options: []view.Option{{Value: "0", Text: p.T("host.no-limit")}},
	}
	for _, minutes := range []int{1, 2, 3, 5, 10} {
		limits.Options = append(limits.Options, view.Option{
			Value:    strconv.Itoa(60 * minutes),
			Text:     p.With("host.minutes", i18n.Args{"Count": minutes}),
			Selected: s.TimeLimit == time.Duration(minutes)*time.Minute,
		})
	}
	return &view.NextRound{
		Action: inRound(s.Snapshot, address.RoomRound, s.Round+1),
		Matrix: kinds, Share: shares, TimeLimit: limits,
		Text: p.With("host.start", i18n.Args{"Round": s.Round + 1}),
	}
}
