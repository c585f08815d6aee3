package present

import (
	"slices"

	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) enterProjector() view.Link {
	return onward("project", s.T("projector.enter"), s.to(func(next *address.Lab) {
		next.Projector, next.Cell, next.Peer = true, nil, 0
		if next.Panel != address.Rank {
			next.Panel = address.Why
		}
	}))
}

func (s scene) projector() view.Projector {
	p := view.Projector{
		Caption: view.Caption{Name: s.matrixName(s.state.Specimen.Identity), Description: s.viewName(s.shownView())},
		Grid:    s.grid().fitted(),
	}
	p.Grid.Subject = s.subject()
	if v := s.shownView(); v == address.Estimated || v == address.Errors {
		p.Caption.Description += " · " + s.strategyName(s.state.Strategy)
	}

	// Presenters' clickers send Page Up and Page Down or arrows.
	const back, forward = "ArrowLeft PageUp", "ArrowRight PageDown"
	arrows := "key.strategies"
	if s.work.byRank != nil {
		p.Rank, arrows = s.rankPanel(), "rank.keys"
		p.Controls = []view.Link{
			s.control("previous", "rank.lower", back+" ArrowDown", s.toRank(p.Rank.Rank-1)),
			s.control("next", "rank.higher", forward+" ArrowUp", s.toRank(p.Rank.Rank+1)),
		}
	} else {
		p.Scores = s.scores()
		p.Scores.Ranking.Offline = true
		p.Controls = []view.Link{
			s.control("previous", "projector.previous", back+" ArrowUp", s.toNeighbouringStrategy(-1)),
			s.control("next", "projector.next", forward+" ArrowDown", s.toNeighbouringStrategy(1)),
		}
	}
	p.Controls = append(p.Controls, s.caseKeys()...)

	p.Keys = []view.Figure{
		{Name: "← →", Value: s.T(arrows)},
		{Name: "R", Value: s.T("key.cover")},
		{Name: "V", Value: s.T("key.view")},
		{Name: "M", Value: s.T("key.matrix")},
		{Name: "S", Value: s.T("key.draw")},
		{Name: "F", Value: s.T("key.fullscreen")},
		{Name: "?", Value: s.T("key.help")},
		{Name: "Esc", Value: s.T("key.leave")},
	}
	return p
}

func (s scene) control(id, text, keys string, to address.Address) view.Link {
	link := relative(id, s.T(text), to)
	link.Keys = keys
	return link
}

// caseKeys returns the controls that the projector has whatever stands beside the grid.
func (s scene) caseKeys() []view.Link {
	cover := "projector.cover"
	if s.covered() {
		cover = "projector.uncover"
	}
	nextView := s.to(func(next *address.Lab) { next.View = after(s.offeredViews(), s.shownView(), 1) })
	shelf := s.state.Shelf
	k := slices.IndexFunc(shelf, func(m lab.Specimen) bool { return m.ID == s.state.Specimen.ID })
	nextMatrix := s.state.At(shelf[(k+1)%len(shelf)], s.state.Draw)
	controls := []view.Link{
		s.control("cover", cover, "R B .", s.toggleCover()), // a clicker's third button sends "." or B
		s.control("view", "projector.view", "V", nextView),
		s.control("matrix", "projector.matrix", "M", s.toSelection(nextMatrix)),
	}
	if draw := s.drawChoice(); draw != nil {
		draw.Another.Keys = "S"
		controls = append(controls, draw.Another)
	}
	toLab := s.to(func(next *address.Lab) { next.Projector, next.View = false, s.shownView() })
	leave := onward("leave", s.T("projector.leave"), toLab)
	leave.Keys = "Escape"
	return append(controls, leave)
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
			next.Answer = address.Uncovered
			if s.shownView() == address.Observed {
				next.View = address.True
			}
		}
	})
}

// after returns the item that many steps after another, going round.
func after[T comparable](items []T, item T, steps int) T {
	return items[(slices.Index(items, item)+steps+len(items))%len(items)]
}
