package lab

import (
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lowrank"
)

// Exercise asks a student to predict something about a case before opening it.
// Its words are in the messages.
type Exercise struct {
	ID       string
	Matrix   string
	Draw     Draw
	Strategy estimate.Strategy // the one that the case opens with
	Options  []string
	Answer   string
	// Draws, if set, makes it a question about that many draws.
	Draws int
	// AboutRank opens the case at what its rank does.
	AboutRank bool
}

func atRank(s estimate.Strategy, rank int) estimate.Strategy {
	s.Rank = rank
	return s
}

// Exercises returns the exercises, easiest first.
func Exercises() []Exercise {
	standard := Draw{Share: DefaultShare}
	sizes := []string{"nulo", "meio", "um"}
	return []Exercise{
		{
			ID: "colunas", Matrix: "colunas", Draw: standard, Strategy: estimate.ColumnMean,
			Options: []string{"global", "linha", "coluna"}, Answer: "coluna",
		},
		{ID: "xadrez", Matrix: "xadrez", Draw: standard, Strategy: estimate.RowMean, Options: sizes, Answer: "um"},
		{ID: "tabuada", Matrix: "tabuada", Draw: standard, Strategy: estimate.Effects, Options: sizes, Answer: "meio"},
		{
			ID: "soma", Matrix: "soma", Draw: Draw{Share: MaxShare}, Strategy: estimate.Effects,
			Options: sizes, Answer: "nulo",
		},
		{
			ID: "coluna-oculta", Matrix: "coluna-oculta", Draw: standard, Strategy: estimate.ColumnMean,
			Options: []string{"certos", "zeros", "global"}, Answer: "global",
		},
		{
			ID: "aleatoria", Matrix: "aleatoria", Draw: standard, Strategy: estimate.Neighbours,
			Options: []string{"global", "efeitos", "vizinhas"}, Answer: "global",
		},
		{
			ID: "sorte", Matrix: "sensores", Draw: standard, Strategy: estimate.Effects, Draws: 100,
			Options: []string{"todos", "quase", "parte"}, Answer: "parte",
		},
		{
			ID: "posto", Matrix: "soma", Draw: standard, Strategy: atRank(estimate.SVD, 2), AboutRank: true,
			Options: []string{"so-um", "dois", "oito"}, Answer: "dois",
		},
		{
			ID: "incognitas", Matrix: "tabuada", Draw: Draw{Share: MaxShare}, Strategy: atRank(estimate.ALS, 1),
			Options: sizes, Answer: "nulo",
		},
		{
			ID: "singulares", Matrix: "ruido", Draw: standard, Strategy: atRank(estimate.SVD, 2), AboutRank: true,
			Options: []string{"so-um", "dois", "dez"}, Answer: "dez",
		},
		{
			ID: "sobreajuste", Matrix: "ruido", Draw: standard, Strategy: atRank(estimate.ALS, 5), AboutRank: true,
			Options: []string{"cai", "igual", "sobe"}, Answer: "sobe",
		},
	}
}

// Facts are the numbers that an exercise's words may quote.
type Facts struct {
	// Relative has each strategy's relative error on the case, by id.
	Relative map[string]float64
	// Mean is μ, and Known the number of known entries.
	Mean  float64
	Known int
	// Wins counts the exercise's draws in which its strategy is the best.
	Wins int
	// For a strategy with a rank: Own has its errors, AtRankTwo those at that rank, and Singular the truth's values.
	Own, AtRankTwo Errors
	Singular       []float64
}

// Facts works the exercise out.
func (e Exercise) Facts() Facts {
	specimen, _ := Find(e.Matrix)
	c := specimen.Case(e.Draw)
	facts := Facts{
		Relative: map[string]float64{},
		Mean:     estimate.Mean(c.Observed),
		Known:    specimen.Size() - len(c.Observed.Holes()),
	}

	t := Tournament{Specimens: []Specimen{specimen}, Strategies: estimate.All().Simple(), First: e.Draw, Draws: e.Draws}
	standings := t.Play()
	for k, a := range c.TrySimple() {
		facts.Relative[a.Strategy.ID] = a.Relative
		if a.Strategy.ID == e.Strategy.ID {
			facts.Wins = standings.Wins[k]
		}
	}
	if e.Strategy.Ranked {
		facts.Own = c.Measure(e.Strategy.Fit(c.Observed))
		facts.AtRankTwo = c.Measure(atRank(e.Strategy, 2).Fit(c.Observed))
		facts.Singular = lowrank.SingularValues(c.Truth)
	}
	return facts
}
