package ensemble

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// bayesian is a low-rank model, fitted by variational Bayes:
//
//	xᵢⱼ = offset + uᵢ·vⱼ + εᵢⱼ,  εᵢⱼ ~ N(0, noise/wⱼ)
//	uᵢ ~ N(u.centre, diag(u.prior)),  vⱼ ~ N(v.centre, diag(v.prior))
//
// It is alternating least squares that also keeps the covariance of each uᵢ and vⱼ.
// A round moves the offset (see [recentre]), updates u and then v (see
// [factorPosterior.update]), and from the third round on sets
//
//	noise = Σⱼ wⱼ·rssⱼ / known
//
// where rssⱼ is column j's expected residual sum of squares. The prior of a layer
// that the data does not need shrinks away (automatic relevance determination),
// so there is no rank or penalty to choose.
type bayesian struct {
	// effects adds row and column effects, as two layers with one factor fixed at 1:
	// uᵢ = (αᵢ, 1, …) and vⱼ = (1, βⱼ, …). They take the place of the offset.
	effects bool
	// ownNoise lets each column be noisier or cleaner than the rest. Without it, wⱼ = 1.
	ownNoise bool
	// noise is the share of the variance first taken for noise. A high one lets
	// go of weak layers, and a low one finds them.
	noise float64
}

const (
	maxLayers = 24
	maxRounds = 40
	// In the first rounds the fit cannot stop, and the offset stays put: the needless
	// layers that are still there would lead it astray.
	warmUpRounds = 6
	// The fit has settled when a round changes the noise, and the offset, by less than
	// these shares of the noise and of its square root.
	noiseTolerance, offsetTolerance = 0.01, 0.001
	// A column's own noise is estimated as if it also had this many entries with the common noise.
	priorEntries = 4
)

func (model bayesian) complete(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	mean, deviation, known := matrix.Moments(m.Entries())
	// More layers than this would have more unknowns than there are known entries.
	rank := min(maxLayers, max(m.Rows()/4, m.Cols()/4, 12), m.Rows(), m.Cols(), known/(m.Rows()+m.Cols())+2)
	u, v := model.start(m, mean, rank)
	noise := model.noise * deviation * deviation

	offset, previous := 0.0, math.Inf(1)
	for round := 0; round < maxRounds && ctx.Err() == nil; round++ {
		var shift float64
		if !model.effects && round >= warmUpRounds {
			if u.update(v, noise) == nil {
				break
			}
			shift = recentre(u, v, noise)
			offset += shift
		}
		if u.update(v, noise) == nil {
			break
		}
		rss := v.update(u, noise)
		if rss == nil {
			break
		}
		if round >= 2 { // before that, the residual is the start's and not the noise
			noise = max(floats.Dot(rss, v.weight)/float64(known), 1e-9*deviation*deviation)
			if model.ownNoise {
				v.reweight(rss, noise)
			}
			prune(u, v, noise)
		}
		settled := math.Abs(previous-noise) < noiseTolerance*noise && math.Abs(shift) < offsetTolerance*math.Sqrt(noise)
		if settled && round >= warmUpRounds || u.rank == 0 {
			break
		}
		previous = noise
	}
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 {
		return offset + floats.Dot(u.vector(i), v.vector(j))
	})
}

// start takes the first factors from a truncated SVD, of what the effects leave if there are any.
func (model bayesian) start(m matrix.Matrix, mean float64, rank int) (u, v *factorPosterior) {
	if !model.effects {
		f := lowrank.Approximate(m.Filled(mean), rank, 6).Canonical()
		return newFactorPosterior(m, f.U, -1), newFactorPosterior(m.Transposed(), f.V, -1)
	}
	alpha, beta := rowMeans(m), make([]float64, m.Cols())
	residuals := func() matrix.Matrix {
		return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return m.At(i, j) - alpha[i] - beta[j] })
	}
	beta = rowMeans(residuals().Transposed())
	f := lowrank.Approximate(residuals().Filled(0), rank, 6).Canonical()
	withEffects := func(factor matrix.Matrix, effect []float64, own int) matrix.Matrix {
		return matrix.Generate(factor.Rows(), rank+2, func(i, l int) float64 {
			switch {
			case l >= 2:
				return factor.At(i, l-2)
			case l == own:
				return effect[i]
			default:
				return 1
			}
		})
	}
	u = newFactorPosterior(m, withEffects(f.U, alpha, 0), 1)
	v = newFactorPosterior(m.Transposed(), withEffects(f.V, beta, 1), 0)
	return u, v
}

// rowMeans has 0 for a row with nothing known.
func rowMeans(m matrix.Matrix) []float64 {
	means := make([]float64, m.Rows())
	for i := range means {
		means[i], _, _ = matrix.Moments(m.Row(i))
	}
	return means
}

// recentre takes a constant out of both sides' data and returns it. An offset left in
// would cost a whole layer. u must be up to date with v, and every weight 1.
//
// The mean residual is too short a step, since the next update of u absorbs most of it
// wherever the layers can nearly make a constant. Newton's step allows for that. With
// sums over the known entries,
//
//	gᵢ = Σⱼ vⱼ
//	shift = Σᵢⱼ (xᵢⱼ − uᵢ·vⱼ) / (known − Σᵢ gᵢᵀ·covarianceᵢ·gᵢ / noise + damping)
func recentre(u, v *factorPosterior, noise float64) (shift float64) {
	const damping = 0.01 // for when the layers can make a constant exactly
	var residual, curvature float64
	g := make([]float64, u.rank)
	for i, row := range u.lines {
		clear(g)
		for k, j := range row.known {
			residual += row.values[k] - floats.Dot(u.vector(i), v.vector(j))
			floats.Add(g, v.vector(j))
		}
		curvature += float64(len(row.known)) - u.varianceAlong(i, g)/noise
	}
	shift = residual / (max(curvature, 0) + damping)
	for _, l := range slices.Concat(u.lines, v.lines) {
		floats.AddConst(-shift, l.values)
	}
	return shift
}

// prune drops the layers that have shrunk to nothing beside the noise.
func prune(u, v *factorPosterior, noise float64) {
	longerSide := float64(max(len(u.weight), len(v.weight)))
	var kept []int
	for l := range u.rank {
		if l == u.fixed || l == v.fixed || u.layerSize(l)*v.layerSize(l)*longerSide > noise/5 {
			kept = append(kept, l)
		}
	}
	if len(kept) < u.rank {
		u.keepLayers(kept)
		v.keepLayers(kept)
	}
}
