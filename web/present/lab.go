package present

import (
	"strconv"

	"matrizoculta/internal/jobs"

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
	work  labWork
	// unfinished means that some of the work is still to come.
	unfinished bool
	lab.Case
	// chosen is nil while the chosen strategy has no answer.
	attempts []lab.Attempt
	chosen   *lab.Attempt
	// While stepping through the strategy, replay and stage are set.
	replay *estimate.Replay
	stage  estimate.Stage
	// why is set when an estimated cell is being explained.
	why *estimate.Explanation
}

// Lab adds the jobs that the lab needs to batch, and returns what draws it, whose only error is an [address.Error].
func (p Presenter) Lab(batch *jobs.Batch, state address.Lab) Draw {
	work := askForLab(batch, state)
	return func() (view.Page, error) {
		s, err := p.newScene(state, work)
		if err != nil {
			return view.Page{}, err
		}
		s.unfinished = batch.Pending()
		page := s.page()
		page.Unfinished = s.unfinished
		title := p.matrixName(state.Specimen.Identity) + " · " + p.strategyName(state.Strategy)
		return p.frame(p.watched(page), title, s.state.Address(), state.Selection), nil
	}
}

func (s scene) page() view.Page {
	if s.state.Projector {
		return s.projector()
	}
	v := view.Lab{
		Shelf:   view.Shelf{Intro: s.T("lab.problem"), Hint: s.T("lab.first"), Matrices: s.matrices()},
		Caption: s.editedCaption(),
		Views:   s.views(),
		Grid:    s.selectableGrid(),
		Draw:    s.drawChoice(),
		Scores:  s.scores(),
		Panel:   s.panel(),
	}
	if v.Grid.Map != nil {
		v.Shelf.Hint = s.T("lab.first-on-map")
	}
	page := v.Page()
	page.Header.Tools = []view.Link{s.enterProjector()}
	return page
}

func (p Presenter) newScene(state address.Lab, work labWork) (scene, error) {
	s := scene{state: state, work: work, Case: work.trial.Case, attempts: work.trial.Attempts()}

	// The scale of errors leaves out the other slow strategies, so it holds still as their answers come in.
	var allMisses []matrix.Matrix
	for k, a := range s.attempts {
		if a.Err == nil && a.Strategy.ID == state.Strategy {
			s.chosen = &s.attempts[k]
		}
		if a.Err == nil && (!a.Strategy.Slow() || a.Strategy.ID == state.Strategy) {
			allMisses = append(allMisses, misses(s.Case, a.Completed))
		}
	}
	if s.covered() {
		s.painter = p.newPainter(s.Observed)
	} else {
		s.painter = p.newPainter(s.Truth).withErrors(allMisses...)
	}

	switch {
	case s.chosen == nil || s.covered():
	case state.Panel.HasSteps():
		replay := s.chosen.Replay()
		if state.Step > replay.Last && !s.chosen.Strategy.Slow() {
			return s, address.OutOfRange(address.StepParam, strconv.Itoa(state.Step), 0, replay.Last)
		}
		s.state.Step = min(state.Step, replay.Last) // how many rounds a slow strategy takes depends on the data
		s.replay = &replay
		s.stage = replay.Stage(s.step())
	case state.Cell != nil && !s.Observed.Known(state.Cell.Row, state.Cell.Col):
		why := s.chosen.Explain(*state.Cell)
		s.why = &why
	}
	return s, nil
}

// step returns the number of the stage on show.
func (s scene) step() int {
	if s.state.Step == address.LastStep {
		return s.replay.Last
	}
	return s.state.Step
}

func (s scene) covered() bool { return s.state.Answer == address.Covered }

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
			next.Edits, next.Cell, next.Peer, next.Rank = lab.Edits{}, nil, 0, 0
		}
		if next.Answer != "" { // the last case's winner would be a hint
			next.Answer, next.View, next.Strategy = address.Covered, address.Observed, next.Strategies()[0].ID
		}
		next.Selection = selection
		*next = next.Rewound()
	})
}

// toStrategy returns the address of a strategy, in a view where it makes a difference.
func (s scene) toStrategy(id string) address.Address {
	return s.to(func(next *address.Lab) {
		*next = next.WithStrategy(id).Rewound()
		next.Peer = 0
		if s.shownView() != address.Errors {
			next.View = address.Estimated
		}
	})
}

func (s scene) matrices() []view.Thumbnail {
	from := s.state.Selection
	draw := func(k int) string {
		if s.covered() {
			return picture(from.Shelf[k].Case(from.Draw).Observed)
		}
		return shelfPicture(from, k)
	}
	return s.thumbnails(from, from.Shelf, draw, s.toSelection)
}

func (s scene) editedCaption() view.Caption {
	caption := s.caption(s.state.Specimen)
	if count := s.state.Edits.Count(); count > 0 {
		unedited := s.to(func(next *address.Lab) { next.Edits = lab.Edits{} })
		undo := relative("undo", s.With("edit.undo", i18n.Args{"Count": count}), unedited)
		caption.Undo = &undo
	}
	return caption
}

func (s scene) drawChoice() *view.DrawControls {
	return s.caseControls(s.state.Selection, s.Case, func(d lab.Draw) address.Address {
		return s.toSelection(s.state.At(s.state.Specimen, d))
	})
}
