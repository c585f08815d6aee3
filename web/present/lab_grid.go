package present

import (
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
		link := live("view-"+string(v), s.viewName(v), address.ViewParam, s.to(func(next *address.Lab) { next.View = v }))
		thumbnails = append(thumbnails, view.Thumbnail{Link: current(v == s.shownView(), link), Picture: s.viewPicture(v)})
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

// brush returns how the view paints a cell, and the scale that it uses.
func (s scene) brush() (func(matrix.Cell) view.Cell, view.Ramp) {
	estimates := s.estimates()
	known, ramp := func(x float64) view.Cell { return s.value(x) }, s.valueRamp()
	var hidden func(i, j int) view.Cell

	switch shown := s.shownView(); {
	case shown == address.Observed:
		hidden = func(int, int) view.Cell { return hole() }
	case shown == address.True:
		hidden = func(i, j int) view.Cell { return s.value(s.Truth.At(i, j), view.Uncovered) }
	case shown == address.Errors:
		known, ramp = s.backdrop, s.errorRamp("legend.error")
		hidden = func(i, j int) view.Cell { return s.difference(estimates.At(i, j)-s.Truth.At(i, j), view.Estimate) }
	case s.stage.Centred:
		p := s.withErrors(s.stage.Matrix)
		return func(c matrix.Cell) view.Cell { return p.difference(s.stage.Matrix.At(c.Row, c.Col)) }, p.errorRamp("legend.deviation")
	default:
		hidden = func(i, j int) view.Cell {
			cell := s.estimate(estimates.At(i, j))
			if !s.Truth.Known(i, j) && estimates.Known(i, j) {
				cell.Marks = []view.Mark{view.Gap}
			} else if s.truthBelow() {
				cell.Truth = s.exact(s.Truth.At(i, j))
			}
			return cell
		}
	}
	return func(c matrix.Cell) view.Cell {
		unfilledGap := !s.Truth.Known(c.Row, c.Col) && s.shownView() != address.Estimated
		if s.Observed.Known(c.Row, c.Col) || unfilledGap {
			return known(s.Observed.At(c.Row, c.Col))
		}
		return hidden(c.Row, c.Col)
	}, ramp
}

// truthBelow reports whether a reveal has put the truth under each estimate.
func (s scene) truthBelow() bool {
	return s.state.Projector && s.state.Answer == address.Uncovered && s.shownView() == address.Estimated
}

// working returns what the strategy read and what it keeps in the margins.
func (s scene) working() (sources []matrix.Cell, margins estimate.Margins) {
	switch {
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

func (s scene) gridLabel() string {
	return s.matrixName(s.state.Specimen.Identity) + ": " + s.viewName(s.shownView())
}

func (s scene) selectableGrid() view.Grid {
	sources, margins := s.working()
	marks := map[matrix.Cell][]view.Mark{}
	for _, c := range sources {
		marks[c] = []view.Mark{view.Source}
	}
	for c := range s.state.Edits.Values {
		marks[c] = append(marks[c], view.Edited)
	}
	paint, ramp := s.brush()
	g := s.grid(s.state.Specimen, s.gridLabel(), ramp, func(c matrix.Cell) view.Cell {
		cell := paint(c)
		cell.Marks = append(cell.Marks, marks[c]...)
		return cell
	})
	s.addMargins(&g, margins)

	g.Select = s.toCell(nil).String()
	if c := s.state.Cell; c != nil {
		g.Rows[c.Row].Cells[c.Col].TabStop = true
		g.Rows[c.Row].Cells[c.Col].Selected = s.replay == nil
	} else {
		g.Rows[0].Cells[0].TabStop = true
	}
	return g
}

func (s scene) toCell(c *matrix.Cell) address.Address {
	return s.to(func(next *address.Lab) { next.Cell, next.Peer, next.Panel = c, 0, address.Why })
}
