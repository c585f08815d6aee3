package present

import (
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) scores() view.Scores {
	scores := s.strategyScores(s.attempts, s.state.Strategy, s.toStrategy, s.covered())
	if s.replay != nil && s.step() < s.replay.Last {
		scores.Title = s.T("scores.final")
	}
	if !s.covered() { // it may quote the truth
		scores.Note = s.caseNote(s.Case)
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
