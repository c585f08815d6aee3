package lab_test

import (
	"math"
	"slices"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// sizeOf is the option that describes a relative error.
func sizeOf(relative float64) string {
	switch {
	case relative < 0.005:
		return "nulo"
	case math.Abs(relative-0.5) < 0.1:
		return "meio"
	case relative > 0.95:
		return "um"
	default:
		return ""
	}
}

// The numbers in a worked answer come from Facts. Here are its claims in words.
func TestExercisesHaveTheRightAnswers(t *testing.T) {
	claims := map[string]func(lab.Exercise, lab.Facts, lab.Case) []bool{
		"colunas": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			return []bool{
				e.Answer == "coluna", f.Relative["media-coluna"] == 0, f.Relative["efeitos"] < 0.005,
				f.Relative["media-global"] >= 1, f.Relative["media-linha"] >= 1,
			}
		},
		"xadrez": func(e lab.Exercise, f lab.Facts, c lab.Case) []bool {
			sameParity := true
			neighbours := try(t, c, estimate.Neighbours)
			for _, h := range c.Observed.Holes() {
				for _, source := range neighbours.Explain(h).Sources {
					sameParity = sameParity && (source.Row-h.Row)%2 == 0
				}
			}
			return []bool{e.Answer == sizeOf(f.Relative["media-linha"]), f.Relative["vizinhas"] < 0.4, sameParity}
		},
		"tabuada": func(e lab.Exercise, f lab.Facts, c lab.Case) []bool {
			effects := try(t, c, estimate.Effects)
			return []bool{
				e.Answer == sizeOf(effects.Relative),
				effects.Completed.At(0, 0) < 0,
				f.Relative["media-global"] > effects.Relative,
			}
		},
		"soma": func(e lab.Exercise, f lab.Facts, c lab.Case) []bool {
			return []bool{
				e.Answer == sizeOf(f.Relative["efeitos"]),
				f.Known >= c.Truth.Rows()+c.Truth.Cols()-1,
				e.Draw.Share == 70,
			}
		},
		"coluna-oculta": func(e lab.Exercise, f lab.Facts, c lab.Case) []bool {
			completed := try(t, c, estimate.ColumnMean).Completed
			holds := []bool{e.Answer == "global"}
			for i := range completed.Rows() {
				hidden := slices.Contains(c.Observed.Holes(), matrix.Cell{Row: i, Col: 4})
				holds = append(holds, hidden && completed.At(i, 4) == f.Mean)
			}
			return holds
		},
		"aleatoria": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			holds := []bool{e.Answer == "global"}
			for _, relative := range f.Relative {
				holds = append(holds, f.Relative["media-global"] <= relative && relative <= f.Relative["vizinhas"])
			}
			return holds
		},
		"sorte": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			holds := []bool{e.Answer == "parte", e.Draws == 100, f.Wins > 5 && f.Wins < 90}
			for _, relative := range f.Relative {
				holds = append(holds, f.Relative["efeitos"] <= relative)
			}
			return holds
		},
		"posto": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			return []bool{e.Answer == "dois", f.Singular[1] > 1, f.Singular[2] < 1e-9, f.Own.Relative < 0.005}
		},
		"incognitas": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			return []bool{e.Answer == sizeOf(f.Own.Relative), f.Known > 15, f.Relative["efeitos"] > 0.4}
		},
		"singulares": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			return []bool{e.Answer == "dez", f.Singular[9] > 0.05, f.Singular[1] > 10*f.Singular[2]}
		},
		"sobreajuste": func(e lab.Exercise, f lab.Facts, _ lab.Case) []bool {
			return []bool{
				e.Answer == "sobe",
				f.Own.Typical > 2*f.AtRankTwo.Typical,
				f.Own.OnKnown < 0.01,
				f.Known == 70 && e.Strategy.Rank*(10+10-e.Strategy.Rank) == 75,
			}
		},
	}
	for _, e := range lab.Exercises() {
		facts := e.Facts()
		holds := claims[e.ID](e, facts, specimen(t, e.Matrix).Case(e.Draw))
		if k := slices.Index(holds, false); k >= 0 || !slices.Contains(e.Options, e.Answer) {
			t.Errorf("%s: claim %d fails on %+v", e.ID, k, facts)
		}
	}
}
