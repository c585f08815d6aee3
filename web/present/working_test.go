package present

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"strings"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
)

var (
	relation   = regexp.MustCompile(`=|\\approx`)
	keystrokes = strings.NewReplacer(`\frac{`, "(1.0*(", "}{", ")/(", "}", "))", `\cdot`, "*", "−", "-", ",", ".")
	hasASymbol = regexp.MustCompile(`[a-zA-Z]`)
	portuguese = Presenter{Language: i18n.Languages()[0], Offered: estimate.All()}
)

// calculate keys in arithmetic as it is printed, with Go's exact constants for a calculator.
func calculate(t *testing.T, printed string) float64 {
	t.Helper()
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, keystrokes.Replace(printed))
	if err != nil {
		t.Fatalf("%s: %v", printed, err)
	}
	value, _ := constant.Float64Val(result.Value)
	return value
}

func TestACalculatorReproducesEveryPrintedEstimate(t *testing.T) {
	for _, specimen := range lab.Specimens() {
		for _, id := range estimate.All().Simple().IDs() {
			selection := address.Selection{Specimen: specimen, Draw: lab.Draw{Share: lab.DefaultShare}}
			state := address.NewLab(selection, estimate.All())
			state.Strategy = id
			for _, hole := range state.Case().Observed.Holes() {
				state.Cell = &hole
				checkWorking(t, state)
			}
		}
	}
}

func checkWorking(t *testing.T, state address.Lab) {
	t.Helper()
	s, err := portuguese.newScene(state, askForLab(new(jobs.Cache).NewBatch(), state))
	if err != nil {
		t.Fatal(err)
	}
	card := s.cellCard(*state.Cell)
	printed, shown := strings.Join(card.Formula, " "), card.Figures[0].Value
	_, fraction, _ := strings.Cut(shown, ",")

	sums := 0
	for _, part := range relation.Split(printed, -1) {
		if !hasASymbol.MatchString(keystrokes.Replace(part)) {
			sums++
			if got := portuguese.Fixed(calculate(t, part), len(fraction)); got != shown {
				t.Errorf("%s: %s gives %s, not %s", state.Address(), part, got, shown)
			}
		}
	}
	value, _ := number.Parse(shown)
	if sums < 2 || math.Abs(value-s.chosen.Completed.At(state.Cell.Row, state.Cell.Col)) > 0.00501 {
		t.Errorf("%s: %s", state.Address(), printed)
	}
}
