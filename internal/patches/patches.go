// Package patches completes a picture from the likeness of its patches. A photograph does not have
// low rank, but a matrix whose rows are similar patches of it nearly does.
//
// A round starts from a completed picture x. For each patch on a grid, it
//
//  1. finds the patch's [Group], the patches of x that are most like it nearby;
//  2. fits a normal distribution to them, whose covariance has most of its weight in a few layers;
//  3. estimates the group's first few patches, as their means given their known entries.
//
// Each hole then takes y, the mean of the estimates that cover it, where a patch with n known entries
// has the weight n + 1. Successive rounds move the same way, so the next starts a little further on:
//
//	x = y + momentum·(y − the previous y)
package patches

import (
	"context"
	"iter"
	"math"
	"slices"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// Side is the side of a patch.
const Side = 8

// area is the number of entries in a patch.
const area = Side * Side

// RoundCount is how many rounds make a whole fit.
const RoundCount = 8

const (
	momentum = 0.65
	// The noise of round r is firstNoise·noiseDecayʳ, as a share of the picture's variance. Much
	// noise lets go of the first guess, and little brings out the detail.
	firstNoise, noiseDecay = 0.02, 0.7
	// Rows of the grid are worked on this many at a time, which bounds the memory for their estimates.
	rowsAtOnce = 16
)

// Rounds improves on start, a completion of observed, whose sides must be at least [Side]. It runs the
// rounds from first up to but not including end, which is at most [RoundCount], and yields a new
// completion after each. It stops early if ctx is done.
//
// The result does not depend on the number of processors.
func Rounds(ctx context.Context, observed, start matrix.Matrix, first, end int) iter.Seq[matrix.Matrix] {
	return func(yield func(matrix.Matrix) bool) {
		unit := scaleOf(observed)
		m := newModel(observed, unit.standardise(start.Overlaid(observed)))
		for round := first; round < end; round++ {
			m.improve(ctx, round)
			if ctx.Err() != nil || !yield(unit.restore(m.y, m.rows, m.cols).Overlaid(observed)) {
				return
			}
		}
	}
}

// model is a fit in progress. Its slices have a standardised value for each entry, in reading order.
type model struct {
	*strips // of x
	hidden  []bool
	x, y    []float32
	// The estimates that cover an entry in this round have the weighted mean sums/weights.
	sums, weights []float32
	workers       []worker
}

func newModel(observed matrix.Matrix, start []float32) *model {
	hidden := make([]bool, len(start))
	for k, x := range observed.Entries() {
		hidden[k] = math.IsNaN(x)
	}
	return &model{
		strips:  newStrips(observed.Rows(), observed.Cols()),
		hidden:  hidden,
		x:       start,
		y:       slices.Clone(start),
		sums:    make([]float32, len(start)),
		weights: make([]float32, len(start)),
		workers: make([]worker, rowsAtOnce),
	}
}

// improve runs one round.
func (m *model) improve(ctx context.Context, round int) {
	m.load(m.x)
	clear(m.sums)
	clear(m.weights)
	noise := float32(firstNoise * math.Pow(noiseDecay, float64(round)))
	for rows := range slices.Chunk(m.grid(round), rowsAtOnce) {
		parallel.For(len(rows), func(k int) { m.workers[k].estimateGroups(ctx, m, rows[k], noise) })
		// Sums depend on their order, so they are not left to the workers.
		for k := range rows {
			for e := range m.workers[k].estimates {
				m.add(&m.workers[k].estimates[e])
			}
		}
	}
	for k, previous := range m.y {
		if m.hidden[k] && m.weights[k] > 0 {
			m.y[k] = m.sums[k] / m.weights[k]
		}
		m.x[k] = m.y[k] + momentum*(m.y[k]-previous)
	}
}

func (m *model) add(e *estimate) {
	for i := range Side {
		first := (e.corner.Row+i)*m.cols + e.corner.Col
		sums, weights := m.sums[first:][:Side], m.weights[first:][:Side]
		for j, x := range e.entries[i*Side:][:Side] {
			sums[j] += e.weight * x
			weights[j] += e.weight
		}
	}
}

// appendKnown appends the places in a patch, from 0 to area − 1, of its known entries.
func (m *model) appendKnown(places []int, corner matrix.Cell) []int {
	for i := range Side {
		for j, hidden := range m.hidden[(corner.Row+i)*m.cols+corner.Col:][:Side] {
			if !hidden {
				places = append(places, i*Side+j)
			}
		}
	}
	return places
}
