package present

import (
	"math"
	"slices"
	"strconv"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// TournamentOf returns the tournament that a state asks for.
func (p Presenter) TournamentOf(state address.Tournament) lab.Tournament {
	if !p.Base.Specimen.Mask.FollowsDraw() {
		state.Draws = 1
	}
	return lab.Tournament{
		Specimens:  p.Base.Shelf,
		Strategies: address.InPlay(p.Offered, state.Advanced),
		First:      state.First,
		Draws:      state.Draws,
	}
}

// Tournament returns the tournament page with the heats that have been played so far.
func (p Presenter) Tournament(state address.Tournament, t lab.Tournament, standings *lab.Standings) view.Page {
	state.Draws = t.Draws
	kind := "single"
	if state.Draws > 1 {
		kind = "many"
	}
	page := view.Tournament{
		Played: standings.Heats, All: state.Draws, Progress: p.progress(state, standings.Heats),
		Note: p.T("tournament.note-" + kind), RankingNote: p.T("tournament.luck-" + kind),
		Ranking: p.standings(t, standings),
		CSV:     view.Link{ID: "csv", Text: p.T("tournament.csv"), Href: state.CSV().String()},
		Draw: p.drawControls(state.First, "", func(d lab.Draw) address.Address {
			if d.Number > state.First.Number { // another run shares no draw with this one
				d.Number = min(state.First.Number+state.Draws, lab.MaxDraw)
			}
			next := state
			next.First = d
			return next.Address()
		}),
	}
	toggled := state
	toggled.Advanced = !state.Advanced
	page.Group = p.groupToggle(state.Advanced, toggled.Address())
	for _, count := range address.DrawCounts() {
		next := state
		next.Draws = count
		link := choice("draws-"+strconv.Itoa(count), strconv.Itoa(count), next.Address(), address.DrawsParam)
		page.Counts = append(page.Counts, current(count == state.Draws, link))
	}
	if !p.Base.Specimen.Mask.FollowsDraw() {
		page.Draw, page.Counts, page.RankingNote = nil, nil, ""
	}
	for _, f := range standings.Failures() {
		var names []string
		for _, m := range f.Specimens {
			names = append(names, p.matrixName(t.Specimens[m].Identity))
		}
		strategy := p.strategyName(t.Strategies[f.Strategy].ID)
		where := p.With("solution.on", i18n.Args{"Strategy": strategy, "Matrices": p.List(names)})
		page.Failures, page.RankingNote = append(page.Failures, where+" "+p.Explain(f.Err)), p.T("solution.failures")
	}
	for _, s := range t.Strategies {
		page.Strategies = append(page.Strategies, p.strategyName(s.ID))
	}

	selection := p.Base
	selection.Draw, selection.Advanced, selection.Place = state.First, state.Advanced, state.Place
	shades := heat.Values(0, 3) // the light half of the scale, for a calm table
	for m, specimen := range t.Specimens {
		row := p.summaryRow(p.matrixName(specimen.Identity), standings.Cells[m], state.Draws > 1)
		row.Picture = shelfPicture(selection, m)
		for k, strategy := range t.Strategies {
			opened := address.NewLab(selection.At(specimen, state.First), p.Offered).WithStrategy(strategy.ID)
			mean := standings.Cells[m][k].Mean()
			row.Cells[k].Href, row.Cells[k].Shade = opened.Address().String(), shades.Shade(mean).Class()
			if math.IsNaN(mean) {
				row.Cells[k].Shade = "backdrop"
			}
		}
		page.Rows = append(page.Rows, row)
	}
	wins := view.TournamentRow{Name: p.T("tournament.wins")}
	for _, count := range standings.Wins {
		wins.Cells = append(wins.Cells, view.TournamentCell{Link: view.Link{Text: strconv.Itoa(count)}})
	}
	page.Totals = []view.TournamentRow{p.summaryRow(p.T("tournament.mean"), standings.Overall, state.Draws > 1), wins}
	if page.Running() {
		p.markRunning(&page)
	}

	drawn := page.Page()
	if state.Projector {
		drawn = p.projectedTournament(state, page)
	} else {
		projected := state
		projected.Projector = true
		drawn.Header.Tools = []view.Link{onward("project", p.T("projector.enter"), projected.Address())}
	}
	drawn.Unfinished = page.Running()
	return p.frame(p.watched(drawn), p.T("page.tournament"), state.Address(), selection)
}

// projectedTournament shows the table alone. The clicker changes the number of draws.
func (p Presenter) projectedTournament(state address.Tournament, table view.Tournament) view.Page {
	table.Note = ""
	page := view.Projector{
		Caption:    view.Caption{Name: p.T("page.tournament"), Description: table.Progress},
		Tournament: &table,
	}
	if table.Draw != nil {
		table.Draw.Another.Keys = "S"
		page.Controls = append(page.Controls, table.Draw.Another)
	}
	onPage := state
	onPage.Projector = false
	page.Controls = append(page.Controls, p.leaveKey(onPage.Address()))

	counts := address.DrawCounts()
	withCount := func(id, text string, step int) view.Link {
		k, next := slices.Index(counts, state.Draws)+step, state
		next.Draws = counts[min(max(k, 0), len(counts)-1)]
		return unless(next == state || table.Draw == nil, p.key(id, text, "", next.Address()))
	}
	fewer, more := withCount("previous", "tournament.fewer", -1), withCount("next", "tournament.more", 1)
	return p.finish(page, fewer, more, state.Place, state.Address())
}

// markRunning leaves nothing on a page that could be taken for the outcome.
func (p Presenter) markRunning(page *view.Tournament) {
	page.Ranking = provisional(page.Ranking)
	page.Note, page.RankingNote = page.Progress+" "+p.T("tournament.note-running"), ""
	page.Totals[0].Name = p.T("tournament.mean-so-far")
	page.CSV.Href = ""
	for _, row := range slices.Concat(page.Rows, page.Totals) {
		for k := range row.Cells {
			row.Cells[k].Best, row.Cells[k].Shade = false, "backdrop"
		}
	}
}

func (p Presenter) progress(state address.Tournament, played int) string {
	args := i18n.Args{
		"Share":  state.First.Share,
		"First":  state.First.Number,
		"Last":   state.First.Number + state.Draws - 1,
		"Played": played,
		"All":    state.Draws,
	}
	switch {
	case played < state.Draws:
		return p.With("tournament.running", args)
	case !p.Base.Specimen.Mask.FollowsDraw():
		return p.T("data.own-masks")
	case state.Draws > 1:
		return p.With("tournament.played", args)
	case state.First.Number == 0:
		return p.With("tournament.standard", args)
	default:
		return p.With("tournament.one-draw", args)
	}
}

func (p Presenter) summaryRow(name string, summaries []lab.Summary, withSpread bool) view.TournamentRow {
	row := view.TournamentRow{Name: name}
	for k, place := range lab.PlacesByMean(summaries) {
		mean := p.atPlace(p.Fixed(summaries[k].Mean(), 2), place)
		cell := view.TournamentCell{Link: view.Link{Text: mean}, Best: place == 1}
		if summaries[k].Err != nil {
			cell.Text = p.T("solution.failed")
		} else if withSpread {
			cell.Spread = "± " + p.Fixed(summaries[k].Spread(), 2)
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}

func (p Presenter) standings(t lab.Tournament, standings *lab.Standings) view.Ranking {
	columns := []string{p.T("standings.mean"), p.T("standings.wins")}
	if t.Draws > 1 {
		columns = []string{p.T("standings.mean"), p.T("standings.spread"), p.T("standings.wins")}
	}
	var entrants []entrant
	for k, overall := range standings.Overall {
		e := entrant{Link: view.Link{Text: p.strategyName(t.Strategies[k].ID)}, relative: overall.Mean()}
		e.figures = []string{p.Fixed(e.relative, 2), strconv.Itoa(standings.Wins[k])}
		if t.Draws > 1 {
			wins := p.Fixed(100*standings.WinShare(k), 0) + "%"
			e.figures = []string{e.figures[0], p.Fixed(overall.Spread(), 2), wins}
			if overall.Err == nil {
				e.spread = &overall
			}
		}
		entrants = append(entrants, e)
	}
	r := p.ranking(entrants)
	r.Label, r.Columns = p.T("tournament.ranking"), columns
	return r
}
