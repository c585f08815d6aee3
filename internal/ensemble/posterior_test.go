package ensemble

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/matrix"
)

// unpacked returns line i's second moment as a whole matrix.
func unpacked(f *factorPosterior, i int) *mat.SymDense {
	moment, packed := mat.NewSymDense(f.rank, nil), f.secondMoment(i)
	for p := range f.rank {
		for q := p; q < f.rank; q++ {
			moment.SetSym(p, q, packed[0])
			packed = packed[1:]
		}
	}
	return moment
}

func meanOf(f *factorPosterior, i int) *mat.VecDense { return mat.NewVecDense(f.rank, f.vector(i)) }

// posteriors returns both sides of a fit under way: v has covariances and unequal weights.
// Some rows of m are mostly known, and some are mostly holes.
func posteriors(rank int) (m matrix.Matrix, u, v *factorPosterior) {
	random := seeded(1)
	m = hide(random, lowRank(random, 9, 7, rank, 0.5), 0.45)
	u = newFactorPosterior(m, normal(random, 9, rank), -1)
	v = newFactorPosterior(m.Transposed(), normal(random, 7, rank), -1)
	v.reweight(v.update(u, 0.3), 0.3)
	return m, u, v
}

// The reference is Bayesian linear regression on whole matrices, over the known entries only.
func TestUpdateFollowsItsEquations(t *testing.T) {
	const rank, noise = 3, 0.3
	m, u, v := posteriors(rank)
	if !slices.ContainsFunc(u.lines, func(l line) bool { return len(l.holes) > 0 }) ||
		!slices.ContainsFunc(u.lines, func(l line) bool { return !l.mostlyKnown }) {
		t.Fatal("the rows do not try both ways to sum the moments")
	}
	u.weight[2] = 0.5
	u.centre = []float64{0.5, -1, 2}
	centre, prior := slices.Clone(u.centre), slices.Clone(u.prior)
	rss := u.update(v, noise)

	layers, determined := matrix.Zeros(rank, m.Rows()), make([]float64, rank)
	for i := range m.Rows() {
		precision, rhs := mat.NewDense(rank, rank, nil), mat.NewVecDense(rank, nil)
		for p, variance := range prior {
			precision.Set(p, p, 1/variance)
			rhs.SetVec(p, centre[p]/variance)
		}
		var wantRSS float64
		for j, x := range m.Row(i) {
			if math.IsNaN(x) {
				continue
			}
			var term, product mat.Dense
			term.Scale(u.weight[i]*v.weight[j]/noise, unpacked(v, j))
			precision.Add(precision, &term)
			rhs.AddScaledVec(rhs, u.weight[i]*v.weight[j]/noise*x, meanOf(v, j))
			product.Mul(unpacked(u, i), unpacked(v, j))
			wantRSS += v.weight[j] * (x*x - 2*x*mat.Dot(meanOf(u, i), meanOf(v, j)) + product.Trace())
		}
		var covariance, moment mat.Dense
		if err := covariance.Inverse(precision); err != nil {
			t.Fatal(err)
		}
		var mean mat.VecDense
		mean.MulVec(&covariance, rhs)
		moment.RankOne(&covariance, 1, &mean, &mean)

		wantClose(t, fmt.Sprint("mean ", i), u.vector(i), mean.RawVector().Data, 1e-10)
		wantClose(t, fmt.Sprint("rss ", i), rss[i:i+1], []float64{wantRSS}, 1e-10)
		if !mat.EqualApprox(unpacked(u, i), &moment, 1e-10) {
			t.Errorf("second moment %d is %v, want %v", i, u.secondMoment(i), moment.RawMatrix().Data)
		}
		g := mat.NewVecDense(rank, []float64{1, -2, 3})
		along := []float64{u.varianceAlong(i, g.RawVector().Data)}
		wantClose(t, fmt.Sprint("variance ", i), along, []float64{mat.Inner(g, &covariance, g)}, 1e-10)
		for p := range rank {
			layers.Row(p)[i] = mean.AtVec(p)
			determined[p] += 1 - covariance.At(p, p)/prior[p]
		}
	}
	for p := range rank {
		average, deviation, _ := matrix.Moments(layers.Row(p))
		n := float64(m.Rows())
		shrunk := average * max(0, 1-3*prior[p]/(n*average*average))
		want := []float64{shrunk, n * (deviation*deviation + (average-shrunk)*(average-shrunk)) / determined[p]}
		wantClose(t, fmt.Sprint("prior ", p), []float64{u.centre[p], u.prior[p]}, want, 1e-10)
	}
}

