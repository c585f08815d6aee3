package ensemble

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// The models here are Gaussian processes given by their roughness: a linear
// operator Q, for which the likeliest completion is the one with the least x·Qx.

const (
	tension = 0.3 // how much a surface minds a slope, beside a bend
	homing  = 0.1 // how much a walk minds being far from its mean, beside a step
)

// surface bends as little as a thin plate would, as in an image or a map.
func surface(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	slope := m.Clone()
	laplacian := func(out, x matrix.Matrix) {
		clear(out.Entries())
		addDown(out, x)
		addAcross(out, x)
	}
	return smoothest(ctx, m, m.Filled(0), func(out, x matrix.Matrix) {
		laplacian(slope, x)
		laplacian(out, slope)
		floats.AddScaled(out.Entries(), tension, slope.Entries())
	})
}

// walk takes each row for the one above plus a random step, as in a time series,
// and learns how the columns step together. The columns must be standardised.
func walk(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	n := m.Cols()
	steps := m.Clone()
	alone := func(out, x matrix.Matrix) {
		floats.ScaleTo(out.Entries(), homing, x.Entries())
		addDown(out, x)
	}
	filled := smoothest(ctx, m, m.Filled(0), alone)

	alone(steps, filled)
	precision := mat.NewDense(n, n, nil)
	precision.Mul(lowrank.Dense(filled).T(), lowrank.Dense(steps))
	squares := precision.RawMatrix().Data
	floats.Scale(float64(m.Rows()*n)/(mat.Trace(precision)+1e-12), squares)
	if !shrinkAndInvert(squares, n, 0.3*float64(n), float64(m.Rows())) {
		return filled
	}
	return smoothest(ctx, m, filled, func(out, x matrix.Matrix) {
		alone(steps, x)
		lowrank.Dense(out).Mul(lowrank.Dense(steps), precision)
	})
}

// addDown adds to each entry of out how far x stands there above the entries over and under it.
func addDown(out, x matrix.Matrix) {
	to, from, n := out.Entries(), x.Entries(), x.Cols()
	for k := n; k < len(from); k++ {
		step := from[k] - from[k-n]
		to[k] += step
		to[k-n] -= step
	}
}

// addAcross is addDown for the entries to the left and right.
func addAcross(out, x matrix.Matrix) {
	for i := range x.Rows() {
		to, from := out.Row(i), x.Row(i)
		for j := 1; j < len(from); j++ {
			step := from[j] - from[j-1]
			to[j] += step
			to[j-1] -= step
		}
	}
}

// smoothest moves the holes of x, which it returns, to where x·Qx is least, by conjugate gradients.
func smoothest(ctx context.Context, observed, x matrix.Matrix, q func(out, x matrix.Matrix)) matrix.Matrix {
	onHoles := func(out, x matrix.Matrix) {
		q(out, x)
		for k, entry := range observed.Entries() {
			if !math.IsNaN(entry) {
				out.Entries()[k] = 0
			}
		}
	}
	gradient, bent := x.Clone(), x.Clone()
	onHoles(gradient, x)
	direction := gradient.Clone()
	g, d := gradient.Entries(), direction.Entries()
	size := floats.Dot(g, g)
	for step, enough := 0, 1e-5*size; step < 60 && size > enough && ctx.Err() == nil; step++ {
		onHoles(bent, direction)
		length := size / floats.Dot(d, bent.Entries())
		floats.AddScaled(x.Entries(), -length, d)
		floats.AddScaled(g, -length, bent.Entries())
		before := size
		size = floats.Dot(g, g)
		floats.AddScaledTo(d, g, size/before, d)
	}
	return x
}
