package present

import (
	"errors"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// answers returns the grid of inputs for an observed matrix with something known.
func (p Presenter) answers(
	s lab.Specimen, observed matrix.Matrix, targets []matrix.Cell, typed address.Typed,
) *view.Answers {
	a := &view.Answers{
		Grid:  roomy(p.observedGrid(s, observed, targets, entry{style: asInput}).table()),
		Blank: p.With("challenge.blank", i18n.Args{"Mean": p.Fixed(estimate.Mean(observed), 2)}),
	}
	a.Grid.Label = p.T("challenge.grid")
	a.Grid.Width++ // a guess may have one more decimal than the data
	for _, c := range targets {
		a.Grid.Rows[c.Row].Cells[c.Col].Input = &view.Input{
			Name:  address.InputName(c),
			Value: typed[c],
			Label: p.With("why.cell", i18n.Args{"Row": c.Row + 1, "Col": c.Col + 1}),
		}
	}
	_, refusals := typed.Guesses(p.Format, observed, targets)
	for k, refusal := range refusals {
		input := a.Grid.Rows[refusal.Row].Cells[refusal.Col].Input
		input.Complaint = p.Refusal(refusal)
		if k == 0 {
			input.Focus, a.Complaint = true, input.Complaint
		}
	}
	return a
}

// Refusal says what is wrong with a cell whose text is no guess.
func (p Presenter) Refusal(r address.Refusal) string {
	cause := p.T("typed.not-a-number")
	if ambiguity, ok := errors.AsType[*number.AmbiguousError](r.Err); ok {
		cause = p.ambiguity(ambiguity)
	} else if errors.Is(r.Err, address.ErrGuessTooLarge) {
		cause = p.T("typed.too-large")
	}
	return p.With("why.cell", i18n.Args{"Row": r.Row + 1, "Col": r.Col + 1}) + ". " + cause
}

func (p Presenter) ambiguity(e *number.AmbiguousError) string {
	return p.With("typed.ambiguous", i18n.Args{"Text": e.Text, "Whole": e.Whole, "Fraction": e.Fraction})
}
