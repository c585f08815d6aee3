package present

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// entrant is a competitor before it is ranked.
type entrant struct {
	view.Link
	relative float64
	figures  []string
	// spread is set when relative is a mean over draws.
	spread *lab.Summary
}

func (p Presenter) scored(l view.Link, s matrix.Score) entrant {
	return entrant{Link: l, relative: s.Relative, figures: []string{p.Fixed(s.Relative, 2), p.Fixed(s.Typical, 2)}}
}

func (p Presenter) strategyEntrants(attempts []lab.Attempt) []entrant {
	var entrants []entrant
	for _, a := range attempts {
		e := p.scored(view.Link{Text: p.strategyName(a.Strategy.ID)}, a.Score)
		if errors.Is(a.Err, jobs.ErrPending) {
			e.figures = []string{"…", "…"}
		} else if failed(a.Err) {
			e.figures = []string{p.T("solution.failed"), ""}
		}
		entrants = append(entrants, e)
	}
	return entrants
}

// strategyScores compares attempts, each with a link that chooses its strategy. Covered withholds the figures.
func (p Presenter) strategyScores(
	attempts []lab.Attempt, chosen string, to func(id string) address.Address, covered bool,
) view.Scores {
	scores := view.Scores{Title: p.T("scores.title")}
	entrants := p.strategyEntrants(attempts)
	for k, a := range attempts {
		e, id := &entrants[k], a.Strategy.ID
		e.Link = choice("strategy-"+id, e.Text, to(id), address.StrategyParam, address.PlayParam)
		e.Current = id == chosen
		if failed(a.Err) {
			scores.Failures = append(scores.Failures, e.Text+": "+p.Explain(a.Err))
		}
		if covered {
			e.relative, e.figures = math.NaN(), []string{"?", "?"}
		}
		if e.Current && failed(a.Err) {
			scores.Summary = e.Text + ": " + p.T("solution.failed")
		} else if e.Current {
			args := i18n.Args{"Name": e.Text, "Relative": e.figures[0], "Typical": e.figures[1]}
			scores.Summary = p.With("scores.summary", args)
		}
	}
	scores.Ranking = p.comparison(entrants)
	if anyPending(attempts) {
		scores.Ranking = provisional(scores.Ranking)
	}
	return scores
}

// failed reports whether an attempt's error is the strategy's own fault.
func failed(err error) bool {
	return err != nil && !errors.Is(err, jobs.ErrPending) && !errors.Is(err, estimate.ErrNothingKnown)
}

func anyPending(attempts []lab.Attempt) bool {
	return slices.ContainsFunc(attempts, func(a lab.Attempt) bool { return errors.Is(a.Err, jobs.ErrPending) })
}

func placesOf(entrants []entrant) []int {
	relative := make([]float64, len(entrants))
	for k, e := range entrants {
		relative[k] = e.relative
	}
	return lab.Places(relative)
}

// The bars' scale stretches between these ends. Past the last, one wild score
// would flatten the rest, so its bar just runs to the edge.
const shortestScale, longestScale = 1.5, 3.0

// comparison lists entrants in the order given, with the best marked.
func (p Presenter) comparison(entrants []entrant) view.Ranking {
	scale := shortestScale
	for _, e := range entrants {
		if e.relative > scale { // false for NaN
			scale = min(e.relative, longestScale)
		}
	}
	along := func(x float64) string {
		if math.IsNaN(x) {
			x = 0
		}
		return percentage(min(x/scale, 1))
	}

	r := view.Ranking{
		Label: p.T("scores.title"), One: along(1),
		Columns: []string{p.T("scores.relative"), p.T("scores.typical")},
	}
	for k, place := range placesOf(entrants) {
		e := entrants[k]
		figures := append([]string{p.atPlace(e.figures[0], place)}, e.figures[1:]...)
		row := view.Competitor{Link: e.Link, Best: place == 1, Bar: along(e.relative), Figures: figures}
		if e.spread != nil {
			row.Spread = &view.Spread{Low: along(e.spread.Low), High: along(e.spread.High)}
		}
		r.Rows = append(r.Rows, row)
	}
	return r
}

// provisional takes the stars and the places off a ranking that is still being worked out.
func provisional(r view.Ranking) view.Ranking {
	for k := range r.Rows {
		r.Rows[k].Best, r.Rows[k].Place, r.Rows[k].Tied = false, "", false
	}
	return r
}

// atPlace returns an error as it is shown at a place: only the best can read as none.
func (p Presenter) atPlace(figure string, place int) string {
	if place > 1 && figure == p.Fixed(0, 2) {
		return "<" + p.Fixed(0.01, 2)
	}
	return figure
}

// ranking lists entrants from best to worst, with their places.
func (p Presenter) ranking(entrants []entrant) view.Ranking {
	entrants = slices.Clone(entrants)
	// Negated, NaN goes last.
	slices.SortStableFunc(entrants, func(a, b entrant) int { return cmp.Compare(-b.relative, -a.relative) })
	r := p.comparison(entrants)
	places := placesOf(entrants)
	for k, place := range places {
		p.setPlace(&r.Rows[k], place, lab.Tied(places, k))
	}
	return r
}

// setPlace puts a place where a comparison has a star.
func (p Presenter) setPlace(row *view.Competitor, place int, tied bool) {
	row.Best = false
	if place > 0 {
		row.Place, row.Tied = p.With("place.ordinal", i18n.Args{"Place": place}), tied
	}
}

// percentage writes a fraction as an SVG length.
func percentage(fraction float64) string { return coordinate(fraction) + "%" }

func coordinate(fraction float64) string { return strconv.FormatFloat(100*fraction, 'f', 1, 64) }
