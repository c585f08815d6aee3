package present

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"matrizoculta/internal/estimate"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// OwnRooms has the codes of the rooms that a visitor opened, and of those in which they have a seat.
type OwnRooms struct{ Hosted, Joined []string }

// Entrance returns the page that opens or finds a room. The complaint is about code.
func (p Presenter) Entrance(code, complaint string, own OwnRooms) view.Page {
	back := func(codes []string, text, path string) (links []view.Link) {
		for _, code := range codes {
			links = append(links, view.Link{
				Text: p.With(text, i18n.Args{"Code": code}),
				Href: address.InRoom(code, path).String(),
			})
		}
		return links
	}
	e := view.Entrance{
		Code: code, Complaint: complaint,
		Hosted: back(own.Hosted, "entrance.return-host", address.RoomPanel),
		Joined: back(own.Joined, "entrance.return", address.RoomHome),
	}
	return p.plainFrame(e.Page(), p.T("page.room"), address.Address{Path: address.RoomsPath})
}

// ReservedNames returns what rankings call those who are no students, in every language.
func ReservedNames() (names []string) {
	for _, l := range i18n.Languages() {
		class, _, _ := strings.Cut(l.T("room.class"), "(")
		names = append(names, l.T("room.class"), class, l.T("room.anonymous"))
		for _, id := range estimate.All().IDs() {
			names = append(names, l.T("strategy."+id+".name"))
		}
	}
	return names
}

// Join returns the page that asks a student for a name.
func (p Presenter) Join(code, name, complaint string) view.Page {
	j := view.Join{
		Title: p.roomName(code), Name: name, Complaint: complaint,
		Action: address.InRoom(code, address.RoomJoin).Path, Outbox: address.InRoom(code, address.RoomCells).Path,
	}
	return p.plainFrame(j.Page(), j.Title, address.InRoom(code, address.RoomHome))
}

// Farewell returns the last fragments of a room's stream, with a way back in if the room goes on.
func (p Presenter) Farewell(code string, goesOn bool, heading, text string) []view.Fragment {
	next := view.Link{Text: p.T("problem.rooms"), Href: address.RoomsPath}
	if goesOn {
		next = onward("rejoin", p.T("student.rejoin"), address.InRoom(code, address.RoomHome))
	}
	return view.Farewell(view.Notice{Heading: heading, Text: text, Links: []view.Link{next}})
}

func (p Presenter) roomName(code string) string { return p.With("room.name", i18n.Args{"Code": code}) }

// roundSpecimen stands for a round's matrix, with nothing in it that is hidden.
func roundSpecimen(s classroom.Snapshot) lab.Specimen {
	return lab.Specimen{Identity: s.Matrix, Truth: s.Observed}
}

func (p Presenter) roundCaption(s classroom.Snapshot) view.Caption {
	caption := p.caption(roundSpecimen(s))
	if s.Practice {
		caption.Name = p.With("room.practice", i18n.Args{"Matrix": caption.Name})
		caption.Description = p.T("room.practice-note")
	}
	if s.Erased {
		caption.Description = p.T("room.erased")
	}
	caption.Name = p.With("room.round", i18n.Args{"Round": s.Round, "Matrix": caption.Name})
	return caption
}

func inRound(s classroom.Snapshot, path string, round int) address.Address {
	return address.InRoom(s.Code, path).With(address.RoundParam, strconv.Itoa(round))
}

// Clock returns the time left in a round.
func Clock(s classroom.Snapshot) view.Clock {
	if s.Remaining == 0 {
		return view.Clock{}
	}
	seconds := int((s.Remaining + time.Second - 1) / time.Second)
	text := fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	return view.Clock{Text: text, Milliseconds: s.Remaining.Milliseconds(), Paused: s.Paused}
}

// tables returns a round's ranking and, from the second round on, the standings.
// Each has its first entries, the strategies, the class and the viewer's seat.
func (p Presenter) tables(s classroom.Snapshot, first int, viewer int64) []view.Table {
	tables := []view.Table{p.table(s, s.Results.Ranking, first, viewer)}
	tables[0].Title = p.T("room.ranking")
	if s.Round > 1 {
		standings := p.table(s, s.Results.Standings.Table, first, viewer)
		standings.Title = p.With("room.standings", i18n.Args{"Count": s.Results.Standings.Rounds})
		rules := p.T("room.missed")
		if s.Results.Standings.Rounds < s.Round {
			rules += " " + p.T("room.practice-left-out")
		}
		standings.Note = strings.TrimSpace(rules + " " + standings.Note)
		standings.Ranking.Columns = []string{p.T("standings.mean")}
		for k := range standings.Ranking.Rows {
			standings.Ranking.Rows[k].Figures = standings.Ranking.Rows[k].Figures[:1]
		}
		tables = append(tables, standings)
	}
	for k := range tables {
		tables[k].Ranking.Label = tables[k].Title
	}
	return tables
}

func (p Presenter) table(s classroom.Snapshot, t classroom.Table, first int, viewer int64) view.Table {
	entries := t.Excerpt(first, viewer)
	entrants := make([]entrant, len(entries))
	for k, e := range entries {
		name := view.Link{Text: p.contestantName(e, s.HideNames, viewer), Current: e.Seat == viewer && viewer != 0}
		entrants[k] = p.scored(name, e.Score)
	}
	table := view.Table{Ranking: p.comparison(entrants)}
	for k, e := range entries {
		p.setPlace(&table.Ranking.Rows[k], e.Place, e.Tied)
		table.Ranking.Rows[k].Benchmark = e.Seat == 0
	}
	if left := len(t.Entries) - len(entries); left > 0 {
		table.Note = p.With("room.not-shown", i18n.Args{"Count": left})
	}
	return table
}

func (p Presenter) contestantName(e classroom.Entry, hideNames bool, viewer int64) string {
	switch {
	case e.Strategy != "":
		return p.strategyName(e.Strategy)
	case e.Seat == 0:
		return p.T("room.class")
	case hideNames && e.Seat != viewer:
		return p.T("room.anonymous")
	default:
		return e.Name
	}
}
