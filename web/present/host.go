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
	"matrizoculta/internal/matrix"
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
		Events:     address.InRoom(s.Code, address.RoomEvents).With(address.RoleParam, address.AsHost).String(),
		Phase:      HostPhase(s, reach),
		Warning:    p.warning(s.Code, reach),
		Invitation: p.invitation(s.Code, reach),
		Attendance: p.Attendance(s),
		Manage:     view.Link{ID: "manage", Text: p.T("host.manage"), Href: address.InRoom(s.Code, address.RoomManage).String()},
	}
	if s.Round > 0 {
		h.Board = &view.Board{Caption: p.roundCaption(s.Snapshot)}
	}
	if s.Open() {
		grid := p.observedGrid(roundSpecimen(s.Snapshot), h.Board.Caption.Name, s.Observed, s.Targets)
		h.Board.Grid = &grid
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
		Clock: Clock(s.Snapshot), Summary: p.With("host.present", i18n.Args{"Count": len(s.Students)}),
		Toggle: address.InRoom(s.Code, address.RoomNames).With(address.HideNamesParam, "1"), ToggleText: p.T("host.hide-names"),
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
		options = append(options, view.Option{Value: m.ID, Text: text, Selected: k == chosen, Fixed: !m.Mask.FollowsDraw()})
	}
	return options
}

func (p Presenter) nextRound(s classroom.HostSnapshot) *view.NextRound {
	kinds := view.Choice{Name: address.MatrixParam, Label: p.T("word.matrix"), Options: p.matrixOptions(s)}
	shares := view.Choice{Name: address.ShareParam, Label: p.T("draw.share")}
	for _, share := range lab.Shares() {
		value := strconv.Itoa(share)
		shares.Options = append(shares.Options, view.Option{Value: value, Text: value + "%", Selected: share == cmp.Or(s.Share, lab.DefaultShare)})
	}
	limits := view.Choice{Name: address.TimeLimitParam, Label: p.T("host.time"), Options: []view.Option{{Value: "0", Text: p.T("host.no-limit")}}}
	for _, minutes := range []int{1, 2, 3, 5, 10} {
		text, selected := p.With("host.minutes", i18n.Args{"Count": minutes}), s.TimeLimit == time.Duration(minutes)*time.Minute
		limits.Options = append(limits.Options, view.Option{Value: strconv.Itoa(60 * minutes), Text: text, Selected: selected})
	}
	return &view.NextRound{
		Action: inRound(s.Snapshot, address.RoomRound, s.Round+1),
		Matrix: kinds, Share: shares, TimeLimit: limits,
		Text: p.With("host.start", i18n.Args{"Round": s.Round + 1}),
	}
}

func (p Presenter) addResults(h *view.Host, s classroom.Snapshot, state address.HostPanel) {
	results := s.Results
	h.Tables = p.tables(s, rankedOnShow, 0)
	if results.Ranking.Students == 0 {
		h.Tables[0].Note = p.T("host.no-answers")
	} else {
		h.Errors = p.errorHistogram(results)
	}
	if len(h.Tables) > 1 {
		h.Tables = []view.Table{oneAtATime(h.Tables, state, s.Round)}
	}
	if s.Erased {
		return
	}

	completed, _, _ := results.Guess(results.Medians) // a draw leaves something known
	grid := p.marked(roundSpecimen(s), results.Case, results.Medians, completed, view.Median)
	if results.Ranking.Students > 0 {
		cell := s.Targets[0]
		if state.Cell != nil && slices.Contains(s.Targets, *state.Cell) {
			cell = *state.Cell
		}
		grid.Select = address.HostPanel{Code: s.Code, Standings: state.Standings}.Address().String()
		selected := &grid.Rows[cell.Row].Cells[cell.Col]
		selected.Selected, selected.TabStop = true, true
		h.Board.Spread = p.spread(results, cell)
	}
	h.Board.Grid = new(p.fitted(grid))
}

// oneAtATime returns a round's table or the standings, with tabs for both: a
// projector has no room for one below the other.
func oneAtATime(tables []view.Table, state address.HostPanel, round int) view.Table {
	ranking, standings := state, state
	ranking.Standings, standings.Standings = 0, round
	shown := tables[0]
	if state == standings {
		shown = tables[1]
	}
	shown.Tabs = []view.Link{
		current(state != standings, live("round-tab", tables[0].Title, address.StandingsParam, ranking.Address())),
		current(state == standings, live("standings-tab", tables[1].Title, address.StandingsParam, standings.Address())),
	}
	return shown
}

// spread shows the class's guesses for one cell against its truth.
func (p Presenter) spread(results *classroom.Results, c matrix.Cell) *view.Histogram {
	low, high := results.Truth.Range()
	truth := results.Truth.At(c.Row, c.Col)
	data := tally{
		title: p.With("host.spread", i18n.Args{"Row": c.Row + 1, "Col": c.Col + 1}), xName: p.T("host.guess"),
		low: low, high: high, values: results.Guesses[c],
		marks: []tallyMark{{p.T("word.truth") + ": " + p.Short(truth, 2), truth}},
	}
	if median, ok := results.Medians[c]; ok {
		data.marks = append(data.marks, tallyMark{p.T("legend.median") + ": " + p.Short(median, 2), median})
	}
	return p.histogram(data)
}

// errorHistogram shows the students' errors, and how many beat each strategy.
func (p Presenter) errorHistogram(results *classroom.Results) *view.Histogram {
	data := tally{title: p.T("host.errors"), xName: p.T("host.relative"), high: shortestScale}
	for _, e := range results.Ranking.Entries {
		if e.Seat != 0 {
			data.values = append(data.values, e.Relative)
		} else if e.Strategy != "" {
			args := i18n.Args{"Name": p.strategyName(e.Strategy), "Part": results.Beaten(e), "Whole": results.Ranking.Students}
			data.marks = append(data.marks, tallyMark{p.With("host.beaten", args), e.Relative})
			data.high = max(data.high, min(e.Relative, longestScale))
		}
	}
	return p.histogram(data)
}
