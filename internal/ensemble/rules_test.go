package ensemble

import (
	"math"
	"slices"
	"testing"

	"matrizoculta/internal/matrix"
)

func TestRulesCopyEveryHoleThatHasAKnownTwin(t *testing.T) {
	const n = 10
	base := normal(seeded(1), 2*n, 2*n)
	for name, c := range map[string]struct {
		rule  string
		entry func(i, j int) float64
	}{
		"symmetric":  {"symmetry", func(i, j int) float64 { return base.At(min(i, j), max(i, j)) }},
		"left-right": {"mirror", func(i, j int) float64 { return base.At(i, min(j, n-1-j)) }},
		"top-bottom": {"mirror", func(i, j int) float64 { return base.At(min(i, n-1-i), j) }},
		"Toeplitz":   {"diagonals", func(i, j int) float64 { return base.At(0, n+i-j) }},
		"Hankel":     {"diagonals", func(i, j int) float64 { return base.At(0, i+j) }},
	} {
		truth := matrix.Generate(n, n, c.entry)
		observed := hide(seeded(2), truth, 0.3)
		r, _ := applyRules(observed)
		for _, hole := range observed.Holes() {
			want := truth.At(hole.Row, hole.Col)
			source, copied := r.Copies[hole]
			if hasTwin := slices.Contains(observed.Entries(), want); copied != hasTwin {
				t.Errorf("%s: %v has a twin: %v; was copied: %v", name, hole, hasTwin, copied)
			}
			got, from := r.Given.At(hole.Row, hole.Col), observed.At(source.From.Row, source.From.Col)
			if copied && (got != want || from != want || source.Rule != c.rule) {
				t.Errorf("%s: %v is %v by %v, want %v", name, hole, got, source, want)
			}
		}
	}
}

func TestRulesNeedMoreThanChanceAndNoException(t *testing.T) {
	base := normal(seeded(1), 10, 10)
	nearly := matrix.Generate(10, 10, func(i, j int) float64 { return base.At(i, j) + base.At(j, i) })
	nearly.Row(7)[2] += 1e-3
	for name, m := range map[string]matrix.Matrix{
		"one exception": nearly.Hide(matrix.Cell{Col: 1}),
		"two pairs":     matrix.New(3, 3, []float64{1, math.NaN(), 3, 2, 4, 5, 3, 5, 6}),
	} {
		if r, _ := applyRules(m); len(r.Copies) > 0 {
			t.Errorf("%s: copied %v", name, r.Copies)
		}
	}
}
