package present

import (
	"math"
	"strconv"
	"sync"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// scene is one state of the lab, worked out.
type scene struct {
	painter
	state address.Lab
	// base is the case before the student's edits.
	base lab.Case
	lab.Case
	// attempts is empty, and chosen nil, when nothing is known.
	attempts []lab.Attempt
	chosen   *lab.Attempt
	// While stepping through the strategy, replay and stage are set.
	replay *estimate.Replay
	stage  estimate.Stage
	// why is set when an estimated cell is being explained.
	why *estimate.Explanation
}

// Lab returns the lab page. Its only error is an [address.Error].
func (p Presenter) Lab(state address.Lab) (view.Page, error) {
	s, err := p.newScene(state)
	if err != nil {
		return view.Page{}, err
	}
	var page view.Page
	if state.Projector {
		page = s.projector().Page()
	} else {
		page = view.Lab{
			Matrices: s.matrices(), Caption: s.editedCaption(), Views: s.views(), Grid: s.selectableGrid(),
			Draw: s.drawChoice(), Scores: s.scores(), Panel: s.panel(),
		}.Page()
		page.Header.Tools = []view.Link{s.enterProjector()}
	}
	title := p.matrixText(state.Specimen, "name") + " · " + p.strategyName(state.Strategy)
	return p.frame(page, title, state.Address(), state.Selection), nil
}

func (p Presenter) newScene(state address.Lab) (scene, error) {
	s := scene{state: state, base: state.Case()}
	s.Case = state.Edits.Apply(s.base)
	s.attempts, _ = s.Try(estimate.All()...) // caseNote explains an empty result

	var allMisses []matrix.Matrix
	for k, a := range s.attempts {
		allMisses = append(allMisses, misses(s.Case, a.Completed))
		if a.Strategy.ID == state.Strategy {
			s.chosen = &s.attempts[k]
		}
	}
	if s.covered() {
		s.painter = p.newPainter(s.Observed)
	} else {
		s.painter = p.newPainter(s.Truth).withErrors(allMisses...)
	}

	switch {
	case s.chosen == nil || state.Projector:
	case state.Panel == address.Steps:
		replay := s.chosen.Replay()
		if state.Step > replay.Last {
			return s, address.OutOfRange(address.StepParam, strconv.Itoa(state.Step), 0, replay.Last)
		}
		s.replay, s.stage = &replay, replay.Stage(state.Step)
	case state.Cell != nil && !s.Observed.Known(state.Cell.Row, state.Cell.Col):
		why := s.chosen.Explain(*state.Cell)
		s.why = &why
	}
	return s, nil
}

func (s scene) covered() bool { return s.state.Projector && s.state.Answer == address.Covered }

// to returns the address of the state after a change. Any change stops the player.
func (s scene) to(change func(*address.Lab)) address.Address {
	next := s.state
	next.Playing = false
	change(&next)
	return next.Address()
}

// toSelection returns the address of another matrix or draw, which a guessing game covers again.
func (s scene) toSelection(selection address.Selection) address.Address {
	return s.to(func(next *address.Lab) {
		if selection.Specimen.ID != next.Specimen.ID {
			next.Edits, next.Cell, next.Peer, next.Step = lab.Edits{}, nil, 0, 0
		}
		if next.Answer != "" { // the last case's winner would be a hint
			next.Answer, next.View, next.Strategy = address.Covered, address.Observed, estimate.GlobalMean.ID
		}
		next.Selection = selection
	})
}

// toStrategy returns the address of a strategy, in a view where it makes a difference.
func (s scene) toStrategy(id string) address.Address {
	return s.to(func(next *address.Lab) {
		next.Strategy, next.Peer, next.Step = id, 0, 0
		if s.shownView() != address.Errors {
			next.View = address.Estimated
		}
	})
}

type gallery struct {
	specimens []lab.Specimen
	pictures  []string
}

// labGallery draws the twelve matrices once. A column that no draw shows is left blank.
var labGallery = sync.OnceValue(func() (g gallery) {
	g.specimens = lab.Specimens()
	for _, s := range g.specimens {
		g.pictures = append(g.pictures, picture(s.Case(lab.Draw{}).Observed))
	}
	return g
})

func (s scene) matrices() []view.Thumbnail {
	var thumbnails []view.Thumbnail
	g := labGallery()
	for k, specimen := range g.specimens {
		to := s.toSelection(address.Selection{Specimen: specimen, Draw: s.state.Draw})
		thumbnails = append(thumbnails, s.matrixChoice(specimen, g.pictures[k], s.state.Specimen.ID, to))
	}
	return thumbnails
}

func (s scene) editedCaption() view.Caption {
	caption := s.caption(s.state.Specimen)
	if count := s.state.Edits.Count(); count > 0 {
		undo := live("undo", s.With("edit.undo", i18n.Args{"Count": count}),
			address.HideParam+" "+address.RevealParam+" "+address.InputPrefix,
			s.to(func(next *address.Lab) { next.Edits = lab.Edits{} }))
		caption.Undo = &undo
	}
	return caption
}

func (s scene) drawChoice() *view.DrawControls {
	return s.caseControls(s.state.Selection, s.Observed, func(d lab.Draw) address.Address {
		return s.toSelection(address.Selection{Specimen: s.state.Specimen, Draw: d})
	})
}

func (s scene) scores() view.Scores {
	var entrants []entrant
	scores := view.Scores{Title: s.T("scores.title"), Note: s.caseNote(s.Case)}
	if s.replay != nil {
		scores.Title = s.T("scores.final")
	}
	if s.covered() {
		scores.Note = "" // it may quote the truth
	}
	for k, id := range estimate.IDs() {
		score := matrix.Score{Typical: math.NaN(), Relative: math.NaN()}
		if s.chosen != nil && !s.covered() {
			score = s.attempts[k].Score
		}
		link := live("strategy-"+id, s.strategyName(id), address.StrategyParam, s.toStrategy(id))
		e := s.scored(current(id == s.state.Strategy, link), score)
		if s.covered() {
			e.figures = []string{"?", "?"}
		}
		if e.Current {
			scores.Summary = s.With("scores.summary", i18n.Args{"Name": e.Text, "Relative": e.figures[0], "Typical": e.figures[1]})
		}
		entrants = append(entrants, e)
	}
	scores.Ranking = s.comparison(entrants)
	return scores
}
