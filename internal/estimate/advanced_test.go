package estimate_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

var advanced = estimate.List{estimate.SVD, estimate.ALS, estimate.Auto}

// lowRankCase is a random matrix of that rank plus noise, with 30% hidden.
func lowRankCase(rows, cols, rank int, noise float64) lab.Case {
	random := rand.New(rand.NewPCG(uint64(rows), uint64(cols)))
	normal := func(int, int) float64 { return random.NormFloat64() }
	f := lowrank.Factors{U: matrix.Generate(rows, rank, normal), V: matrix.Generate(cols, rank, normal)}
	truth := matrix.Generate(rows, cols, func(i, j int) float64 { return f.At(i, j) + noise*random.NormFloat64() })
	return lab.URLSpecimen(truth, nil).Case(lab.Draw{Share: 30})
}

func relative(t testing.TB, s estimate.Strategy, c lab.Case) float64 {
	t.Helper()
	return matrix.NewScorer(c.Truth, c.Observed).Score(fit(t, s, c.Observed).Completed).Relative
}

func affine(m matrix.Matrix, scale, shift float64) matrix.Matrix {
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return scale*m.At(i, j) + shift })
}

func entriesWithin(tolerance float64, a, b matrix.Matrix) bool {
	return slices.EqualFunc(a.Entries(), b.Entries(), func(x, y float64) bool { return math.Abs(x-y) < tolerance })
}

func TestTheTimesTableIsRecovered(t *testing.T) {
	specimen, _ := lab.Find("tabuada")
	for _, s := range advanced {
		if e := relative(t, s, specimen.Case(lab.Draw{Share: 30})); e >= 0.01 {
			t.Errorf("%s: relative error %v", s.ID, e)
		}
	}
}

func TestLowRankWorksWhereTheLessonSaysSo(t *testing.T) {
	for id, limit := range map[string]float64{"soma": 0.03, "sensores": 0.18} {
		specimen, _ := lab.Find(id)
		for _, rank := range []int{0, 2} {
			standings := lab.Tournament{
				Specimens:  []lab.Specimen{specimen},
				Strategies: advanced[:2].WithRank(rank),
				First:      lab.Draw{Share: 30},
				Draws:      20,
			}.Play()
			for k, overall := range standings.Overall {
				if !(overall.Mean() <= limit) {
					t.Errorf("%s at rank %d on %s: %v", advanced[k].ID, rank, id, overall.Mean())
				}
			}
		}
	}
}

func TestALargeModelKeepsFewFactorsYetReplaysEveryStep(t *testing.T) {
	observed := lowRankCase(1500, 12, 6, 0.3).Observed
	for _, s := range advanced.WithRank(8)[:2] {
		model := fit(t, s, observed).Model.(*estimate.FactorModel)
		replay := model.Replay()
		if all := replay.Last * len(model.U.Entries()); model.KeptEntries() > all/2 {
			t.Errorf("%s keeps %d of %d entries", s.ID, model.KeptEntries(), all)
		}
		late := replay.Stage(replay.Last - 1)
		if loss := late.Margins.Factors.Loss(observed); math.Abs(loss-late.Value) > 1e-9*loss {
			t.Errorf("%s shows S = %v with factors that give %v", s.ID, late.Value, loss)
		}
	}
}

func TestEachSystemOfALSHasTheStagesVectorForItsSolution(t *testing.T) {
	specimen, _ := lab.Find("filmes")
	observed := specimen.Case(lab.Draw{Share: 30}).Observed
	replay := fit(t, advanced.WithRank(2)[1], observed).Replay()
	for number := 1; number <= replay.Last; number++ {
		stage, c := replay.Stage(number), matrix.Cell{Row: number % 8, Col: number % 6}
		s, want := stage.System(c), stage.Margins.Factors.U.Row(c.Row)
		if number%2 == 0 {
			want = stage.Margins.Factors.V.Row(c.Col)
		}
		var gram mat.Dense
		var rhs, solution mat.VecDense
		a := lowrank.Dense(s.A)
		gram.Mul(a.T(), a)
		gram.Add(&gram, mat.NewDiagDense(2, []float64{s.Penalty, s.Penalty}))
		rhs.MulVec(a.T(), mat.NewVecDense(len(s.B), s.B))
		err := solution.SolveVec(&gram, &rhs)
		shown := slices.Concat(s.Gram.Entries(), s.RHS, s.Solution)
		byTheBook := slices.Concat(gram.RawMatrix().Data, rhs.RawVector().Data, solution.RawVector().Data)
		if err != nil || !floats.EqualApprox(shown, byTheBook, 1e-9) || !slices.Equal(s.Solution, want) {
			t.Errorf("stage %d shows %v, want %v (%v)", number, shown, byTheBook, err)
		}
	}
}

func TestAutoFindsNoPatternInNoise(t *testing.T) {
	specimen, _ := lab.Find("aleatoria")
	standings := lab.Tournament{
		Specimens:  []lab.Specimen{specimen},
		Strategies: estimate.List{estimate.GlobalMean, estimate.Auto},
		First:      lab.Draw{Share: 30},
		Draws:      60,
	}.Play()
	if baseline, auto := standings.Overall[0].Mean(), standings.Overall[1].Mean(); auto > 1.1*baseline {
		t.Errorf("auto scores %v and the global mean %v", auto, baseline)
	}
}

