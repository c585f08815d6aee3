package patches

import (
	"math"

	"github.com/tphakala/simd/f32"

	"matrizoculta/internal/matrix"
)

const (
	smoothShare       = 0.1
	correlationLength = 4 // in entries
)

// smoothCorrelation is how the entries of a patch go together in pictures at large:
//
//	Rₚₛ = exp(−(the distance from entry p to entry s) / correlationLength)
var smoothCorrelation = func() (r square) {
	for p := range area {
		for s := range area {
			distance := math.Hypot(float64(p/Side-s/Side), float64(p%Side-s%Side))
			r[p][s] = float32(math.Exp(-distance / correlationLength))
		}
	}
	return r
}()

// square is a matrix with a row and a column for each entry of a patch.
type square [area][area]float32

// normal is a normal distribution over patches.
type normal struct {
	covariance square
	deviations square // from the mean, one patch to a column
	mean       [area]float32
	solver     solver
}

// fit sets the distribution to that of a group of n patches qₖ:
//
//	mean = Σₖ qₖ / n
//	S = Σₖ (qₖ − mean)·(qₖ − mean)ᵀ / n
//	covariance = S + smoothShare·variance·R + noise·I
//
// where variance is the mean of S's diagonal. A group has fewer patches than a patch has entries, so S is
// singular. R, the [smoothCorrelation], fills in the rest, and keeps the covariance well conditioned.
func (d *normal) fit(s *strips, group []matrix.Cell, noise float32) {
	n := float32(len(group))
	clear(d.mean[:])
	for _, corner := range group {
		f32.AddScaled(d.mean[:], 1/n, s.patch(corner))
	}
	d.deviations = square{}
	root := float32(math.Sqrt(float64(1 / n)))
	for k, corner := range group {
		for p, x := range s.patch(corner)[:area] {
			d.deviations[p][k] = root * (x - d.mean[p])
		}
	}
	d.covariance.setGram(&d.deviations, len(group))

	var variance float32
	for p := range area {
		variance += d.covariance[p][p] / area
	}
	for p := range area {
		f32.AddScaled(d.covariance[p][:], smoothShare*variance, smoothCorrelation[p][:])
		d.covariance[p][p] += noise
	}
}

// setGram sets g to a·aᵀ, where a has zeros after its first n columns.
func (g *square) setGram(a *square, n int) {
	var rows [area][]float32
	for p := range rows {
		rows[p] = a[p][:roundUp(n, lanes)]
	}
	for p := range area {
		count := roundUp(p+1, batch)
		f32.DotProductBatch(g[p][:count], rows[:count], rows[p])
		for s := range p {
			g[s][p] = g[p][s]
		}
	}
}

// condition sets expected to the mean of a patch, given its entries at the places K that are known:
//
//	expected = mean + covariance[:, K]·covariance[K, K]⁻¹·(patch[K] − mean[K])
func (d *normal) condition(expected *[area]float32, patch []float32, known []int) {
	f32.Sub(expected[:], patch, d.mean[:])
	coefficients := d.solver.solve(&d.covariance, expected, known)
	*expected = d.mean
	for k, p := range known {
		f32.AddScaled(expected[:], coefficients[k], d.covariance[p][:])
	}
}
