package ensemble

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

// evenly returns n values in equal steps, and then the extra ones.
func evenly(n int, from, to float64, extra ...float64) []float64 {
	return append(floats.Span(make([]float64, n), from, to), extra...)
}

func TestTheBoundsThatValuesShow(t *testing.T) {
	none := math.Inf(1)
	ratings := append(slices.Repeat([]float64{2, 3, 4}, 5), 1, 5)
	for name, c := range map[string]struct {
		values []float64
		exact  bool
		want   interval
	}{
		"signed":                {evenly(40, -3, 8), false, interval{-none, none}},
		"far from zero":         {evenly(40, 30, 50), false, interval{-none, none}},
		"two ties":              {evenly(40, 30, 50, 30, 50), false, interval{-none, none}},
		"three ties":            {evenly(40, 30, 50, 50, 50), false, interval{-none, 50}},
		"a short scale":         {ratings, false, interval{1, 5}},
		"too few for a scale":   {[]float64{11, 12, 13, 14, 15, 13}, false, interval{-none, none}},
		"counts":                {[]float64{1, 2, 4, 7, 12, 30}, false, interval{0, none}},
		"debts":                 {[]float64{-1, -2, -4, -7, -12, -30}, false, interval{-none, 0}},
		"shares":                {evenly(60, 0.01, 0.99), false, interval{0, 1}},
		"marks":                 {evenly(60, 4, 9.9), false, interval{-none, 10}},
		"percentages":           {evenly(60, 60, 99), false, interval{-none, 100}},
		"pixels":                {evenly(60, 3, 251), false, interval{0, 255}},
		"one value near 100":    {evenly(60, 40, 70, 99), false, interval{-none, none}},
		"one value past 100":    {evenly(60, 60, 99, 101), false, interval{-none, none}},
		"exact, with ties":      {evenly(60, 1, 99, 99, 99), true, interval{-none, none}},
		"exact, on a scale":     {ratings, true, interval{-none, none}},
		"exact, and two-valued": {slices.Repeat([]float64{0, 0, 1}, 9), true, interval{0, 1}},
	} {
		if got := boundsOf(matrix.FromRows(c.values), c.exact)[0]; got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlyColumnsInUnitsOfTheirOwnHaveBoundsOfTheirOwn(t *testing.T) {
	free := unbounded()
	temperature, stars := evenly(40, -20, 35), slices.Repeat([]float64{1, 2, 3, 4, 5}, 8)
	humidity, rain := evenly(40, 60, 99.5), evenly(30, 1, 50, make([]float64, 10)...)
	for name, c := range map[string]struct {
		columns [][]float64
		want    []interval
	}{
		"own units": {
			[][]float64{temperature, stars, humidity, rain},
			[]interval{free, {1, 5}, {free.low, 100}, {0, free.high}},
		},
		"alike":     {[][]float64{temperature, rain}, []interval{free, free}},
		"too short": {[][]float64{evenly(9, -20, 35), {1, 1, 1, 2, 3, 4, 5, 5, 5}}, []interval{free, free}},
		"marks, with a column of nearly one mind": {
			[][]float64{slices.Repeat(evenly(10, 1, 10), 4), append(slices.Repeat([]float64{6}, 39), 7)},
			[]interval{{1, 10}, {1, 10}},
		},
	} {
		if got := boundsOf(matrix.FromRows(c.columns...).Transposed(), false); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestFitKeepsToTheBounds(t *testing.T) {
	clipped := func(x, low, high float64) float64 { return min(max(math.Round(x), low), high) }
	for name, c := range map[string]struct {
		entry func(z float64) float64
		want  interval
	}{
		"ratings":     {func(z float64) float64 { return clipped(3+z, 1, 5) }, interval{1, 5}},
		"counts":      {func(z float64) float64 { return math.Floor(3 * math.Exp(z)) }, interval{0, math.Inf(1)}},
		"percentages": {func(z float64) float64 { return 100 / (1 + math.Exp(-2*z)) }, interval{0, 100}},
		"pixels":      {func(z float64) float64 { return clipped(128+90*z, 0, 255) }, interval{0, 255}},
	} {
		random := seeded(1)
		z := lowRank(random, 25, 14, 2, 0.2)
		truth := matrix.Generate(25, 14, func(i, j int) float64 { return c.entry(z.At(i, j)) })
		observed := hide(random, truth, 0.3)
		r, completed := fit(t, observed)
		if low, high := completed.Range(); low < c.want.low || high > c.want.high {
			t.Errorf("%s: the estimates run from %v to %v", name, low, high)
		}
		if !slices.ContainsFunc(observed.Holes(), func(h matrix.Cell) bool {
			return c.want.clamp(r.Mix(h.Row, h.Col)) != r.Mix(h.Row, h.Col)
		}) {
			t.Errorf("%s: no mix passed a bound, so the case shows nothing", name)
		}
	}
}

func TestFitGoesPastTheKnownRangeOfATableOrATrend(t *testing.T) {
	random := seeded(1)
	for name, c := range map[string]struct {
		entry     func(i, j float64) float64
		tolerance float64
	}{
		"products":       {func(i, j float64) float64 { return (i + 1) * (j + 1) }, 0.01},
		"sums past zero": {func(i, j float64) float64 { return i + j - 2 }, 0.01},
		"sums past 100":  {func(i, j float64) float64 { return 88 + i + j }, 0.01},
		"a noisy trend":  {func(i, j float64) float64 { return 20 + 3*i + 2*j + 0.2*random.NormFloat64() }, 1},
	} {
		truth := matrix.Generate(8, 8, func(i, j int) float64 { return c.entry(float64(i), float64(j)) })
		observed := truth.Clone()
		for cell := range truth.All() { // three cells in each corner, which leaves the sums three ties at each end
			if diagonal := cell.Row + cell.Col; diagonal < 2 || diagonal > 12 {
				observed.Set(cell, math.NaN())
			}
		}
		_, completed := fit(t, observed)
		wantClose(t, name, completed.Entries(), truth.Entries(), c.tolerance)
	}
}

func TestRoundingDoesNotCrossABound(t *testing.T) {
	r := Result{
		Given:  matrix.FromRows([]float64{math.NaN(), math.NaN()}),
		Trials: []Trial{{Weight: 1, Completed: matrix.FromRows([]float64{0.5, -3})}},
		levels: levels{-1, 9},
		bounds: []interval{{0, 9}, {0, 9}},
	}
	wantClose(t, "estimates", matrix.Generate(1, 2, r.At).Entries(), []float64{0.5, 0}, 0)
}
