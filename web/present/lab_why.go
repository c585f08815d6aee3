package present

import (
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/formula"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) cellCard(c matrix.Cell) *view.Why {
	args := strategyParameters()
	args["Row"], args["Col"] = c.Row+1, c.Col+1
	card := &view.Why{Editor: new(s.editor(c))}
	if s.why == nil {
		card.Title, card.Text = s.With("why.cell", args), s.T("why.known")
		if s.Observed.Blank() || !s.Observed.Known(c.Row, c.Col) {
			card.Text = s.absence()
		}
		return card
	}

	estimated, truth := s.chosen.Completed.At(c.Row, c.Col), s.Truth.At(c.Row, c.Col)
	var sourceRows []string
	listed := min(len(s.why.Sources), estimate.NeighbourCount) // only neighbours are
	for _, source := range s.why.Sources[:listed] {
		sourceRows = append(sourceRows, s.rowName(source.Row))
	}
	args["Estimate"], args["Count"], args["Rows"] = s.Fixed(estimated, s.decimals), len(sourceRows), s.List(sourceRows)
	words := s.strategyKey(s.state.Strategy, "why.")
	if s.factorModel() != nil { // the two of them end in the same kind of model
		words, args["Rank"] = "factors.why.", s.rankWords()
	}
	card.Title, card.Text = s.With("why.title", args), s.With(words+string(s.why.Reason), args)

	precision := s.why.Estimate.Precision(s.decimals + 1)
	card.Formula = s.why.Estimate.TeX(s.Format, precision)
	asWritten := number.Round(estimated, precision.Result) // so that the three figures add up
	card.Figures = []view.Figure{
		{Name: s.T("legend.estimate"), Value: s.Fixed(estimated, precision.Result)},
		{Name: s.T("word.truth"), Value: s.exact(truth)},
		{Name: s.T("legend.error"), Value: s.Signed(asWritten-truth, precision.Result)},
	}
	if s.why.Support != nil {
		card.SupportText = s.With("why.support-"+s.why.SupportKind, args)
		card.Support = s.formulas(s.why.Support, precision.Operands)
	}
	card.Trials = s.trials(&c)
	for _, other := range s.why.Candidates {
		card.Candidates = append(card.Candidates, s.candidate(c, other, max(precision.Operands, 3)))
	}
	return card
}

func (s scene) rowName(row int) string {
	return s.lineName(s.wordsFor(s.state.Specimen.Identity).rows, row)
}

func (s scene) columnName(column int) string {
	return s.lineName(s.wordsFor(s.state.Specimen.Identity).cols, column)
}

// lineName is a row's or a column's number, and its name if it has one. A visitor's
// labels stay out of this text, which is read as Markdown.
func (s scene) lineName(names []string, index int) string {
	if names == nil || s.state.Specimen.Source != lab.FromCatalogue {
		return ordinal(index)
	}
	return ordinal(index) + " (" + names[index] + ")"
}

// written returns an estimate's equation with one more decimal than the grid has.
func (s scene) written(q formula.Equation) view.Formula {
	return q.TeX(s.Format, q.Precision(s.decimals+1))
}

func (s scene) formulas(equations []formula.Equation, decimals int) []view.Formula {
	var formulas []view.Formula
	for _, q := range equations {
		formulas = append(formulas, q.TeX(s.Format, q.Precision(decimals)))
	}
	return formulas
}

func (s scene) candidate(c matrix.Cell, other estimate.Candidate, decimals int) view.Candidate {
	args := i18n.Args{"Row": c.Row + 1, "Col": c.Col + 1, "Other": other.Row + 1, "Q": estimate.NeighbourCount}
	open := s.state.Peer == other.Row+1
	toggle := s.to(func(next *address.Lab) {
		next.Peer = other.Row + 1
		if open {
			next.Peer = 0
		}
	})
	similarity := "s = " + s.Fixed(other.Similarity, decimals)
	candidate := view.Candidate{
		Name:       s.With("why.row", i18n.Args{"Other": s.rowName(other.Row)}),
		Verdict:    s.With("verdict."+string(other.Verdict), args),
		Chosen:     other.Verdict == estimate.Chosen,
		Similarity: current(open, relative("peer-"+ordinal(other.Row), similarity, toggle)),
	}
	if !open {
		return candidate
	}

	comparison := &view.Comparison{Text: s.With("why.comparison", args), Cosine: s.formulas(other.Cosine, decimals)}
	if other.Cosine == nil {
		comparison.Text += " " + s.T("why.no-cosine")
	} else { // the vectors get the digits that their inner product is written with
		decimals = other.Cosine[0].Precision(decimals).Operands
	}
	for k, column := range other.Columns {
		comparison.Columns = append(comparison.Columns, column+1)
		comparison.U = append(comparison.U, s.Short(other.U[k], decimals))
		comparison.V = append(comparison.V, s.Short(other.V[k], decimals))
	}
	candidate.Comparison = comparison
	return candidate
}

func (s scene) editor(c matrix.Cell) view.Editor {
	action := "edit.reveal"
	if s.Observed.Known(c.Row, c.Col) {
		action = "edit.hide"
	}
	toggled := s.to(func(next *address.Lab) { next.Edits, next.Peer = next.Edits.Toggle(s.state.Case(), c), 0 })
	editor := view.Editor{
		Toggle: relative("toggle", s.T(action), toggled),
		Form:   view.Form{Address: s.state.Address(), Relative: true},
		Name:   address.NewValueName(c),
		Value:  s.exact(s.Truth.At(c.Row, c.Col)),
	}
	if !s.Truth.Known(c.Row, c.Col) {
		editor.Value, editor.Toggle.Href = "", ""
	}
	if s.state.Rejected != "" {
		editor.Value, editor.Complaint = s.state.Rejected, s.With("want.value", address.ValueLimits())
	}
	if s.state.Ambiguity != nil {
		editor.Complaint = s.ambiguity(s.state.Ambiguity)
	}
	return editor
}
