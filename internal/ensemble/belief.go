package ensemble

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// belief is what is known of the factor of the rows, or of the columns.
type belief struct {
	data matrix.Matrix // with this side's lines as rows
	rank int
	// For each line: the mean of its vector, the upper triangle of its second
	// moment, and the weight of its entries.
	mean, moment, weight []float64
	prior                []float64 // each layer's variance
	fixed                int       // the layer that is all ones, or −1
}

func triangle(n int) int { return n * (n + 1) / 2 }

func newBelief(data, start matrix.Matrix, fixed int) *belief {
	b := &belief{data: data, rank: start.Cols(), mean: start.Entries(), fixed: fixed}
	b.weight, b.prior = slices.Repeat([]float64{1}, data.Rows()), make([]float64, b.rank)
	b.moment = make([]float64, 0, data.Rows()*triangle(b.rank))
	for i := range data.Rows() {
		for p, x := range start.Row(i) {
			for _, y := range start.Row(i)[p:] {
				b.moment = append(b.moment, x*y)
			}
			b.prior[p] += (x*x + 1e-3) / float64(data.Rows())
		}
	}
	return b
}

func (b *belief) vector(i int) []float64 { return b.mean[i*b.rank:][:b.rank] }

func (b *belief) second(i int) []float64 { return b.moment[i*triangle(b.rank):][:triangle(b.rank)] }

// update refits every line to the other side, then the layers' variances. It
// returns each line's expected sum of squared residuals, or nil if it broke down.
func (b *belief) update(other *belief, noise float64) (misfit []float64) {
	r := b.rank
	all, gram, pull, covariance := make([]float64, triangle(r)), make([]float64, triangle(r)), make([]float64, r), make([]float64, r*r)
	for j, weight := range other.weight {
		floats.AddScaled(all, weight, other.second(j))
	}
	misfit = make([]float64, b.data.Rows())
	squares, doubt := make([]float64, r), make([]float64, r)

	for i := range misfit {
		copy(gram, all) // holes are the fewer, so take theirs away
		clear(pull)
		for j, x := range b.data.Row(i) {
			if weight := other.weight[j]; math.IsNaN(x) {
				floats.AddScaled(gram, -weight, other.second(j))
			} else {
				floats.AddScaled(pull, weight*x, other.vector(j))
				misfit[i] += weight * x * x
			}
		}
		if !b.solve(i, gram, pull, b.weight[i]/noise, covariance) {
			return nil
		}
		mean, second, at := b.vector(i), b.second(i), 0
		for p, x := range mean {
			squares[p] += x * x
			doubt[p] += covariance[p*r+p]
			misfit[i] -= 2*x*pull[p] + (x*x+covariance[p*r+p])*gram[at]
			for q := p; q < r; q++ {
				second[at] = x*mean[q] + covariance[p*r+q]
				at++
			}
		}
		misfit[i] += 2 * floats.Dot(second, gram)
	}
	for p := range b.prior {
		// MacKay's update, which lets go of a needless layer far sooner than the plain one.
		b.prior[p] = max(squares[p]/max(float64(len(misfit))-doubt[p]/b.prior[p], 1e-6), 1e-14)
	}
	return misfit
}

// solve sets line i's mean, and covariance, from its normal equations.
func (b *belief) solve(i int, gram, pull []float64, precision float64, covariance []float64) bool {
	r, mean := b.rank, b.vector(i)
	for p, at := 0, 0; p < r; p++ {
		floats.ScaleTo(covariance[p*r+p:(p+1)*r], precision, gram[at:at+r-p])
		covariance[p*r+p] += 1 / b.prior[p]
		at += r - p
	}
	var buffer [mostLayers + 2]float64
	right := floats.ScaleTo(buffer[:r], precision, pull)
	if f := b.fixed; f >= 0 { // the fixed layer moves to the right-hand side
		for p := range r {
			at := min(p, f)*r + max(p, f)
			right[p] -= covariance[at]
			covariance[at] = 0
		}
		covariance[f*r+f] = 1
	}
	if !lowrank.Invert(covariance, r) {
		return false
	}
	for p := range mean {
		mean[p] = floats.Dot(covariance[p*r:][:r], right)
	}
	if f := b.fixed; f >= 0 {
		mean[f], covariance[f*r+f] = 1, 0
	}
	return true
}

// reweigh gives each line a noise of its own, drawn towards the common one.
func (b *belief) reweigh(misfit []float64, noise float64) {
	for j := range b.weight {
		_, _, known := matrix.Moments(b.data.Row(j))
		b.weight[j] = (float64(known) + ordinaryEntries) / (max(misfit[j], 0)/noise + ordinaryEntries)
	}
}

func (b *belief) keep(layers []int) {
	var mean, moment, prior []float64
	for i := range b.weight {
		for k, p := range layers {
			mean = append(mean, b.vector(i)[p])
			for _, q := range layers[k:] {
				moment = append(moment, b.second(i)[triangle(b.rank)-triangle(b.rank-p)+q-p])
			}
		}
	}
	for _, p := range layers {
		prior = append(prior, b.prior[p])
	}
	b.rank, b.mean, b.moment, b.prior = len(layers), mean, moment, prior
}
