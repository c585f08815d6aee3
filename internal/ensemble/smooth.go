package ensemble

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

// The models here are Gaussian Markov random fields, with a density in proportion
// to exp(−x·Qx/2) for a linear operator Q. The likeliest completion is the one
// with the least roughness, x·Qx.

// operator sets out to a linear function of x.
type operator func(out, x matrix.Matrix)

const (
	tension       = 0.3 // the penalty on a slope, relative to that on a bend
	meanReversion = 0.1 // the penalty on distance from the mean, relative to that on a step
)

// thinPlate is a thin-plate spline in tension, for an image or a map. With L the
// Laplacian of the grid, Q = L² + tension·L, so the roughness is
//
//	‖Lx‖² + tension·Σ (the difference between two adjacent entries)²
func thinPlate(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	return thinPlateFrom(ctx, m, m.Filled(0))
}

// thinPlateFrom moves the holes of start, a completion of m, towards the [thinPlate] surface.
func thinPlateFrom(ctx context.Context, m, start matrix.Matrix) matrix.Matrix {
	lx := m.Clone()
	laplacian := func(out, x matrix.Matrix) {
		clear(out.Entries())
		addLaplacianDown(out, x)
		addLaplacianAcross(out, x)
	}
	return minimiseRoughness(ctx, m, start, func(out, x matrix.Matrix) {
		laplacian(lx, x)
		laplacian(out, lx)
		floats.AddScaled(out.Entries(), tension, lx.Entries())
	})
}

// randomWalk takes each row for the one above plus a random step, as in a time series,
// and learns how the columns step together. The columns must be standardised. With
// P the precision of a step, the roughness is
//
//	Σᵢ (xᵢ − xᵢ₋₁)ᵀ·P·(xᵢ − xᵢ₋₁) + meanReversion·Σᵢ xᵢᵀ·P·xᵢ
//
// That is Q(X) = A·X·P, where A is the Laplacian down the rows plus meanReversion·I.
// A first pass fills X with P = I. The second has P = shrinkAndInvert(Xᵀ·A·X), with
// that scatter matrix scaled so that the steps' variances average 1.
func randomWalk(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	n := m.Cols()
	ax := m.Clone()
	applyA := func(out, x matrix.Matrix) {
		floats.ScaleTo(out.Entries(), meanReversion, x.Entries())
		addLaplacianDown(out, x)
	}
	filled := minimiseRoughness(ctx, m, m.Filled(0), applyA)

	applyA(ax, filled)
	precision := mat.NewDense(n, n, nil)
	precision.Mul(lowrank.Dense(filled).T(), lowrank.Dense(ax))
	scatter := precision.RawMatrix().Data
	floats.Scale(float64(m.Rows()*n)/(mat.Trace(precision)+1e-12), scatter)
	if !shrinkAndInvert(scatter, n, 0.3*float64(n), float64(m.Rows())) {
		return filled
	}
	return minimiseRoughness(ctx, m, filled, func(out, x matrix.Matrix) {
		applyA(ax, x)
		lowrank.Dense(out).Mul(lowrank.Dense(ax), precision)
	})
}

// addLaplacianDown adds (xᵢⱼ − xᵢ₋₁,ⱼ) + (xᵢⱼ − xᵢ₊₁,ⱼ) to each outᵢⱼ, leaving out a
// term that falls off the edge.
func addLaplacianDown(out, x matrix.Matrix) {
	to, from, n := out.Entries(), x.Entries(), x.Cols()
	for k := n; k < len(from); k++ {
		step := from[k] - from[k-n]
		to[k] += step
		to[k-n] -= step
	}
}

// addLaplacianAcross is addLaplacianDown for the entries to the left and right.
func addLaplacianAcross(out, x matrix.Matrix) {
	for i := range x.Rows() {
		to, from := out.Row(i), x.Row(i)
		for j := 1; j < len(from); j++ {
			step := from[j] - from[j-1]
			to[j] += step
			to[j-1] -= step
		}
	}
}

// minimiseRoughness moves the holes of x, which it returns, to where x·Qx is least.
// It solves Qx = 0 on the holes by conjugate gradients, from g = d = Qx there:
//
//	length = g·g / d·Qd
//	x′ = x − length·d
//	g′ = g − length·Qd
//	d′ = g′ + (g′·g′ / g·g)·d
//
// It stops when g·g has fallen by a factor of 10⁵, or after 60 steps.
func minimiseRoughness(ctx context.Context, observed, x matrix.Matrix, q operator) matrix.Matrix {
	onHoles := func(out, x matrix.Matrix) {
		q(out, x)
		for k, entry := range observed.Entries() {
			if !math.IsNaN(entry) {
				out.Entries()[k] = 0
			}
		}
	}
	gradient, qd := x.Clone(), x.Clone()
	onHoles(gradient, x)
	direction := gradient.Clone()
	g, d := gradient.Entries(), direction.Entries()
	gg := floats.Dot(g, g)
	for step, tolerance := 0, 1e-5*gg; step < 60 && gg > tolerance && ctx.Err() == nil; step++ {
		onHoles(qd, direction)
		length := gg / floats.Dot(d, qd.Entries())
		floats.AddScaled(x.Entries(), -length, d)
		floats.AddScaled(g, -length, qd.Entries())
		before := gg
		gg = floats.Dot(g, g)
		floats.AddScaledTo(d, g, gg/before, d)
	}
	return x
}
