package present

import (
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) panel() view.Panel {
	if s.covered() { // every panel would give the truth away
		uncover := relative("cover", s.T("projector.uncover"), s.to(func(next *address.Lab) { next.Answer = "" }))
		return view.Panel{Note: s.T("projector.covered"), Uncover: &uncover}
	}
	var panel view.Panel
	for _, tab := range address.Panels() {
		if link, ok := s.tab(tab); ok {
			panel.Tabs = append(panel.Tabs, current(tab == s.state.Panel, link))
		}
	}

	switch tab := s.state.Panel; {
	case tab == address.Why && s.state.Cell != nil:
		panel.Why = s.cellCard(*s.state.Cell)
	case tab == address.Why:
		panel.Idea = s.idea()
	case s.work.byRank != nil:
		panel.Rank = s.rankPanel()
	case s.work.byShare != nil:
		panel.Curve = s.curve()
	case s.chosen == nil:
		panel.Note = s.absence()
	case tab == address.Steps:
		panel.Steps = s.steps()
	case tab == address.Factors:
		panel.Factors = s.factorsPanel()
	case tab == address.Copy && s.state.Specimen.FitsByHand():
		panel.Snippets = s.snippets()
	case tab == address.Copy:
		panel.Note = s.T("copy.large")
	default:
		panel.Note = s.T("curve.fixed")
	}
	return panel
}

// tab returns the link to a panel. One that needs a rank is there only while some
// strategy takes one, and moves to such a strategy.
func (s scene) tab(tab address.Panel) (view.Link, bool) {
	strategies := s.state.Strategies()
	strategy, _ := strategies.Find(s.state.Strategy)
	for _, other := range strategies {
		if tab.NeedsRank() && other.Ranked && (!strategy.Ranked || strategy.ID != s.state.Strategy) {
			strategy = other
		}
	}
	to := s.to(func(next *address.Lab) {
		next.Strategy, next.Panel = strategy.ID, tab
		keepsStep := s.state.Panel.HasSteps() && s.state.Step > 0 && strategy.ID == s.state.Strategy
		if !keepsStep {
			*next = next.Rewound()
		}
		if (tab.HasSteps() || tab.NeedsRank()) && next.View != address.Errors {
			next.View = address.Estimated
		}
	})
	link := choice("tab-"+string(tab), s.T("panel."+string(tab)), to, address.PanelParam, address.StepParam)
	return link, !tab.NeedsRank() || strategy.Ranked
}

// strategyText returns one of a strategy's messages, which may quote its parameters.
func (p Presenter) strategyText(id, part string) string {
	return p.With(p.strategyKey(id, part), strategyParameters())
}

func strategyParameters() i18n.Args {
	return i18n.Args{"Rounds": estimate.Rounds, "Q": estimate.NeighbourCount, "MostRounds": lowrank.MaxRounds}
}

func (s scene) idea() *view.Idea {
	id := s.state.Strategy
	idea := &view.Idea{
		Name:    s.strategyName(id),
		Text:    s.strategyText(id, "idea") + " " + s.rankWords(),
		Formula: s.strategyText(id, "formula"),
		Trials:  s.trials(nil),
	}
	if holes := s.Targets(); len(holes) > 0 {
		idea.Links = append(idea.Links, relative("explain", s.T("idea.explain"), s.toCell(&holes[0])))
	}
	if s.isTeams(id) {
		id = "bancada"
	}
	if s.state.Specimen.FitsByHand() {
		idea.Links = append(idea.Links, s.byHand())
	}
	idea.Links = append(idea.Links, view.Link{Text: s.T("idea.guide"), Href: address.GuidePath + "#" + id})
	return idea
}

// byHand leads to the challenge on the case on show, with the student's edits if a link can carry them.
func (s scene) byHand() view.Link {
	selection, text := s.state.Selection, "idea.by-hand"
	if s.state.Edits.Count() > 0 {
		edited, fits := address.InURL(s.Case)
		if fits {
			selection.Specimen = edited
		} else {
			text = "idea.by-hand-unedited"
		}
	}
	return onward("by-hand", s.T(text), address.Challenge{Selection: selection}.Address())
}

func (s scene) curve() *view.Chart {
	shares := lab.Shares()
	data := plot{
		title:     s.T("curve.title"),
		xName:     s.T("curve.x"),
		tickEvery: 2,
		now:       slices.Index(shares, s.state.Draw.Share),
	}
	for _, share := range shares {
		data.xs = append(data.xs, s.Short(float64(share), 0)+"%")
	}
	for k, strategy := range s.state.Strategies() {
		line := plotLine{name: s.strategyLabel(strategy.ID, "short"), current: strategy.ID == s.state.Strategy}
		for _, point := range s.work.byShare[k] {
			line.ys = append(line.ys, point.Errors().Relative)
		}
		data.lines = append(data.lines, line)
	}
	return s.chart(data)
}

func (s scene) snippets() []view.Snippet {
	entries := func(hidden func(i, j int) string) func(i, j int) string {
		return func(i, j int) string {
			if s.Observed.Known(i, j) {
				return s.exact(s.Observed.At(i, j))
			}
			return hidden(i, j)
		}
	}
	unknown := func(int, int) string { return `\text{?}` }
	estimated := func(i, j int) string { return `\mathbf{` + s.Fixed(s.chosen.Completed.At(i, j), s.decimals) + `}` }
	observed := matrixfile.LaTeX("X", s.Observed, entries(unknown))
	completed := matrixfile.LaTeX(`\hat{X}`, s.Observed, entries(estimated))
	return []view.Snippet{
		{ID: "numpy", Name: "NumPy", Code: matrixfile.NumPy(s.Truth, s.Observed)},
		{ID: "latex", Name: "LaTeX", Code: observed + completed},
	}
}
