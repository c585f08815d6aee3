package present

import (
	"slices"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// guessParams are those that a control sets when it hands in, or drops, all the guesses.
const guessParams = address.CheckParam + " " + address.InputPrefix

// Challenge adds the jobs that the challenge needs to batch, and returns what draws it. Until
// the guesses are handed in, and all are numbers, it is drawn from observed matrices alone.
func (p Presenter) Challenge(batch *jobs.Batch, state address.Challenge) Draw {
	c := state.Case()
	guesses, refusals := state.Typed.Guesses(p.Format, c.Observed, c.Targets())
	page := p.challengeControls(state, c)
	var trial *jobs.Trial
	switch {
	case !state.Specimen.FitsByHand():
		page.Note = p.With("data.too-large", i18n.Args{"Side": lab.MaxByHand})
	case c.Observed.Blank() || len(c.Targets()) == 0:
		page.Note = p.caseNote(c)
	case state.Check && len(refusals) == 0:
		trial = new(batch.AddTrial(c, address.InPlay(p.Offered, state.Advanced), ""))
	default:
		state.Check = false // so that mending a cell and reloading does not hand it in
		blank := address.Challenge{Selection: state.Selection}.Address()
		page.Answers = p.answers(state.Specimen, c.Observed, c.Targets(), state.Typed)
		page.Form = view.Form{Address: blank, Sets: guessParams}
		page.Clear = clearing(choice("clear", p.T("challenge.clear"), blank, guessParams))
	}
	return func() (view.Page, error) {
		if trial != nil {
			page.Result = p.result(state, *trial, guesses)
		}
		drawn := page.Page()
		drawn.Unfinished = batch.Pending()
		return p.frame(drawn, p.T("page.challenge")+" · "+page.Caption.Name, state.Address(), state.Selection), nil
	}
}

// challengeControls returns all of the challenge that is around its grid.
func (p Presenter) challengeControls(state address.Challenge, c lab.Case) view.Challenge {
	specimens := lab.SmallestFirst(state.Shelf)
	observedPicture := func(k int) string { return picture(specimens[k].Case(state.Draw).Observed) }
	toMatrix := func(s address.Selection) address.Address {
		if s.Data == state.Data && s.Specimen.ID == state.Specimen.ID {
			return state.Address() // with its guesses
		}
		return address.Challenge{Selection: s}.Address()
	}
	toDraw := func(d lab.Draw) address.Address {
		next := address.Challenge{Selection: state.At(state.Specimen, d)}
		if d == state.Draw { // the slider: holes nest, so the guesses still apply
			next.Typed = state.Typed
		}
		return next.Address()
	}
	return view.Challenge{
		Shelf: view.Shelf{
			Title:    p.T("challenge.title") + ".",
			Intro:    p.T("challenge.intro"),
			Matrices: p.thumbnails(state.Selection, specimens, observedPicture, toMatrix),
		},
		Caption:   p.caption(state.Specimen),
		Rules:     p.T("challenge.rules"),
		Draft:     state.Draft(),
		Worksheet: onward("worksheet", p.T("challenge.worksheet"), state.Worksheet()),
		Draw:      p.caseControls(state.Selection, c, toDraw),
	}
}

func (p Presenter) result(state address.Challenge, trial jobs.Trial, guesses map[matrix.Cell]float64) *view.Result {
	_, score, _ := trial.Guess(guesses) // the caller saw that something is known
	attempts := trial.Attempts()
	you := p.scored(view.Link{Text: p.T("challenge.you"), Current: true}, score)
	entrants := append([]entrant{you}, p.strategyEntrants(attempts)...)
	result := &view.Result{
		Grid:    roomy(p.markedGrid(state.Specimen, trial.Case, guesses, view.Guess).table()),
		Ranking: p.ranking(entrants),
		Links:   p.resultLinks(state),
	}

	places := placesOf(entrants)
	own := places[0]
	rivals := slices.DeleteFunc(places[1:], func(place int) bool { return place == 0 }) // one that failed has none
	switch {
	case anyPending(attempts):
		result.Verdict, result.Ranking = p.T("scores.pending"), provisional(result.Ranking)
	case own == 0:
		result.Verdict, result.Detail = p.T("challenge.unranked"), p.caseNote(trial.Case)
	default:
		tied := slices.Contains(rivals, own)
		result.Verdict, result.Detail = p.verdict(own, tied, 1+len(rivals), score.Typical, rivals)
	}

	toggled := state
	toggled.Advanced = !state.Advanced
	result.Group = p.groupToggle(state.Advanced, toggled.Address())
	return result
}

func (p Presenter) resultLinks(state address.Challenge) (links []view.Link) {
	again := address.Challenge{Selection: state.Selection}
	if state.Specimen.Mask.FollowsDraw() {
		fresh := again
		fresh.Draw.Number = state.Draw.Number%lab.MaxDraw + 1
		links = append(links, relative("fresh", p.T("challenge.fresh"), fresh.Address()))
	}
	return append(links,
		clearing(choice("again", p.T("challenge.again"), again.Address(), guessParams)),
		onward("in-lab", p.T("challenge.lab"), address.NewLab(state.Selection, p.Offered).Address()),
	)
}

// verdict tells a student their place among total, and how many strategies' places are behind it.
func (p Presenter) verdict(place int, tied bool, total int, typical float64, rivals []int) (heading, detail string) {
	beaten := 0
	for _, other := range rivals {
		if other > place {
			beaten++
		}
	}
	args := i18n.Args{
		"Place":   place,
		"Total":   total,
		"Beaten":  beaten,
		"Rivals":  len(rivals),
		"Typical": p.Fixed(typical, 2),
	}
	if tied {
		return p.With("challenge.tie", args), p.With("challenge.detail", args)
	}
	return p.With("challenge.place", args), p.With("challenge.detail", args)
}