func TestTheRankIsFoundAndIsTheEstimatesOwn(t *testing.T) {
	c := lowRankCase(30, 24, 3, 0.05)
	for _, s := range advanced[:2] {
		if model := fit(t, s, c.Observed).Model.(*estimate.FactorModel); model.Rank() != 3 || !model.Chosen {
			t.Errorf("%s chose rank %d", s.ID, model.Rank())
		}
		s.Rank = 2
		sizes := lowrank.SingularValues(fit(t, s, affine(c.Observed, 1, 50)).Model.(*estimate.FactorModel).Product())
		if sizes[1] < 1 || sizes[2] > 1e-9 {
			t.Errorf("%s at rank 2 has singular values %v", s.ID, sizes[:4])
		}
	}
	if e := relative(t, estimate.ALS, lowRankCase(30, 24, 3, 0)); e > 1e-5 {
		t.Errorf("on exact data the penalty left an error of %v", e)
	}
}

// The strategy finds each approximation by iteration. Here is the same thing by the book.
func TestSVDAgreesWithWholeDecompositions(t *testing.T) {
	c, s := lowRankCase(12, 9, 2, 0.3), estimate.SVD
	s.Rank = 2
	f := fit(t, s, c.Observed)
	filled := c.Observed.Filled(estimate.Mean(c.Observed))
	replay := f.Replay()
	for number := range replay.Last + 1 {
		var svd mat.SVD
		var u, v mat.Dense
		svd.Factorize(mat.NewDense(12, 9, filled.Entries()), mat.SVDThin)
		svd.UTo(&u)
		svd.VTo(&v)
		size := svd.Values(nil)
		clear(size[replay.Stage(number).Margins.Factors.Rank():])
		for _, h := range c.Observed.Holes() {
			filled.Set(h, size[0]*u.At(h.Row, 0)*v.At(h.Col, 0)+size[1]*u.At(h.Row, 1)*v.At(h.Col, 1))
		}
	}
	if !entriesWithin(0.005, f.Completed, filled) {
		t.Errorf("got %v\nwant %v", f.Completed, filled)
	}
}

func TestAdvancedEstimatesFollowTheUnit(t *testing.T) {
	c := lowRankCase(14, 11, 2, 0.1)
	for _, s := range advanced {
		plain := fit(t, s, c.Observed).Completed
		changes := [][2]float64{{1e-9, 0}, {-3, 0}, {1e9, 0}}
		if !s.Ranked {
			changes = append(changes, [2]float64{1, 1e9}, [2]float64{0.5, -40})
		}
		for _, change := range changes {
			scale, shift := change[0], change[1]
			completed := fit(t, s, affine(c.Observed, scale, shift)).Completed
			back := affine(affine(completed, 1, -shift), 1/scale, 0)
			if !entriesWithin(1e-4, back, plain) {
				t.Errorf("%s does not follow %v", s.ID, change)
			}
		}
	}
}

// Sensible means here: no further from the known entries than they are from each other.
func TestOddMatricesGetSensibleAnswers(t *testing.T) {
	hole, c := math.NaN(), lowRankCase(9, 8, 1, 0.1)
	line := matrix.FromRows([]float64{3, hole, 4, 6, hole, 5})
	gaps := c.Observed.Clone()
	for k := range 8 {
		gaps = gaps.Hide(matrix.Cell{Row: 2, Col: k}, matrix.Cell{Row: k, Col: 7}, matrix.Cell{Row: 8, Col: 7})
	}
	for name, m := range map[string]matrix.Matrix{
		"one row":     line,
		"one column":  line.Transposed(),
		"one entry":   matrix.FromRows([]float64{hole, 2}),
		"constant":    affine(gaps, 0, 7),
		"zeros":       affine(gaps, 0, 0),
		"empty lines": gaps,
		"offset":      affine(gaps, 1, 1e9),
		"tiny":        affine(gaps, 1e-9, 0),
		"huge":        affine(gaps, 1e99, 0),
	} {
		low, high := m.Range()
		slack := high - low + 1e-9*math.Abs(high)
		for _, s := range advanced {
			for cell, x := range fit(t, s, m).Completed.All() {
				if !(x >= low-slack && x <= high+slack) {
					t.Errorf("%s, %s: %v is %v, and the data runs from %v to %v", s.ID, name, cell, x, low, high)
					break
				}
			}
		}
	}
}

func TestAutoIsDeterministicAndUsesSymmetry(t *testing.T) {
	base := lowRankCase(12, 12, 12, 0).Truth
	symmetric := matrix.Generate(12, 12, func(i, j int) float64 { return base.At(i, j) + base.At(j, i) })
	c := lab.URLSpecimen(symmetric, nil).Case(lab.Draw{Share: 30})
	first := fit(t, estimate.Auto, c.Observed)
	if !slices.Equal(first.Completed.Entries(), fit(t, estimate.Auto, c.Observed).Completed.Entries()) {
		t.Error("two runs differ")
	}
	for _, h := range c.Observed.Holes() {
		if !c.Observed.Known(h.Col, h.Row) {
			continue
		}
		if first.Completed.At(h.Row, h.Col) != c.Truth.At(h.Row, h.Col) || first.Explain(h).Reason != "symmetry" {
			t.Errorf("%v was not copied from across the diagonal", h)
		}
	}
}

func TestAdvancedStrategiesStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, s := range advanced {
		if _, err := s.FitContext(ctx, lowRankCase(20, 20, 3, 0.1).Observed); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: err = %v", s.ID, err)
		}
	}
}

func BenchmarkAdvanced(b *testing.B) {
	for _, size := range [][4]int{{40, 40, 6, 250}, {200, 200, 10, 3000}, {1000, 500, 15, 30_000}} {
		c := lowRankCase(size[0], size[1], size[2], 0.3)
		for _, s := range advanced {
			b.Run(fmt.Sprintf("%s/%dx%d", s.ID, size[0], size[1]), func(b *testing.B) {
				var e float64
				for b.Loop() {
					e = relative(b, s, c)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
				b.ReportMetric(float64(size[3]), "target-ms")
				b.ReportMetric(e, "error")
			})
		}
	}
}
