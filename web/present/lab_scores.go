package present

import (
	"math"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) scores() view.Scores {
	scores := view.Scores{Title: s.T("scores.title"), Note: s.caseNote(s.Case)}
	if s.replay != nil && s.step() < s.replay.Last {
		scores.Title = s.T("scores.final")
	}
	if s.covered() {
		scores.Note = "" // it may quote the truth
	}
	entrants := s.strategyEntrants(s.attempts)
	for k, a := range s.attempts {
		e, id := &entrants[k], a.Strategy.ID
		e.Link = choice("strategy-"+id, e.Text, s.toStrategy(id), address.StrategyParam, address.PlayParam)
		e.Current = id == s.state.Strategy
		if failed(a.Err) {
			scores.Failures = append(scores.Failures, e.Text+": "+s.Explain(a.Err))
		}
		if s.covered() {
			e.relative, e.figures = math.NaN(), []string{"?", "?"}
		}
		if e.Current && failed(a.Err) {
			scores.Summary = e.Text + ": " + s.T("solution.failed")
		} else if e.Current {
			args := i18n.Args{"Name": e.Text, "Relative": e.figures[0], "Typical": e.figures[1]}
			scores.Summary = s.With("scores.summary", args)
		}
	}
	scores.Ranking = s.comparison(entrants)
	if anyPending(s.attempts) {
		scores.Ranking = provisional(scores.Ranking)
	}
	if !s.state.Projector {
		scores.Group = s.groupToggle(s.state.Advanced, s.to(func(next *address.Lab) {
			next.Advanced, next.Rank = !next.Advanced, 0
			if _, inPlay := next.Strategies().Find(next.Strategy); !inPlay {
				*next = next.WithStrategy(next.Strategies()[0].ID).Rewound()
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
