package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// offeredViews leaves out the views that would give away a covered truth.
func (s scene) offeredViews() []address.View {
	if s.covered() {
		return []address.View{address.Observed, address.Estimated}
	}
	return address.Views()
}

func (s scene) shownView() address.View {
	if !slices.Contains(s.offeredViews(), s.state.View) {
		return address.Observed
	}
	return s.state.View
}

func (s scene) viewName(v address.View) string { return s.T("view." + string(v)) }

// estimates returns the estimates as they stand, with NaN where there is none.
func (s scene) estimates() matrix.Matrix {
	switch {
	case s.chosen == nil || s.stage.Centred:
		return s.Observed
	case s.replay != nil:
		return s.stage.Matrix
	default:
		return s.chosen.Completed
	}
}

func (s scene) views() []view.Thumbnail {
	var thumbnails []view.Thumbnail
	for _, v := range s.offeredViews() {
		to := s.to(func(next *address.Lab) { next.View = v })
		link := current(v == s.shownView(), choice("view-"+string(v), s.viewName(v), to, address.ViewParam))
		thumbnails = append(thumbnails, view.Thumbnail{Link: link, Picture: s.viewPicture(v)})
	}
	return thumbnails
}

func (s scene) viewPicture(v address.View) string {
	switch v {
	case address.Observed:
		return s.values.Picture(s.Observed)
	case address.Estimated:
		return s.values.Picture(s.estimates())
	case address.True:
		return s.values.Picture(s.Truth)
	default:
		return s.errors.Picture(misses(s.Case, s.estimates()))
	}
}

// grid returns the matrix in the view on show.
func (s scene) grid() grid {
	shown, estimates := s.shownView(), s.estimates()
	g := grid{
		paint:    s.painter,
		specimen: s.state.Specimen,
		label:    s.matrixName(s.state.Specimen.Identity) + ": " + s.viewName(shown),
		ramp:     s.valueRamp(),
	}
	known := s.value
	var hidden func(estimate, truth float64) entry
	switch {
	case shown == address.Observed:
		hidden = func(_, _ float64) entry { return hole() }
	case shown == address.True:
		hidden = func(_, truth float64) entry { return s.value(truth).marked(view.Uncovered) }
	case shown == address.Errors:
		known, g.ramp = backdrop, s.errorRamp("legend.error")
		hidden = func(estimate, truth float64) entry { return s.difference(estimate-truth, view.Estimate) }
	case s.stage.Centred:
		paint := s.withErrors(s.stage.Matrix)
		g.ramp = paint.errorRamp("legend.deviation")
		g.entryAt = func(c matrix.Cell) entry { return paint.difference(s.stage.Matrix.At(c.Row, c.Col), 0) }
		return g
	case s.truthBelow():
		hidden, g.note = s.estimateAboveTruth, s.T("legend.truth-below")
	default:
		hidden = s.plainEstimate
	}
	g.entryAt = func(c matrix.Cell) entry {
		truth := s.Truth.At(c.Row, c.Col)
		unfilledGap := math.IsNaN(truth) && shown != address.Estimated
		if s.Observed.Known(c.Row, c.Col) || unfilledGap {
			return known(s.Observed.At(c.Row, c.Col))
		}
		return hidden(estimates.At(c.Row, c.Col), truth)
	}
	return g
}

func (p painter) plainEstimate(estimate, truth float64) entry {
	if math.IsNaN(truth) {
		return p.estimate(estimate, view.Gap)
	}
	return p.estimate(estimate, view.Estimate)
}

func (p painter) estimateAboveTruth(estimate, truth float64) entry {
	if math.IsNaN(truth) {
		return p.plainEstimate(estimate, truth)
	}
	return p.plainEstimate(estimate, truth).above(truth)
}

// subject names the estimates on show. They fill in visibly when it changes, and not when a cell is merely selected.
func (s scene) subject() string {
	if s.chosen == nil {
		return ""
	}
	return fmt.Sprint(s.state.Strategy, " ", s.state.Specimen.ID, " ", s.state.Draw.Number)
}

// truthBelow reports whether a reveal has put the truth under each estimate.
func (s scene) truthBelow() bool {
	return s.state.Projector && s.state.Answer == address.Uncovered && s.shownView() == address.Estimated
}

// working returns what the strategy read and what it keeps in the margins.
func (s scene) working() (sources []matrix.Cell, margins estimate.Margins) {
	switch {
	case s.state.Projector && s.projectsScores():
		return nil, estimate.Margins{}
	case s.state.Panel == address.Steps && s.stage.System != nil:
		return s.stageSystem().Sources, s.stage.Margins
	case s.replay != nil:
		return s.stage.Sources, s.stage.Margins
	case s.why != nil:
		return s.why.Sources, s.why.Margins
	case s.chosen != nil && s.state.View == address.Estimated:
		return nil, s.chosen.Margins()
	default:
		return nil, estimate.Margins{}
	}
}

func (s scene) selectableGrid() view.Grid {
	sources, margins := s.working()
	cols := s.Truth.Cols()
	marks := make([]view.Marks, s.state.Specimen.Size())
	for _, c := range sources {
		marks[c.Row*cols+c.Col] |= view.Source
	}
	for c := range s.state.Edits.Values {
		marks[c.Row*cols+c.Col] |= view.Edited
	}
	plain := s.grid()
	marked := plain
	marked.entryAt = func(c matrix.Cell) entry { return plain.entryAt(c).marked(marks[c.Row*cols+c.Col]) }

	g := marked.fitted()
	s.addMargins(&g, margins, s.state.Cell)
	g.Subject = s.subject()
	changes := []string{address.PeerParam, address.PlayParam}
	if !s.state.Panel.HasSteps() {
		changes = append(changes, address.PanelParam, address.StepParam)
	}
	g.Cursor = cursor(*cmp.Or(s.state.Cell, &matrix.Cell{}), s.state.Cell != nil, s.toCell(nil), changes...)
	return g
}

// toCell selects a cell. Among the steps it stays at the one on show.
func (s scene) toCell(c *matrix.Cell) address.Address {
	return s.to(func(next *address.Lab) {
		next.Cell, next.Peer = c, 0
		if !next.Panel.HasSteps() {
			next.Panel = address.Why
		}
		if next.View == address.Observed && !s.covered() { // the card is about an estimate
			next.View = address.Estimated
		}
	})
}
