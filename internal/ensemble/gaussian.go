package ensemble

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// gaussian takes the rows for samples of one normal distribution, xᵢ ~ N(mean, P⁻¹),
// and finds its mean and precision P by expectation-maximisation. The columns must
// be standardised. The holes start at 0, with variance ½, and a round is
//
//	mean = Σᵢ filledᵢ / rows
//	scatter = Σᵢ (filledᵢ − mean)·(filledᵢ − mean)ᵀ + holeCovariance
//	P = shrinkAndInvert(scatter)
//
// after which [condition] refills each row and adds up a new holeCovariance.
func gaussian(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	const rounds = 10
	rows, n := float64(m.Rows()), m.Cols()
	filled, mean := m.Filled(0), make([]float64, n)
	holeCovariance := make([]float64, n*n) // summed over the rows
	for _, c := range m.Holes() {
		holeCovariance[c.Col*n+c.Col] += 0.5
	}
	centred, scratch := make([]float64, n), make([]float64, n*(n+2))
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		clear(mean)
		for i := range m.Rows() {
			floats.AddScaled(mean, 1/rows, filled.Row(i))
		}
		precision := holeCovariance
		for i := range m.Rows() {
			lowrank.AddOuter(precision, floats.SubTo(centred, filled.Row(i), mean))
		}
		if !shrinkAndInvert(precision, n, 0.1, rows) {
			break
		}
		holeCovariance = make([]float64, n*n)
		for i := range m.Rows() {
			condition(m.Row(i), filled.Row(i), mean, precision, holeCovariance, scratch)
		}
	}
	return filled
}

// shrinkAndInvert turns the scatter matrix of some samples into a precision matrix,
// as if there had also been a few in which the columns were unrelated:
//
//	P = ((scatter + priorSamples·I) / (samples + priorSamples))⁻¹
func shrinkAndInvert(scatter []float64, n int, priorSamples, samples float64) bool {
	floats.Scale(1/(samples+priorSamples), scatter)
	for p := range n {
		scatter[p*n+p] += priorSamples / (samples + priorSamples)
	}
	return lowrank.Invert(scatter, n)
}

// condition sets a row's holes h to their expected values, given its known entries k,
// and adds their covariance to holeCovariance. With P the precision,
//
//	covariance = P[h,h]⁻¹
//	rhs = P[h,k]·(row[k] − mean[k])
//	filled[h] = mean[h] − covariance·rhs
func condition(row, filled, mean, precision, holeCovariance, scratch []float64) {
	n := len(row)
	holes, centred := make([]int, 0, 64), scratch[:n]
	clear(centred)
	for j, x := range row {
		if math.IsNaN(x) {
			holes = append(holes, j)
		} else {
			centred[j] = x - mean[j]
		}
	}
	h := len(holes)
	if h == 0 {
		return
	}
	covariance, rhs := scratch[2*n:][:h*h], scratch[n:][:h]
	for p, j := range holes {
		rhs[p] = floats.Dot(precision[j*n:][:n], centred)
		for q, k := range holes {
			covariance[p*h+q] = precision[j*n+k]
		}
	}
	if !lowrank.Invert(covariance, h) {
		return
	}
	for p, j := range holes {
		filled[j] = mean[j] - floats.Dot(covariance[p*h:][:h], rhs)
		for q, k := range holes {
			holeCovariance[j*n+k] += covariance[p*h+q]
		}
	}
}
