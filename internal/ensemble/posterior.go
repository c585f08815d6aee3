package ensemble

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// factorPosterior is the variational posterior of U or of V: an independent normal
// distribution for the vector of each line, which is a row for U and a column for V.
type factorPosterior struct {
	lines []line
	rank  int
	// For each line: the mean of its vector, the upper triangle of its second
	// moment, and the weight of its entries.
	mean, moments, weight []float64
	centre, prior         []float64 // each layer's prior mean and variance
	fixed                 int       // the layer that is all ones, or −1
}

// line has the known entries of a row or of a column.
type line struct {
	known  []int
	values []float64 // at the known places
	// holes are listed only if they are fewer than the known entries.
	holes       []int
	mostlyKnown bool
}

func newLine(entries []float64) (l line) {
	_, _, count := matrix.Moments(entries)
	l.mostlyKnown = 2*count > len(entries)
	l.known, l.values = make([]int, 0, count), make([]float64, 0, count)
	for j, x := range entries {
		if !math.IsNaN(x) {
			l.known, l.values = append(l.known, j), append(l.values, x)
		} else if l.mostlyKnown {
			l.holes = append(l.holes, j)
		}
	}
	return l
}

// packedSize is the length of an n × n matrix's upper triangle, stored by rows.
func packedSize(n int) int { return n * (n + 1) / 2 }

// newFactorPosterior takes this side's lines from the rows of data.
func newFactorPosterior(data, start matrix.Matrix, fixed int) *factorPosterior {
	f := &factorPosterior{rank: start.Cols(), mean: start.Entries(), fixed: fixed}
	f.weight = slices.Repeat([]float64{1}, data.Rows())
	f.centre, f.prior = make([]float64, f.rank), make([]float64, f.rank)
	f.moments = make([]float64, 0, data.Rows()*packedSize(f.rank))
	for i := range data.Rows() {
		f.lines = append(f.lines, newLine(data.Row(i)))
		for p, x := range start.Row(i) {
			for _, y := range start.Row(i)[p:] {
				f.moments = append(f.moments, x*y)
			}
			f.prior[p] += (x*x + 1e-3) / float64(data.Rows())
		}
	}
	return f
}

func (f *factorPosterior) vector(i int) []float64 { return f.mean[i*f.rank:][:f.rank] }

func (f *factorPosterior) secondMoment(i int) []float64 {
	return f.moments[i*packedSize(f.rank):][:packedSize(f.rank)]
}

// update refits every line's vector uᵢ to the other side's vⱼ and weights wⱼ. With
// sums over the line's known entries, and E for the posterior expectation,
//
//	gram = Σⱼ wⱼ·E[vⱼ·vⱼᵀ]
//	rhs = Σⱼ wⱼ·xᵢⱼ·E[vⱼ]
//	covarianceᵢ = (wᵢ/noise·gram + diag(prior)⁻¹)⁻¹
//	meanᵢ = covarianceᵢ·(wᵢ/noise·rhs + diag(prior)⁻¹·centre)
//	E[uᵢ·uᵢᵀ] = meanᵢ·meanᵢᵀ + covarianceᵢ
//
// Then it calls [factorPosterior.updatePrior].
//
// It returns each line's expected residual sum of squares, or nil if it broke down:
//
//	rssᵢ = Σⱼ wⱼ·E[(xᵢⱼ − uᵢ·vⱼ)²] = Σⱼ wⱼ·xᵢⱼ² − 2·meanᵢ·rhs + trace(E[uᵢ·uᵢᵀ]·gram)
func (f *factorPosterior) update(other *factorPosterior, noise float64) (rss []float64) {
	r := f.rank
	fullGram, gram := make([]float64, packedSize(r)), make([]float64, packedSize(r))
	rhs, covariance := make([]float64, r), make([]float64, r*r)
	for j, weight := range other.weight {
		floats.AddScaled(fullGram, weight, other.secondMoment(j))
	}
	rss = make([]float64, len(f.lines))
	variances := make([]float64, r)

	for i, l := range f.lines {
		other.sumMoments(gram, l, fullGram)
		clear(rhs)
		for k, j := range l.known {
			x, weight := l.values[k], other.weight[j]
			floats.AddScaled(rhs, weight*x, other.vector(j))
			rss[i] += weight * x * x
		}
		if !f.solve(i, gram, rhs, f.weight[i]/noise, covariance) {
			return nil
		}
		mean, moment, at := f.vector(i), f.secondMoment(i), 0
		for p, x := range mean {
			variances[p] += covariance[p*r+p]
			rss[i] -= 2*x*rhs[p] + (x*x+covariance[p*r+p])*gram[at]
			for q := p; q < r; q++ {
				moment[at] = x*mean[q] + covariance[p*r+q]
				at++
			}
		}
		rss[i] += 2 * floats.Dot(moment, gram)
	}
	f.updatePrior(variances)
	return rss
}

