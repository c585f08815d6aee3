package present

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Entrance returns the page that opens or finds a room. The complaint is about
// code, and hosted are the codes of the visitor's own rooms.
func (p Presenter) Entrance(code, complaint string, hosted []string) view.Page {
	e := view.Entrance{Code: code, Complaint: complaint}
	for _, own := range hosted {
		e.Hosted = append(e.Hosted, view.Link{Text: p.With("entrance.return", i18n.Args{"Code": own}), Href: address.InRoom(own, address.RoomPanel).String()})
	}
	return p.plainFrame(e.Page(), p.T("page.room"), address.Address{Path: address.RoomsPath})
}

// Join returns the page that asks a student for a name.
func (p Presenter) Join(code, name, complaint string) view.Page {
	j := view.Join{Title: p.roomName(code), Action: address.InRoom(code, address.RoomJoin).Path, Name: name, Complaint: complaint}
	return p.plainFrame(j.Page(), j.Title, address.InRoom(code, address.RoomHome))
}

// Farewell returns the last fragments of a room's stream, with a way back in if the room goes on.
func (p Presenter) Farewell(code string, goesOn bool, heading, text string) []view.Fragment {
	onward := view.Link{Text: p.T("problem.rooms"), Href: address.RoomsPath}
	if goesOn {
		onward = view.Link{ID: "rejoin", Text: p.T("student.rejoin"), Href: address.InRoom(code, address.RoomHome).String()}
	}
	return view.Farewell(view.Notice{Heading: heading, Text: text, Links: []view.Link{onward}})
}

func (p Presenter) roomName(code string) string { return p.With("room.name", i18n.Args{"Code": code}) }

// roundSpecimen stands for a round's matrix, with nothing in it that is hidden.
func roundSpecimen(s classroom.Snapshot) lab.Specimen {
	kind, _ := lab.FindKind(s.Kind)
	return lab.Specimen{Kind: kind, Names: s.Names, Truth: s.Observed}
}

func (p Presenter) roundCaption(s classroom.Snapshot) view.Caption {
	caption := p.caption(roundSpecimen(s))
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
	return view.Clock{Text: fmt.Sprintf("%d:%02d", seconds/60, seconds%60), Milliseconds: s.Remaining.Milliseconds()}
}

// tables returns a round's ranking and, from the second round on, the standings.
// Each has its first entries, the strategies, the class and the viewer's seat.
func (p Presenter) tables(s classroom.Snapshot, first int, viewer int64) []view.Table {
	tables := []view.Table{p.table(s, s.Results.Ranking, first, viewer)}
	tables[0].Title = p.T("room.ranking")
	if s.Round > 1 {
		standings := p.table(s, s.Results.Standings, first, viewer)
		standings.Title = p.With("room.standings", i18n.Args{"Count": s.Round})
		standings.Note = strings.TrimSpace(p.T("room.missed") + " " + standings.Note)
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
		entrants[k] = p.scored(view.Link{Text: p.contestantName(e, s.HideNames, viewer), Current: e.Seat == viewer && viewer != 0}, e.Score)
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

// ResultRecords returns a row for each revealed round and student who answered
// in it, for a spreadsheet.
func (p Presenter) ResultRecords(s classroom.HostSnapshot) [][]string {
	const decimals = 6
	records := [][]string{{p.T("csv.round"), p.T("word.matrix"), p.T("csv.name"), p.T("csv.typical"), p.T("csv.relative"), p.T("csv.place")}}
	for _, results := range s.History {
		for _, e := range results.Ranking.Entries {
			if e.Seat != 0 {
				records = append(records, []string{
					strconv.Itoa(results.Round), matrixfile.Inert(p.matrixText(lab.Specimen{Kind: lab.Kind{ID: results.Kind}, Names: results.Names}, "name")), matrixfile.Inert(e.Name),
					p.Short(e.Typical, decimals), p.Short(e.Relative, decimals), strconv.Itoa(e.Place),
				})
			}
		}
	}
	return records
}
