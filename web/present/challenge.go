package present

import (
	"errors"
	"math"
	"slices"

	"matrizoculta/internal/number"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// guessParams are those that a control sets when it hands in, or drops, all the guesses.
const guessParams = address.CheckParam + " " + address.InputPrefix

// Challenge returns the challenge page. Until the guesses are handed in, and
// all are numbers, it is drawn from observed matrices alone.
func (p Presenter) Challenge(state address.Challenge) view.Page {
	c := state.Case()
	blank := address.Challenge{Selection: state.Selection}
	page := view.Challenge{
		Caption: p.caption(state.Specimen), Rules: p.T("challenge.rules"),
		Draft:     state.Draft(),
		Worksheet: view.Link{Text: p.T("challenge.worksheet"), Href: state.Worksheet().String()},
		Draw: p.caseControls(state.Selection, c, func(d lab.Draw) address.Address {
			next := blank
			if next.Draw = d; d == state.Draw { // the slider: holes nest, so the guesses still apply
				next.Typed = state.Typed
			}
			return next.Address()
		}),
	}
	specimens := lab.SmallestFirst(state.Shelf)
	page.Matrices = p.shelf(state.Selection, specimens, func(k int) string { return picture(specimens[k].Case(state.Draw).Observed) },
		func(s address.Selection) address.Address {
			if s.Data == state.Data && s.Specimen.ID == state.Specimen.ID {
				return state.Address() // with its guesses
			}
			return address.Challenge{Selection: s}.Address()
		})

	guesses, refusals := state.Typed.Guesses(p.Format, c.Observed, c.Targets())
	switch {
	case !state.Specimen.FitsByHand():
		page.Note = p.With("data.too-large", i18n.Args{"Side": lab.MaxByHand})
	case c.Observed.Blank() || len(c.Targets()) == 0:
		page.Note = p.caseNote(c)
	case state.Check && len(refusals) == 0:
		page.Result = p.result(state, c, guesses)
	default:
		state.Check = false // so that mending a cell and reloading does not hand it in
		page.Answers = p.answers(state.Specimen, c.Observed, c.Targets(), state.Typed)
		page.Form = view.Form{Address: blank.Address(), Sets: guessParams}
		page.Clear = clearing(live("clear", p.T("challenge.clear"), guessParams, blank.Address()))
	}
	return p.frame(page.Page(), p.T("page.challenge")+" · "+page.Caption.Name, state.Address(), state.Selection)
}

// answers returns the grid of inputs for an observed matrix with something known.
func (p Presenter) answers(s lab.Specimen, observed matrix.Matrix, targets []matrix.Cell, typed address.Typed) *view.Answers {
	a := &view.Answers{Blank: p.With("challenge.blank", i18n.Args{"Mean": p.Fixed(estimate.Mean(observed), 2)})}
	_, refusals := typed.Guesses(p.Format, observed, targets)
	complaints := map[matrix.Cell]string{}
	for _, refusal := range refusals {
		complaints[refusal.Cell] = p.Refusal(refusal)
	}
	a.Grid = p.askingGrid(s, p.T("challenge.grid"), observed, targets, func(c matrix.Cell) view.Cell {
		return view.Cell{Input: &view.Input{
			Name: address.InputName(c), Value: typed[c],
			Label:     p.With("why.cell", i18n.Args{"Row": c.Row + 1, "Col": c.Col + 1}),
			Complaint: complaints[c], Focus: len(refusals) > 0 && refusals[0].Cell == c,
		}}
	})
	a.Grid.Roomy = true
	a.Grid.Width++ // a guess may have one more decimal than the data
	if len(refusals) > 0 {
		a.Complaint = complaints[refusals[0].Cell]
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

// marked returns the grid of each guess above its truth, coloured by its error.
func (p Presenter) marked(s lab.Specimen, c lab.Case, guesses map[matrix.Cell]float64, completed matrix.Matrix, mark view.Mark) view.Grid {
	// The scale spans the data too, so that small slips look small.
	low, high := c.Truth.Range()
	paint := p.newPainter(c.Truth).withErrors(misses(c, completed), matrix.FromRows([]float64{(high - low) / 2}))
	g := paint.grid(s, p.T("challenge.marked"), paint.errorRamp("legend.error"), func(at matrix.Cell) view.Cell {
		truth, guess := c.Truth.At(at.Row, at.Col), completed.At(at.Row, at.Col)
		if c.Observed.Known(at.Row, at.Col) || math.IsNaN(truth) {
			return paint.backdrop(truth)
		}
		cell := paint.difference(guess-truth, mark)
		cell.Text, cell.Truth = p.Short(guess, paint.decimals+1), paint.exact(truth)
		if _, guessed := guesses[at]; !guessed {
			cell.Marks = []view.Mark{view.Blank}
		}
		return cell
	})
	g.Roomy, g.Legend.Note = true, p.T("legend.truth-below")
	return g
}

func (p Presenter) result(state address.Challenge, c lab.Case, guesses map[matrix.Cell]float64) *view.Result {
	completed, score, _ := c.Guess(guesses) // the caller saw that something is known
	attempts := c.Try(p.Sheet.Fit, address.InPlay(p.Offered, state.Advanced)...)
	entrants := append([]entrant{p.scored(view.Link{Text: p.T("challenge.you"), Current: true}, score)}, p.strategyEntrants(attempts)...)

	places := placesOf(entrants)
	result := &view.Result{Grid: p.marked(state.Specimen, c, guesses, completed, view.Guess), Ranking: p.ranking(entrants)}
	rivals := slices.DeleteFunc(places[1:], func(place int) bool { return place == 0 }) // one that failed has no place
	result.Verdict, result.Detail = p.verdict(places[0], slices.Contains(rivals, places[0]), 1+len(rivals), score.Typical, rivals)
	if places[0] == 0 {
		result.Verdict, result.Detail = p.T("challenge.unranked"), p.caseNote(c)
	}
	if p.Sheet.Pending() {
		result.Verdict, result.Detail = p.T("scores.pending"), ""
		result.Ranking = provisional(result.Ranking)
	}

	toggled := state
	toggled.Advanced = !state.Advanced
	result.Group = p.groupToggle(state.Advanced, toggled.Address())

	again, fresh := address.Challenge{Selection: state.Selection}, address.Challenge{Selection: state.Selection}
	fresh.Draw.Number = state.Draw.Number%lab.MaxDraw + 1
	if state.Specimen.Mask.FollowsDraw() {
		result.Links = append(result.Links, live("fresh", p.T("challenge.fresh"), guessParams, fresh.Address()))
	}
	result.Links = append(result.Links,
		clearing(live("again", p.T("challenge.again"), guessParams, again.Address())),
		view.Link{Text: p.T("challenge.lab"), Href: address.NewLab(state.Selection, p.Offered).Address().String()})
	return result
}

// verdict tells a student their place among total, and how many strategies' places are behind it.
func (p Presenter) verdict(place int, tied bool, total int, typical float64, strategies []int) (heading, detail string) {
	beaten := 0
	for _, other := range strategies {
		if other > place {
			beaten++
		}
	}
	args := i18n.Args{"Place": place, "Total": total, "Beaten": beaten, "Rivals": len(strategies), "Typical": p.Fixed(typical, 2)}
	if tied {
		return p.With("challenge.tie", args), p.With("challenge.detail", args)
	}
	return p.With("challenge.place", args), p.With("challenge.detail", args)
}
