package lab_test

import (
	"math"
	"slices"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// These tests hold the guide and the matrices' descriptions to what they say.

func specimen(t *testing.T, id string) lab.Specimen {
	t.Helper()
	s, ok := lab.Find(id)
	if !ok {
		t.Fatalf("no matrix %q", id)
	}
	return s
}

func try(t *testing.T, c lab.Case, s estimate.Strategy) lab.Attempt {
	t.Helper()
	attempt := c.Try(estimate.Strategy.Fit, s)[0]
	if attempt.Err != nil {
		t.Fatal(attempt.Err)
	}
	return attempt
}

var standard = lab.Draw{Share: lab.DefaultShare}

func TestGuideSaysWhereEachStrategyIsExact(t *testing.T) {
	for id, s := range map[string]estimate.Strategy{
		"listras": estimate.RowMean, "colunas": estimate.ColumnMean, "soma": estimate.Effects,
	} {
		for _, share := range lab.Shares() {
			if e := try(t, specimen(t, id).Case(lab.Draw{Share: share}), s).Typical; e >= 0.0005 {
				t.Errorf("%s on %s at %d%%: typical error %v", s.ID, id, share, e)
			}
		}
	}
	if e := try(t, specimen(t, "listras").Case(standard), estimate.Neighbours).Typical; e != 0 {
		t.Errorf("vizinhas on listras: typical error %v", e)
	}
	constant := matrix.FromRows([]float64{3, 3, 3}, []float64{3, 3, 3})
	oneHole := lab.Case{Truth: constant, Observed: constant.Hide(matrix.Cell{})}
	if e := try(t, oneHole, estimate.GlobalMean).Typical; e != 0 {
		t.Errorf("media-global on a constant matrix: typical error %v", e)
	}
}

func TestGuideOnTheChessboard(t *testing.T) {
	c := specimen(t, "xadrez").Case(standard)
	if e := try(t, c, estimate.RowMean).Relative; e <= 0.9 {
		t.Errorf("media-linha: relative error %v", e)
	}
	if e := try(t, c, estimate.Neighbours).Relative; e >= 0.4 {
		t.Errorf("vizinhas: relative error %v", e)
	}
}

func TestGuideOnTwoEqualRows(t *testing.T) {
	truth := matrix.FromRows([]float64{1, 5}, []float64{1, 5})
	c := lab.Case{Truth: truth, Observed: truth.Hide(matrix.Cell{})}
	if means := try(t, c, estimate.RowMean).Margins().Rows.Values; !slices.Equal(means, []float64{5, 3}) {
		t.Errorf("row means %v", means)
	}
	joint := try(t, c, estimate.Effects)
	if replay := joint.Replay(); replay.Losses[replay.Last] > 1e-12 || math.Abs(joint.Completed.At(0, 0)-1) > 1e-6 {
		t.Errorf("S = %v, estimate %v", replay.Losses[replay.Last], joint.Completed.At(0, 0))
	}
}

func TestGuideOnGuessingOneNumberEverywhere(t *testing.T) {
	for _, s := range lab.Specimens() {
		c := s.Case(standard)
		holes := c.Observed.Holes()
		var mean float64
		for _, h := range holes {
			mean += c.Truth.At(h.Row, h.Col) / float64(len(holes))
		}
		relative := func(guess float64) float64 {
			flat := matrix.Generate(c.Truth.Rows(), c.Truth.Cols(), func(int, int) float64 { return guess })
			return matrix.NewScorer(c.Truth, c.Observed).Score(flat).Relative
		}
		if math.Abs(relative(mean)-1) > 1e-12 {
			t.Errorf("%s: the hidden entries' mean scores %v", s.ID, relative(mean))
		}
		if relative(mean-0.01) <= 1 || relative(mean+0.01) <= 1 || try(t, c, estimate.GlobalMean).Relative < 1 {
			t.Errorf("%s: another single number beats that mean", s.ID)
		}
	}
}

func TestGuideOnChangingTheUnit(t *testing.T) {
	s := specimen(t, "filmes")
	before := try(t, s.Case(standard), estimate.Neighbours)
	stars := s.Truth
	s.Truth = matrix.Generate(stars.Rows(), stars.Cols(), func(i, j int) float64 { return 20 * stars.At(i, j) })
	after := try(t, s.Case(standard), estimate.Neighbours)
	if math.Abs(after.Typical-20*before.Typical) > 1e-9 || math.Abs(after.Relative-before.Relative) > 1e-9 {
		t.Errorf("%+v became %+v", before.Score, after.Score)
	}
}

func TestMatricesAreWhatTheySay(t *testing.T) {
	type rule func(m matrix.Matrix, i, j int) bool
	stars := func(m matrix.Matrix, i, j int) bool { return slices.Contains([]float64{1, 2, 3, 4, 5}, m.At(i, j)) }
	additive := func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == m.At(i, 0)+m.At(0, j)-m.At(0, 0) }
	timesTable := func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == float64(i+1)*m.At(0, j) }
	for id, want := range map[string]struct {
		rows, cols int
		holds      rule
	}{
		"filmes":        {8, 6, stars},
		"tabuada":       {8, 8, timesTable},
		"soma":          {8, 8, additive},
		"xadrez":        {8, 8, func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == float64(1-2*((i+j)%2)) }},
		"listras":       {8, 10, func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == m.At(i, 0) }},
		"colunas":       {8, 10, func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == m.At(0, j) }},
		"sensores":      {6, 12, func(m matrix.Matrix, i, _ int) bool { return m.At(i, 7) > m.At(i, 2) }},
		"imagem":        {14, 14, func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == 0 || m.At(i, j) == 1 }},
		"grupos":        {9, 9, func(m matrix.Matrix, i, j int) bool { return m.At(i, j) == m.At(i/3*3, j/3*3) }},
		"ruido":         {10, 10, func(m matrix.Matrix, i, j int) bool { return math.Abs(m.At(i, j)) <= 10.4 }},
		"aleatoria":     {10, 10, func(m matrix.Matrix, i, j int) bool { return m.At(i, j) >= 0 && m.At(i, j) <= 9 }},
		"coluna-oculta": {8, 8, timesTable},
	} {
		m := specimen(t, id).Truth
		if m.Rows() != want.rows || m.Cols() != want.cols {
			t.Fatalf("%s is %d × %d", id, m.Rows(), m.Cols())
		}
		for c := range m.All() {
			if !want.holds(m, c.Row, c.Col) {
				t.Errorf("%s breaks its rule at %v", id, c)
			}
		}
	}
}
