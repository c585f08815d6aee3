package present

import (
	"slices"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Presenters' clickers send Page Up and Page Down, or arrows.
const clickerBack, clickerForward = "ArrowLeft PageUp", "ArrowRight PageDown"

// key returns a control of the projector.
func (p Presenter) key(id, text, keys string, to address.Address) view.Link {
	link := relative(id, p.T(text), to)
	link.Keys = keys
	return link
}

func (p Presenter) leaveKey(to address.Address) view.Link {
	leave := onward("leave", p.T("projector.leave"), to)
	leave.Keys = "Escape"
	return leave
}

// finish adds the controls that step through what is projected, and the list of keys. In a lesson it makes it a slide.
func (p Presenter) finish(page view.Projector, back, forward view.Link, place address.Place, here address.Address,
) view.Page {
	back.Keys, forward.Keys = "ArrowUp", "ArrowDown"
	if place.Lesson == "" {
		back.Keys, forward.Keys = back.Keys+" "+clickerBack, forward.Keys+" "+clickerForward
		page.Controls = append([]view.Link{back, forward}, page.Controls...)
		page.Keys = []view.Figure{{Name: "← →", Value: p.T("key.steps")}}
	} else {
		p.addSlide(&page, place, here)
		hasSteps := page.Panel != nil && page.Panel.Why == nil || page.Spectrum != nil && back.Href != ""
		if place.Alone && hasSteps { // a phone has no arrow keys
			page.Controls = append([]view.Link{back, forward}, page.Controls...)
		} else {
			page.KeysOnly = append(page.KeysOnly, back, forward)
		}
		page.Keys = []view.Figure{{Name: "← →", Value: p.T("key.slides")}, {Name: "↑ ↓", Value: p.T("key.steps")}}
	}
	page.Keys = append(page.Keys,
		view.Figure{Name: "P", Value: p.T("key.panel")},
		view.Figure{Name: p.T("key.space"), Value: p.T("key.play")},
		view.Figure{Name: "R", Value: p.T("key.cover")},
		view.Figure{Name: "V", Value: p.T("key.view")},
		view.Figure{Name: "M", Value: p.T("key.matrix")},
		view.Figure{Name: "S", Value: p.T("key.draw")},
		view.Figure{Name: "D, E", Value: p.T("photo.keys")},
		view.Figure{Name: "F", Value: p.T("key.fullscreen")},
		view.Figure{Name: "?", Value: p.T("key.help")},
		view.Figure{Name: "Esc", Value: p.T("key.leave")},
	)
	return page.Page()
}

func (s scene) enterProjector() view.Link {
	return onward("project", s.T("projector.enter"), s.to(func(next *address.Lab) {
		next.Projector = true
		if next.Panel == address.Copy {
			next.Panel = address.Why
		}
	}))
}

// projector shows one idea: the panel that is open, or else the scores.
func (s scene) projector() view.Page {
	page := view.Projector{Caption: s.projectedCaption(), Controls: s.caseKeys()}
	back := s.key("previous", "projector.previous", "", s.toNeighbouringStrategy(-1))
	forward := s.key("next", "projector.next", "", s.toNeighbouringStrategy(1))
	if s.projectsScores() {
		page.Scores = new(s.scores())
		page.Scores.Ranking.Offline = true
	} else {
		page.Panel = new(s.projectedPanel())
	}

	switch {
	case s.work.byRank != nil:
		rank := page.Panel.Rank.Rank
		back = s.key("previous", "rank.lower", "", s.toRank(rank-1))
		forward = s.key("next", "rank.higher", "", s.toRank(rank+1))
	case s.work.byShare != nil: // like the rank, it has the whole width
	case s.replay != nil:
		player := s.player()
		back, forward = player.Previous, player.Next
		back.Text, forward.Text = s.T("projector.previous-step"), s.T("projector.next-step")
		player.Play.Keys = "Space"
		page.Controls = append([]view.Link{player.Play}, page.Controls...)
		fallthrough
	default:
		page.Grid = new(s.selectableGrid())
	}
	return s.finish(page, back, forward, s.state.Place, s.state.Address())
}

func (s scene) projectsScores() bool {
	return s.covered() || s.state.Panel == address.Copy || s.state.Panel == address.Why && s.state.Cell == nil
}

func (s scene) projectedCaption() view.Caption {
	caption := view.Caption{Name: s.matrixName(s.state.Specimen.Identity), Description: s.viewName(s.shownView())}
	if s.state.Place.Lesson != "" && s.state.Specimen.Source == lab.FromURL {
		caption.Name = s.T("lessons.example")
	}
	strategy := s.strategyName(s.state.Strategy)
	switch v := s.shownView(); {
	case s.work.byRank != nil || s.work.byShare != nil:
		caption.Description = strategy
	case s.replay != nil && s.state.Step != address.LastStep:
		caption.Description = strategy + " · " + s.T("steps.slider") + " " + s.player().Position
	case v == address.Estimated || v == address.Errors:
		caption.Description += " · " + strategy
	}
	return caption
}

// projectedPanel is the panel without its controls, and without what would be a second idea.
func (s scene) projectedPanel() view.Panel {
	panel := s.panel()
	panel.Tabs = nil
	if why := panel.Why; why != nil {
		why.Editor = nil
		isOpen := func(c view.Candidate) bool { return c.Comparison != nil }
		if k := slices.IndexFunc(why.Candidates, isOpen); k >= 0 {
			panel.Why = &view.Why{Candidates: why.Candidates[k : k+1]}
		} else if why.Candidates != nil {
			why.Candidates = slices.DeleteFunc(why.Candidates, func(c view.Candidate) bool { return !c.Chosen })
			why.Support = nil
		}
	}
	if steps := panel.Steps; steps != nil {
		steps.Player = nil
		if steps.Loss != nil {
			steps.Code = nil
		}
		if steps.System != nil {
			steps.Loss, steps.Working = nil, nil
		}
	}
	if panel.Factors != nil {
		panel.Factors.Player = nil
	}
	return panel
}

// caseKeys returns the controls that the projected lab has whatever it shows.
func (s scene) caseKeys() []view.Link {
	cover := "projector.cover"
	if s.covered() {
		cover = "projector.uncover"
	}
	nextView := after(s.offeredViews(), s.shownView(), 1)
	viewKey := s.key("view", "projector.view", "V", s.to(func(next *address.Lab) { next.View = nextView }))
	viewKey.Text = s.With("projector.view", i18n.Args{"Name": s.viewName(nextView)})
	shelf := s.state.Shelf
	k := slices.IndexFunc(shelf, func(m lab.Specimen) bool { return m.ID == s.state.Specimen.ID })
	nextMatrix := s.state.At(shelf[(k+1)%len(shelf)], s.state.Draw)
	controls := []view.Link{
		s.key("cover", cover, "R B .", s.toggleCover()), // a clicker's third button sends "." or B
		viewKey,
		unless(s.covered(), s.panelKey()),
		s.key("matrix", "projector.matrix", "M", s.toSelection(nextMatrix)),
	}
	if draw := s.drawChoice(); draw != nil {
		draw.Another.Keys = "S"
		controls = append(controls, draw.Another)
	}
	toLab := s.to(func(next *address.Lab) { next.Projector, next.View = false, s.shownView() })
	return append(controls, s.leaveKey(toLab))
}

// panelKey goes from the scores to a cell's working, through the strategy's panels, and back to the scores.
func (s scene) panelKey() view.Link {
	panels := []address.Panel{address.Why, address.Steps}
	if strategy, _ := s.Offered.Find(s.state.Strategy); strategy.Ranked {
		panels = append(panels, address.Factors, address.Rank)
	}
	if s.state.Specimen.Mask.FollowsDraw() {
		panels = append(panels, address.Curve)
	}
	link := relative("next-panel", "", address.Address{})
	link.Keys = "P"
	holes, next := s.Targets(), after(panels, s.state.Panel, 1)
	switch {
	case s.projectsScores() && len(holes) > 0:
		link.Text, link.Href = s.T("word.working"), s.toCell(&holes[0]).String()
	case next == address.Why:
		link.Text = s.T("projector.scores")
		link.Href = s.to(func(next *address.Lab) { next.Panel, next.Cell, next.Peer = address.Why, nil, 0 }).String()
	default:
		tab, _ := s.tab(next)
		link.Text, link.Href = tab.Text, tab.Href
	}
	return link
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
