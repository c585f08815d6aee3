package ensemble

import (
	"context"
	"math"
	"slices"

	"matrizoculta/internal/matrix"
)

// plan is what differs between completing a table and completing a picture.
type plan struct {
	members []member
	// quickest gives the first draft.
	quickest member
	// Folds are held back until they have this many entries.
	minHeldBack int
	try         func(ctx context.Context, v validation, members []member) []outcome
	// snapLoss judges whether to round to the matrix's levels.
	snapLoss func(residual float64) float64
}

// planFor decides only what is worth trying. The weights still come from the trial, so a picture of
// low rank gets a low-rank model. A picture's plan hands the estimates of its slow member to onRound.
func planFor(observed matrix.Matrix, onRound func(matrix.Matrix)) plan {
	all := members()
	if !looksLikePicture(observed) {
		return plan{members: all, quickest: all[0], minHeldBack: minHeldBack, try: tryAll, snapLoss: math.Abs}
	}
	surface := slices.IndexFunc(all, func(m member) bool { return m.id == surfaceID })
	all[surface] = member{id: surfaceID, complete: standardised(multigridPlate), fillsEmptyLines: true}
	return plan{
		members:  append(all, similarPatches(onRound)),
		quickest: all[surface],
		// One fold is plenty, and then the rounds come from one fit at a time.
		minHeldBack: 1,
		try:         tryPromising,
		// Rounding puts many small misses right in a flag's plain parts, and doubles the large ones at its edges.
		snapLoss: func(residual float64) float64 { return residual * residual },
	}
}
