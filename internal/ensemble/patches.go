package ensemble

import (
	"context"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/patches"
)

const (
	// The patches take this many of their rounds in the trial, and the rest on all the known entries.
	trialRounds = patches.RoundCount / 2
	// They take this many at half the size, where only the outlines matter.
	coarseRounds = 6
	// Holes are wide if more than this share of them outlasts halving the picture once more.
	wideShare = 0.15
)

// similarPatches is the member that runs [patches.Rounds], and hands each round's estimate to onRound.
// The rounds of its trial are not lost: the last fit goes on from them.
func similarPatches(onRound func(matrix.Matrix)) member {
	return member{
		id: "patches",
		complete: func(ctx context.Context, observed matrix.Matrix) matrix.Matrix {
			return runRounds(ctx, observed, firstGuess(ctx, observed), 0, trialRounds, onRound)
		},
		resume: func(ctx context.Context, observed, trial matrix.Matrix) matrix.Matrix {
			return runRounds(ctx, observed, trial, trialRounds, patches.RoundCount, onRound)
		},
		fillsEmptyLines: true,
	}
}

// firstGuess is where the patches start: a smooth surface or, if the holes are wide, their own estimate
// at half the size, where a patch reaches twice as far.
func firstGuess(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	half := halved(m)
	if min(half.Rows(), half.Cols()) < minPictureSide || hiddenShare(halved(half)) <= wideShare*hiddenShare(half) {
		return standardised(multigridPlate)(ctx, m)
	}
	coarse := runRounds(ctx, half, firstGuess(ctx, half), 0, coarseRounds, func(matrix.Matrix) {})
	return filledFromHalf(m, coarse)
}

// runRounds returns the last estimate of [patches.Rounds].
func runRounds(
	ctx context.Context, observed, start matrix.Matrix, first, end int, onRound func(matrix.Matrix),
) matrix.Matrix {
	estimate := start
	for estimate = range patches.Rounds(ctx, observed, start, first, end) {
		onRound(estimate)
	}
	return estimate
}
