package present

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
)

// fileDecimals is how many an error has in a spreadsheet.
const fileDecimals = 6

// drawInName is the part of a file's name that says which draws it has.
func (p Presenter) drawInName(first lab.Draw, count int) string {
	args := i18n.Args{"Share": first.Share, "First": first.Number, "Last": first.Number + count - 1, "Count": count}
	return p.With("name.draws", args)
}

// BankFile names the file that has the twelve matrices at a draw.
func (p Presenter) BankFile(d lab.Draw) string {
	return p.T("name.bank") + "-" + p.drawInName(d, 1) + ".zip"
}

// CompletedFile names, but for its extension, the file that has a table as a strategy filled it.
func (p Presenter) CompletedFile(d dataset.Dataset, s estimate.Strategy) string {
	return fmt.Sprint(cmp.Or(d.Name, p.T("word.matrix")), "-", p.T("data.completed"), "-", s.ID)
}

// TournamentFile names the file that has a tournament's table.
func (p Presenter) TournamentFile(t lab.Tournament) string {
	parts := []string{p.T("tournament.file")}
	if p.Base.Data != "" {
		parts = append(parts, cmp.Or(p.Base.DataName, p.T("name.pasted")))
	}
	if p.Base.Specimen.Mask.FollowsDraw() {
		parts = append(parts, p.drawInName(t.First, t.Draws))
	}
	if len(t.Strategies.Simple()) < len(t.Strategies) {
		parts = append(parts, p.T("name.advanced"))
	}
	return strings.Join(parts, "-") + ".csv"
}

// ResultRecords returns a row for each revealed round and student who answered in it, for a spreadsheet.
func (p Presenter) ResultRecords(report classroom.Report) [][]string {
	records := [][]string{{
		p.T("csv.round"), p.T("word.matrix"), p.T("csv.name"),
		p.T("csv.typical"), p.T("csv.relative"), p.T("csv.place"),
	}}
	for _, round := range report.Rounds {
		name := p.matrixName(round.Matrix)
		if round.Practice {
			name = p.With("room.practice", i18n.Args{"Matrix": name})
		}
		for _, e := range report.Ranking(round).Entries {
			if e.Seat != 0 {
				records = append(records, []string{
					strconv.Itoa(round.Number), matrixfile.Inert(name), matrixfile.Inert(e.Name),
					p.Short(e.Typical, fileDecimals), p.Short(e.Relative, fileDecimals), strconv.Itoa(e.Place),
				})
			}
		}
	}
	return records
}

// StandingsRecords returns a row for each seat, in the order of the standings. Those with no place yet come last.
func (p Presenter) StandingsRecords(report classroom.Report) [][]string {
	answered := map[int64]int{}
	for _, round := range report.Rounds {
		if round.Practice {
			continue
		}
		for _, mark := range round.Marks {
			answered[mark.Seat]++
		}
	}
	records := [][]string{{p.T("csv.place"), p.T("csv.name"), p.T("csv.mean"), p.T("csv.answered")}}
	standings := report.Standings()
	for _, e := range standings.Entries {
		if e.Seat != 0 {
			records = append(records, []string{
				strconv.Itoa(e.Place), matrixfile.Inert(e.Name),
				p.Short(e.Relative, fileDecimals), strconv.Itoa(answered[e.Seat]),
			})
		}
	}
	for _, seat := range report.Seats {
		if _, placed := standings.Find(classroom.Contestant{Seat: seat.ID}); !placed {
			records = append(records, []string{"", matrixfile.Inert(seat.Name), "", "0"})
		}
	}
	return records
}

// TournamentRecords returns the tournament's table as rows for a spreadsheet.
func (p Presenter) TournamentRecords(t lab.Tournament, standings *lab.Standings) [][]string {
	var records [][]string
	add := func(name string, cell func(strategy int) string) {
		record := []string{matrixfile.Inert(name)}
		for k := range t.Strategies {
			record = append(record, cell(k))
		}
		records = append(records, record)
	}
	add(p.T("word.matrix"), func(k int) string { return matrixfile.Inert(p.strategyName(t.Strategies[k].ID)) })
	for m, specimen := range t.Specimens {
		cells := standings.Cells[m]
		add(p.matrixName(specimen.Identity), func(k int) string { return p.Short(cells[k].Mean(), fileDecimals) })
	}
	overall := standings.Overall
	add(p.T("tournament.mean"), func(k int) string { return p.Short(overall[k].Mean(), fileDecimals) })
	if t.Draws > 1 {
		add(p.T("tournament.spread"), func(k int) string { return p.Short(overall[k].Spread(), fileDecimals) })
	}
	add(p.T("tournament.wins"), func(k int) string { return strconv.Itoa(standings.Wins[k]) })
	places := lab.PlacesByMean(overall)
	add(p.T("tournament.ranking"), func(k int) string {
		if places[k] == 0 {
			return ""
		}
		return strconv.Itoa(places[k])
	})
	return records
}
