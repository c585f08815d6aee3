package ensemble

import (
	"context"

	"matrizoculta/internal/matrix"
)

// drafter shows the work so far to a caller. If there is none, it does nothing.
type drafter struct {
	observed matrix.Matrix
	onDraft  func(matrix.Matrix)
}

// sendFirst sends what can be had at once: a smooth surface for a picture, and otherwise the mean.
func (d drafter) sendFirst(ctx context.Context, picture bool) {
	if d.onDraft == nil {
		return
	}
	quick := members()[0]
	if picture {
		quick = member{complete: standardised(thinPlate)}
	}
	d.send(runMember(ctx, quick, d.observed))
}

// send sends a copy of estimate, with the known entries put back and none outside their range.
func (d drafter) send(estimate matrix.Matrix) {
	if d.onDraft == nil {
		return
	}
	low, high := d.observed.Range()
	d.onDraft(matrix.Generate(estimate.Rows(), estimate.Cols(), func(i, j int) float64 {
		if d.observed.Known(i, j) {
			return d.observed.At(i, j)
		}
		return interval{low, high}.clamp(estimate.At(i, j))
	}))
}

func (d drafter) sendResult(r Result) {
	if d.onDraft != nil {
		d.onDraft(matrix.Generate(d.observed.Rows(), d.observed.Cols(), r.At))
	}
}
