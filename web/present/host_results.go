package present

import (
	"slices"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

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

	h.Board.Grid = new(roomy(p.markedGrid(roundSpecimen(s), results.Case, results.Medians, view.Median).fitted()))
	if results.Ranking.Students > 0 {
		cell := s.Targets[0]
		if state.Cell != nil && slices.Contains(s.Targets, *state.Cell) {
			cell = *state.Cell
		}
		h.Board.Grid.Cursor = cursor(cell, true, state.Address().Without(address.CellParam))
		h.Board.Grid.Cursor.HolesOnly = true
		h.Board.Spread = p.spread(results, cell)
	}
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
		choice("round-tab", tables[0].Title, ranking.Address(), address.StandingsParam),
		choice("standings-tab", tables[1].Title, standings.Address(), address.StandingsParam),
	}
	shown.Tabs[0].Current, shown.Tabs[1].Current = state != standings, state == standings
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
			args := i18n.Args{
				"Name":  p.strategyName(e.Strategy),
				"Part":  results.Beaten(e),
				"Whole": results.Ranking.Students,
			}
			data.marks = append(data.marks, tallyMark{p.With("host.beaten", args), e.Relative})
			data.high = max(data.high, min(e.Relative, longestScale))
		}
	}
	return p.histogram(data)
}
