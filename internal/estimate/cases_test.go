package estimate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// exactCase was worked out in exact arithmetic. A null is hidden or undefined.
type exactCase struct {
	Name            string
	Truth, Observed [][]*float64
	Expected        map[string]struct {
		Hidden   []float64
		RMSE     float64
		Relative *float64
	}
}

func orNaN(x *float64) float64 {
	if x == nil {
		return math.NaN()
	}
	return *x
}

func fromJSON(rows [][]*float64) matrix.Matrix {
	return matrix.Generate(len(rows), len(rows[0]), func(i, j int) float64 { return orNaN(rows[i][j]) })
}

func exactCases(t *testing.T) []exactCase {
	t.Helper()
	data, err := os.ReadFile("testdata/strategies.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []exactCase
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	return cases
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-8 || math.IsNaN(a) && math.IsNaN(b) }

type failer interface{ Fatal(args ...any) }

func fit(t failer, s estimate.Strategy, observed matrix.Matrix) estimate.Fit {
	f, err := s.Fit(observed)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestExactCases(t *testing.T) {
	for _, c := range exactCases(t) {
		truth, observed := fromJSON(c.Truth), fromJSON(c.Observed)
		for id, want := range c.Expected {
			t.Run(c.Name+"/"+id, func(t *testing.T) {
				strategy, ok := estimate.All().Find(id)
				if !ok {
					t.Fatal("no such strategy")
				}
				completed := fit(t, strategy, observed).Completed
				for k, hole := range observed.Holes() {
					if got := completed.At(hole.Row, hole.Col); !near(got, want.Hidden[k]) {
						t.Errorf("estimate at %v = %v, want %v", hole, got, want.Hidden[k])
					}
				}
				score := matrix.NewScorer(truth, observed).Score(completed)
				if !near(score.Typical, want.RMSE) || !near(score.Relative, orNaN(want.Relative)) {
					t.Errorf("score = %+v, want %v and %v", score, want.RMSE, orNaN(want.Relative))
				}
			})
		}
	}
}

func TestNothingKnownIsAnError(t *testing.T) {
	for _, s := range estimate.All() {
		if _, err := s.Fit(matrix.FromRows([]float64{math.NaN()})); !errors.Is(err, estimate.ErrNothingKnown) {
			t.Errorf("%s: err = %v", s.ID, err)
		}
	}
}

func ExampleStrategy_Fit() {
	observed := matrix.FromRows([]float64{math.NaN(), 5}, []float64{1, 5})
	for _, s := range estimate.All().Simple() {
		f, _ := s.Fit(observed)
		fmt.Printf("%s %.2f\n", s.ID, f.Completed.At(0, 0))
	}
	// Output:
	// media-global 3.67
	// media-linha 5.00
	// media-coluna 1.00
	// efeitos 1.00
	// vizinhas 5.00
}
