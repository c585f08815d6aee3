package present

import (
	"errors"
	"math"
	"slices"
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
	// base is the case before the student's edits.
	base lab.Case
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
			Matrices: s.matrices(), Caption: s.editedCaption(), Views: s.views(), Grid: s.fitted(s.selectableGrid()),
			Draw: s.drawChoice(), Scores: s.scores(), Panel: s.panel(),
		}.Page()
		page.Header.Tools = []view.Link{s.enterProjector()}
	}
	title := p.matrixName(state.Specimen.Identity) + " · " + p.strategyName(state.Strategy)
	return p.frame(p.watched(page), title, s.state.Address(), state.Selection), nil
}

func (p Presenter) newScene(state address.Lab) (scene, error) {
	s := scene{state: state, base: state.Case()}
	s.Case = state.Edits.Apply(s.base)
	// The chosen strategy is asked for first, so that it is worked out first.
	strategies := state.Strategies()
	if strategy, _ := strategies.Find(state.Strategy); strategy.Slow() {
		_, _ = p.Sheet.Fit(strategy, s.Observed)
	}
	s.attempts = s.Try(p.Sheet.Fit, strategies...)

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
	case s.chosen == nil || state.Projector || s.covered():
	case state.Panel == address.Steps:
		replay := s.chosen.Replay()
		if state.Step > replay.Last && !s.chosen.Strategy.Slow() {
			return s, address.OutOfRange(address.StepParam, strconv.Itoa(state.Step), 0, replay.Last)
		}
		s.state.Step = min(state.Step, replay.Last) // how many rounds a slow strategy takes depends on the data
		s.replay, s.stage = &replay, replay.Stage(s.state.Step)
	case state.Cell != nil && !s.Observed.Known(state.Cell.Row, state.Cell.Col):
		why := s.chosen.Explain(*state.Cell)
		s.why = &why
	}
	return s, nil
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
		next.Selection, next.Step = selection, 0
	})
}

// toStrategy returns the address of a strategy, in a view where it makes a difference.
func (s scene) toStrategy(id string) address.Address {
	return s.to(func(next *address.Lab) {
		*next = next.WithStrategy(id)
		next.Peer, next.Step = 0, 0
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
	return s.shelf(from, from.Shelf, draw, s.toSelection)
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
	return s.caseControls(s.state.Selection, s.Case, func(d lab.Draw) address.Address {
		return s.toSelection(s.state.At(s.state.Specimen, d))
	})
}

func (s scene) scores() view.Scores {
	scores := view.Scores{Title: s.T("scores.title"), Note: s.caseNote(s.Case)}
	if s.replay != nil {
		scores.Title = s.T("scores.final")
	}
	if s.covered() {
		scores.Note = "" // it may quote the truth
	}
	entrants := s.strategyEntrants(s.attempts)
	for k, a := range s.attempts {
		e, id := &entrants[k], a.Strategy.ID
		e.Link = current(id == s.state.Strategy, live("strategy-"+id, e.Text, address.StrategyParam, s.toStrategy(id)))
		if failed(a.Err) {
			scores.Failures = append(scores.Failures, e.Text+": "+s.Explain(a.Err))
		}
		if s.covered() {
			e.relative, e.figures = math.NaN(), []string{"?", "?"}
		}
		if e.Current && failed(a.Err) {
			scores.Summary = e.Text + ": " + s.T("solution.failed")
		} else if e.Current {
			scores.Summary = s.With("scores.summary", i18n.Args{"Name": e.Text, "Relative": e.figures[0], "Typical": e.figures[1]})
		}
	}
	scores.Ranking = s.comparison(entrants)
	if slices.ContainsFunc(s.attempts, func(a lab.Attempt) bool { return errors.Is(a.Err, jobs.ErrPending) }) {
		scores.Ranking = provisional(scores.Ranking)
	}
	if !s.state.Projector {
		scores.Group = s.groupToggle(s.state.Advanced, s.to(func(next *address.Lab) {
			next.Advanced, next.Rank = !next.Advanced, 0
			if _, inPlay := next.Strategies().Find(next.Strategy); !inPlay {
				*next = next.WithStrategy(next.Strategies()[0].ID)
				next.Step = 0
			}
		}))
	}
	return scores
}

// absence says why the chosen strategy has no answer.
func (s scene) absence() string {
	if s.Observed.Blank() {
		return s.caseNote(s.Case)
	}
	for _, a := range s.attempts {
		if a.Strategy.ID == s.state.Strategy && failed(a.Err) {
			return s.Explain(a.Err)
		}
	}
	return s.T("scores.pending")
}