// updatePrior fits each layer p's prior to the n lines, given variancesₚ = Σᵢ covarianceᵢₚₚ:
//
//	averageₚ = Σᵢ meanᵢₚ / n
//	centreₚ = averageₚ·max(0, 1 − 3·priorₚ / (n·averageₚ²))
//	priorₚ = Σᵢ (meanᵢₚ − centreₚ)² / (n − variancesₚ / priorₚ)
//
// So the centre stays at 0 while the average is within √3 standard errors of it. The last
// is MacKay's update, which lets go of a needless layer far sooner than the plain one.
func (f *factorPosterior) updatePrior(variances []float64) {
	n, layer := float64(len(f.lines)), make([]float64, len(f.lines))
	for p, prior := range f.prior {
		for i := range layer {
			layer[i] = f.vector(i)[p]
		}
		average := floats.Sum(layer) / n
		f.centre[p] = average * max(0, 1-3*prior/(n*average*average))
		floats.AddConst(-f.centre[p], layer)
		f.prior[p] = max(floats.Dot(layer, layer)/max(n-variances[p]/prior, 1e-6), 1e-14)
	}
}

// layerSize is the prior's mean square for layer p.
func (f *factorPosterior) layerSize(p int) float64 { return f.centre[p]*f.centre[p] + f.prior[p] }

// varianceAlong returns gᵀ·covarianceᵢ·g, the variance of uᵢ·g.
func (f *factorPosterior) varianceAlong(i int, g []float64) (variance float64) {
	mean, moment, at := f.vector(i), f.secondMoment(i), 0
	for p := range g {
		variance -= (moment[at] - mean[p]*mean[p]) * g[p] * g[p] // the diagonal is counted twice below
		for q := p; q < len(g); q++ {
			variance += 2 * (moment[at] - mean[p]*mean[q]) * g[p] * g[q]
			at++
		}
	}
	return variance
}

// sumMoments sets gram to Σⱼ wⱼ·E[vⱼ·vⱼᵀ] over the known entries of l, given that sum
// over every j. Most of a fit's time goes here, so it takes the way with fewer terms.
func (f *factorPosterior) sumMoments(gram []float64, l line, fullGram []float64) {
	terms, sign := l.known, 1.0
	clear(gram)
	if l.mostlyKnown {
		terms, sign = l.holes, -1
		copy(gram, fullGram)
	}
	for _, j := range terms {
		floats.AddScaled(gram, sign*f.weight[j], f.secondMoment(j))
	}
}

// solve sets line i's mean, and covariance, from its normal equations.
func (f *factorPosterior) solve(i int, gram, rhs []float64, precision float64, covariance []float64) bool {
	r, mean := f.rank, f.vector(i)
	for p, at := 0, 0; p < r; p++ {
		floats.ScaleTo(covariance[p*r+p:(p+1)*r], precision, gram[at:at+r-p])
		covariance[p*r+p] += 1 / f.prior[p]
		at += r - p
	}
	var buffer [maxLayers + 2]float64
	scaledRHS := floats.DivTo(buffer[:r], f.centre, f.prior)
	floats.AddScaled(scaledRHS, precision, rhs)
	if fixed := f.fixed; fixed >= 0 { // the fixed layer moves to the right-hand side
		for p := range r {
			at := min(p, fixed)*r + max(p, fixed)
			scaledRHS[p] -= covariance[at]
			covariance[at] = 0
		}
		covariance[fixed*r+fixed] = 1
	}
	if !lowrank.Invert(covariance, r) {
		return false
	}
	for p := range mean {
		mean[p] = floats.Dot(covariance[p*r:][:r], scaledRHS)
	}
	if fixed := f.fixed; fixed >= 0 {
		mean[fixed], covariance[fixed*r+fixed] = 1, 0
	}
	return true
}

// reweight gives each line a noise of its own, noise/wⱼ, shrunk towards the common one:
//
//	wⱼ = (knownⱼ + priorEntries) / (rssⱼ/noise + priorEntries)
func (f *factorPosterior) reweight(rss []float64, noise float64) {
	for j, l := range f.lines {
		f.weight[j] = (float64(len(l.known)) + priorEntries) / (max(rss[j], 0)/noise + priorEntries)
	}
}

func (f *factorPosterior) keepLayers(layers []int) {
	var mean, moments, centre, prior []float64
	for i := range f.weight {
		for k, p := range layers {
			mean = append(mean, f.vector(i)[p])
			for _, q := range layers[k:] {
				moments = append(moments, f.secondMoment(i)[packedSize(f.rank)-packedSize(f.rank-p)+q-p])
			}
		}
	}
	for _, p := range layers {
		centre, prior = append(centre, f.centre[p]), append(prior, f.prior[p])
	}
	f.rank, f.mean, f.moments, f.centre, f.prior = len(layers), mean, moments, centre, prior
}
