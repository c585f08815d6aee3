// Package patches completes a picture from the likeness of its patches.
package patches

import (
	"context"
	"iter"
	"math"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// Side is the side of a patch.
const Side = 8

// area is the number of entries in a patch.
const area = Side * Side

var (
	// RoundCount is how many rounds make a whole fit.
	RoundCount = 6

	step                                   = 6
	estimated                              = 8
	firstNoise, noiseDecay                 = 0.02, 0.6
	relax, momentum                float32 = 1.6, 0.4
	varPower, knownPower, varFloor         = 0.0, 0.0, 0.001
)

// Rounds improves on start, a completion of observed, and yields a new completion after each of the
// rounds from first up to but not including end. It stops early if ctx is done.
func Rounds(ctx context.Context, observed, start matrix.Matrix, first, end int) iter.Seq[matrix.Matrix] {
	return func(yield func(matrix.Matrix) bool) {
		unit := scaleOf(observed)
		m := newModel(observed)
		x := unit.standardise(observed)
		for k, guess := range unit.standardise(start) {
			if m.hidden[k] {
				x[k] = guess
			}
		}
		estimate := append([]float32(nil), x...)
		for round := first; round < end; round++ {
			m.strips.load(x)
			m.round(ctx, round)
			if ctx.Err() != nil {
				return
			}
			for k, weight := range m.weights {
				if m.hidden[k] && weight > 0 {
					next := m.sums[k] / weight
					x[k] += relax*(next-x[k]) + momentum*(next-estimate[k])
					estimate[k] = next
				}
			}
			if !yield(unit.fill(observed, estimate)) {
				return
			}
		}
	}
}

type model struct {
	*strips
	hidden        []bool
	sums, weights []float32
}

func newModel(observed matrix.Matrix) *model {
	size := len(observed.Entries())
	m := &model{newStrips(observed.Rows(), observed.Cols()), make([]bool, size), make([]float32, size), make([]float32, size)}
	for k, x := range observed.Entries() {
		m.hidden[k] = math.IsNaN(x)
	}
	return m
}

func grid(length, offset int) []int {
	starts := []int{0}
	for k := 1 + offset%step; k < length-Side; k += step {
		starts = append(starts, k)
	}
	return append(starts, length-Side)
}

func (m *model) round(ctx context.Context, round int) {
	clear(m.sums)
	clear(m.weights)
	noise := float32(firstNoise * math.Pow(noiseDecay, float64(round)))
	frac := func(a float64) int { _, f := math.Modf(0.99 + a*float64(round)); return int(f * float64(step)) }
	tops, lefts := grid(m.rows, frac(0.7549)), grid(m.cols, frac(0.5698))
	phases := (2*radius+Side)/step + 3
	for phase := range phases {
		parallel.For((len(tops)-phase+phases-1)/phases, func(job int) {
			var f finder
			n := new(normal)
			expected := make([]float32, area)
			var known []int
			for _, left := range lefts {
				corner := matrix.Cell{Row: tops[phase+job*phases], Col: left}
				known = m.knownIn(corner, known)
				if len(known) == area || ctx.Err() != nil {
					continue
				}
				group := f.find(m.strips, corner)
				n.fit(m.strips, group, noise)
				for _, c := range group[:min(estimated, len(group))] {
					known = m.knownIn(c, known)
					if len(known) < area {
						n.condition(expected, m.patch(c), known)
						m.add(c, expected, float32(math.Pow(float64(n.variance)+varFloor, -varPower)*math.Pow(float64(len(known)+1), knownPower)))
					}
				}
			}
		})
	}
}

func (m *model) knownIn(corner matrix.Cell, known []int) []int {
	known = known[:0]
	for i := range Side {
		for j, hidden := range m.hidden[(corner.Row+i)*m.cols+corner.Col:][:Side] {
			if !hidden {
				known = append(known, i*Side+j)
			}
		}
	}
	return known
}

func (m *model) add(corner matrix.Cell, patch []float32, weight float32) {
	for i := range Side {
		first := (corner.Row+i)*m.cols + corner.Col
		sums, weights := m.sums[first:][:Side], m.weights[first:][:Side]
		for j, x := range patch[i*Side:][:Side] {
			sums[j] += weight * x
			weights[j] += weight
		}
	}
}