// With uᵢ = (αᵢ, 1) and vⱼ = (1, βⱼ), αᵢ is a shrunken mean of xᵢⱼ − βⱼ.
func TestAFixedLayerStaysAtOne(t *testing.T) {
	const noise = 2
	m := matrix.FromRows([]float64{13, math.NaN(), 35})
	u := newFactorPosterior(m, matrix.FromRows([]float64{0, 1}), 1)
	v := newFactorPosterior(m.Transposed(), matrix.New(3, 2, []float64{1, 10, 1, 20, 1, 30}), 0)
	u.prior[0] = 1
	u.update(v, noise)
	alpha, variance := (3.0+5)/(2+noise), 1/(1+2.0/noise)
	wantClose(t, "mean", u.vector(0), []float64{alpha, 1}, 1e-12)
	wantClose(t, "second moment", u.secondMoment(0), []float64{alpha*alpha + variance, alpha, 1}, 1e-12)
}

func TestPruneDropsOnlyTheLayersThatHaveShrunk(t *testing.T) {
	_, u, v := posteriors(4)
	u.update(v, 0.3)
	u.prior, v.prior = []float64{1, 1e-9, 2, 3}, []float64{1, 1, 1e-9, 1}
	u.centre, v.centre = []float64{4, 0, 5, 6}, []float64{0, 0, 1, 0} // v's layer 2 is constant, but not 0
	var want mat.SymDense
	want.SubsetSym(unpacked(u, 5), []int{0, 2, 3})
	mean := u.vector(5)

	prune(u, v, 0.3)
	if u.rank != 3 || v.rank != 3 {
		t.Fatalf("the ranks are %d and %d, want 3", u.rank, v.rank)
	}
	wantClose(t, "prior", u.prior, []float64{1, 2, 3}, 0)
	wantClose(t, "centre", u.centre, []float64{4, 5, 6}, 0)
	wantClose(t, "mean", u.vector(5), []float64{mean[0], mean[2], mean[3]}, 0)
	if !mat.Equal(unpacked(u, 5), &want) {
		t.Errorf("the second moment is %v", u.secondMoment(5))
	}
}

// The layer is nearly constant, so steps of the mean residual would crawl towards the
// offset, and stop with errors of 0.03 to 0.08.
func TestAnOffsetIsFoundBesideANearlyConstantLayer(t *testing.T) {
	for seed := range 8 {
		random := seeded(seed)
		a, b := affine(normal(random, 12, 1), 0.3, 1), affine(normal(random, 12, 1), 0.3, 1)
		truth := matrix.Generate(12, 12, func(i, j int) float64 { return 5*a.At(i, 0)*b.At(j, 0) - 2 })
		observed := hide(random, truth, 0.3)
		if e := relativeError(truth, observed, bayesian{noise: 0.07}.complete(t.Context(), observed)); !(e < 0.02) {
			t.Errorf("seed %d: relative error %v", seed, e)
		}
	}
}

func TestALayersCentreLeavesZeroOnlyBeyondChance(t *testing.T) {
	f := newFactorPosterior(matrix.Zeros(3, 1), matrix.New(3, 2, []float64{3, -1, 4, 1, 5, 2}), -1)
	f.prior = []float64{1, 1}
	f.updatePrior([]float64{0, 0})
	wantClose(t, "centre", f.centre, []float64{4 * (1 - 1.0/16), 0}, 1e-12)
}

func TestOwnNoiseDiscountsNoisyColumns(t *testing.T) {
	random := seeded(2)
	truth := lowRank(random, 60, 16, 2, 0)
	observed := hide(random, truth, 0.2)
	for c := range observed.All() {
		if c.Col%4 == 0 {
			observed.Row(c.Row)[c.Col] += random.NormFloat64()
		}
	}
	errorWith := func(ownNoise bool) float64 {
		model := bayesian{effects: true, ownNoise: ownNoise, noise: 0.05}
		return relativeError(truth, observed, model.complete(t.Context(), observed))
	}
	if own, common := errorWith(true), errorWith(false); !(own < 0.7*common) {
		t.Errorf("the error is %v with a noise for each column, and %v with one for all", own, common)
	}
}
