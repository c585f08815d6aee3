package present

import (
	"slices"

	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) enterProjector() view.Link {
	return view.Link{ID: "project", Text: s.T("projector.enter"), Href: s.to(func(next *address.Lab) {
		next.Projector, next.Cell, next.Peer = true, nil, 0
		if next.Panel != address.Rank {
			next.Panel = address.Why
		}
	}).String()}
}

func (s scene) projector() view.Projector {
	paint, ramp := s.brush()
	grid := s.grid(s.state.Specimen, s.gridLabel(), ramp, paint)
	if s.truthBelow() {
		grid.Legend.Note = s.T("legend.truth-below")
	}
	p := view.Projector{
		Caption: view.Caption{Name: s.matrixName(s.state.Specimen.Identity), Description: s.viewName(s.shownView())},
		Grid:    s.fitted(grid),
	}
	if v := s.shownView(); v == address.Estimated || v == address.Errors {
		p.Caption.Description += " · " + s.strategyName(s.state.Strategy)
	}

	// Presenters' clickers send Page Up and Page Down or arrows, and "." or B for their third button.
	control := func(id, text, keys, sets string, to address.Address) {
		link := live(id, s.T(text), sets, to)
		link.Keys = keys
		p.Controls = append(p.Controls, link)
	}
	const back, forward = "ArrowLeft PageUp", "ArrowRight PageDown"
	arrows := "key.strategies"
	if s.state.Panel == address.Rank && !s.Observed.Blank() && !s.covered() { // the panel would give the truth away
		p.Rank, arrows = s.rankPanel(), "rank.keys"
		control("previous", "rank.lower", back+" ArrowDown", address.RankParam, s.toRank(p.Rank.Rank-1))
		control("next", "rank.higher", forward+" ArrowUp", address.RankParam, s.toRank(p.Rank.Rank+1))
	} else {
		p.Scores = s.scores()
		p.Scores.Ranking.Offline = true
		control("previous", "projector.previous", back+" ArrowUp", address.StrategyParam, s.toNeighbouringStrategy(-1))
		control("next", "projector.next", forward+" ArrowDown", address.StrategyParam, s.toNeighbouringStrategy(1))
	}
	cover := "projector.cover"
	if s.covered() {
		cover = "projector.uncover"
	}
	control("cover", cover, "R B .", address.AnswerParam, s.toggleCover())
	control("view", "projector.view", "V", address.ViewParam, s.to(func(next *address.Lab) { next.View = after(s.offeredViews(), s.shownView(), 1) }))
	shelf := s.state.Shelf
	nextMatrix := shelf[(slices.IndexFunc(shelf, func(m lab.Specimen) bool { return m.ID == s.state.Specimen.ID })+1)%len(shelf)]
	control("matrix", "projector.matrix", "M", address.MatrixParam, s.toSelection(s.state.At(nextMatrix, s.state.Draw)))
	if draw := s.drawChoice(); draw != nil {
		draw.Another.Keys = "S"
		p.Controls = append(p.Controls, draw.Another)
	}
	control("leave", "projector.leave", "Escape", "", s.to(func(next *address.Lab) { next.Projector, next.View = false, s.shownView() }))

	p.Keys = []view.Figure{{Name: "← →", Value: s.T(arrows)}}
	for _, key := range []struct{ keys, name string }{
		{"R", "cover"}, {"V", "view"}, {"M", "matrix"}, {"S", "draw"}, {"F", "fullscreen"}, {"?", "help"}, {"Esc", "leave"},
	} {
		p.Keys = append(p.Keys, view.Figure{Name: key.keys, Value: s.T("key." + key.name)})
	}
	return p
}

// toNeighbouringStrategy steps through the strategies. From a view without
// estimates, it first shows those of the strategy that is already marked.
func (s scene) toNeighbouringStrategy(step int) address.Address {
	if v := s.shownView(); v == address.Observed || v == address.True {
		step = 0
	}
	return s.toStrategy(after(s.state.Strategies().IDs(), s.state.Strategy, step))
}

func (s scene) toRank(rank int) address.Address {
	return s.to(func(next *address.Lab) { next.Rank = min(max(rank, 1), next.HighestRank()) })
}

func (s scene) toggleCover() address.Address {
	return s.to(func(next *address.Lab) {
		next.Answer = address.Covered
		if s.covered() {
			if next.Answer = address.Uncovered; s.shownView() == address.Observed {
				next.View = address.True
			}
		}
	})
}

// after returns the item that many steps after another, going round.
func after[T comparable](items []T, item T, steps int) T {
	return items[(slices.Index(items, item)+steps+len(items))%len(items)]
}
