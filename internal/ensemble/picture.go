package ensemble

import (
	"context"
	"math"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/patches"
)

const (
	// A smaller matrix has too few patches to learn from.
	minPictureSide, minPictureEntries = 32, 64 * 64
	// In a picture, entries that are side by side differ by at most this share of what any two in a line do.
	maxNeighbourRatio = 0.8
	// The patches take this many of their rounds in the trial, and the rest on all the known entries.
	trialRounds = 3
)

// looksLikePicture reports whether m is large, and its entries resemble their neighbours both across and down.
func looksLikePicture(m matrix.Matrix) bool {
	large := min(m.Rows(), m.Cols()) >= minPictureSide && len(m.Entries()) >= minPictureEntries
	return large && smoothAcross(m) && smoothAcross(m.Transposed())
}

// smoothAcross is von Neumann's test that the order of the columns matters. With σᵢ the deviation
// of row i, and sums over the pairs of known entries that are gap columns apart, it asks whether
//
//	Σ (xᵢ,ⱼ₊gap − xᵢⱼ)² ≤ maxNeighbourRatio·Σ 2σᵢ²
//
// The two sums are about equal if the columns are shuffled. The gap is the least that gives enough pairs.
func smoothAcross(m matrix.Matrix) bool {
	const maxGap, minPairs = 4, 30
	for gap := 1; gap <= maxGap; gap++ {
		var near, anywhere float64
		pairs := 0
		for i := range m.Rows() {
			row := m.Row(i)
			_, deviation, _ := matrix.Moments(row)
			for j, x := range row[gap:] {
				if difference := x - row[j]; !math.IsNaN(difference) {
					near += difference * difference
					anywhere += 2 * deviation * deviation
					pairs++
				}
			}
		}
		if pairs >= minPairs {
			return near <= maxNeighbourRatio*anywhere
		}
	}
	return false
}

// similarPatches is the member that improves on a smooth surface with [patches.Rounds]. It hands each
// round's estimate to onRound.
func similarPatches(onRound func(matrix.Matrix)) member {
	run := func(ctx context.Context, observed, estimate matrix.Matrix, first, end int) matrix.Matrix {
		for estimate = range patches.Rounds(ctx, observed, estimate, first, end) {
			onRound(estimate)
		}
		return estimate
	}
	return member{
		id: "patches",
		complete: func(ctx context.Context, observed matrix.Matrix) matrix.Matrix {
			return run(ctx, observed, standardised(thinPlate)(ctx, observed), 0, trialRounds)
		},
		resume: func(ctx context.Context, observed, trial matrix.Matrix) matrix.Matrix {
			return run(ctx, observed, trial, trialRounds, patches.RoundCount)
		},
	}
}
