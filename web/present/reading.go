package present

import (
	"slices"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Guide returns the guide, with a section for each strategy.
func (p Presenter) Guide() view.Page {
	var guide view.Guide
	add := func(ids ...string) {
		for _, id := range ids {
			guide = append(guide, view.Section{
				ID:    id,
				Title: p.T("guide." + id + ".title"),
				Text:  p.With("guide."+id+".text", i18n.Args{"Starter": p.T("guide.starter")}),
			})
		}
	}
	add("notacao")
	for _, s := range p.Offered {
		if s.Kind == estimate.Simple {
			guide = append(guide, p.strategySection(s.ID))
		}
	}
	add("erros", "sorteios", "projeto", "bancada")
	for _, s := range p.Offered {
		if s.Kind == estimate.Advanced {
			guide = append(guide, p.strategySection(s.ID))
		}
	}
	add("exercicio", "regras")
	return p.plainFrame(guide.Page(), p.T("page.guide"), address.Address{Path: address.GuidePath})
}

func (p Presenter) strategySection(id string) view.Section {
	text := func(part string) string { return p.strategyText(id, part) }
	return view.Section{
		ID:    id,
		Title: p.strategyName(id),
		Text:  text("idea") + "\n\n" + text("formula") + "\n\n" + text("detail"),
		Code:  p.pseudocode(id, 0),
		After: text("exact"),
	}
}

// Exercises returns the exercises page. A worked answer is in it only if the
// state has a prediction and asks for the answer.
func (p Presenter) Exercises(state address.Exercises) view.Page {
	var page view.Exercises
	var params []string
	for k, e := range lab.Exercises() {
		if _, offered := p.Offered.Find(e.Strategy.ID); offered || e.Strategy.Kind == estimate.Simple {
			page.All = append(page.All, p.exercise(k, e, state))
		}
		params = append(params, address.PredictionParam(e), address.SolutionParam(e))
	}
	page.Params = strings.Join(params, " ")
	blank := address.Address{Path: address.ExercisesPath}
	isBlank := len(state.Address().Fields) == 0
	page.Clear = clearing(unless(isBlank, choice("clear", p.T("exercises.clear"), blank, params...)))
	return p.plainFrame(page.Page(), p.T("page.exercises"), state.Address())
}

func (p Presenter) exercise(index int, e lab.Exercise, state address.Exercises) view.Exercise {
	to := func(progress address.Progress) address.Address {
		next := slices.Clone(state)
		next[index] = progress
		return next.Address()
	}
	words, progress := "exercise."+e.ID+".", state[index]
	specimen, _ := lab.Find(e.Matrix)
	opened := address.NewLab(address.Selection{Specimen: specimen, Draw: e.Draw}, p.Offered)
	if _, offered := p.Offered.Find(e.Strategy.ID); offered {
		opened = opened.WithStrategy(e.Strategy.ID)
		opened.Rank = e.Strategy.Rank
	}
	if e.AboutRank {
		opened.Panel = address.Rank
	}

	v := view.Exercise{
		ID: e.ID, Title: ordinal(index) + ". " + p.T(words+"title"), Question: p.T(words + "question"),
		Picture: picture(opened.Case().Observed),
	}
	for _, option := range e.Options {
		predicted := to(address.Progress{Prediction: option})
		link := choice(e.ID+"-"+option, p.T("option."+option), predicted, address.PredictionParam(e))
		v.Options = append(v.Options, current(option == progress.Prediction, link))
	}
	if progress.Prediction == "" {
		return v
	}

	toggle := "exercises.show"
	if progress.Revealed {
		toggle = "exercises.hide"
		v.Solution, v.Verdict = p.With(words+"solution", p.facts(e.Facts())), p.T("exercises.right")
		if progress.Prediction != e.Answer {
			v.Verdict = p.With("exercises.wrong", i18n.Args{"Answer": p.T("option." + e.Answer)})
		}
	}
	progress.Revealed = !progress.Revealed
	v.Links = []view.Link{
		{ID: e.ID + "-open", Text: p.T("exercises.open"), Href: opened.Address().String(), NewTab: true},
		choice(e.ID+"-toggle", p.T(toggle), to(progress), address.SolutionParam(e)),
	}
	return v
}

// facts names each strategy's error by its id, with "_" for "-" as templates require.
func (p Presenter) facts(f lab.Facts) i18n.Args {
	args := i18n.Args{"Mean": p.Fixed(f.Mean, 2), "Known": f.Known, "Wins": f.Wins}
	args["Relative"] = p.Fixed(f.Own.Relative, 2)
	args["Hidden"], args["HiddenAtTwo"] = p.Fixed(f.Own.Typical, 2), p.Fixed(f.AtRankTwo.Typical, 2)
	args["OnKnown"], args["OnKnownAtTwo"] = p.Fixed(f.Own.OnKnown, 2), p.Fixed(f.AtRankTwo.OnKnown, 2)
	for k, value := range f.Singular {
		args["Singular"+ordinal(k)] = p.Fixed(value, 1)
	}
	for id, relative := range f.Relative {
		args[strings.ReplaceAll(id, "-", "_")] = p.Fixed(relative, 2)
	}
	return args
}
