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

// sendFirst sends the estimate of a quick member.
func (d drafter) sendFirst(ctx context.Context, quick member) {
	if d.onDraft == nil {
		return
	}
	if estimate := runMember(ctx, quick, d.observed); ctx.Err() == nil {
		d.send(estimate)
	}
}

// send sends a copy of estimate, with the known entries put back and none outside their range.
func (d drafter) send(estimate matrix.Matrix) {
	if d.onDraft == nil {
		return
	}
	low, high := d.observed.Range()
	draft := estimate.Overlaid(d.observed)
	for k, x := range draft.Entries() {
		draft.Entries()[k] = interval{low, high}.clamp(x)
	}
	d.onDraft(draft)
}

func (d drafter) sendResult(ctx context.Context, r Result) {
	if d.onDraft != nil && ctx.Err() == nil {
		d.onDraft(matrix.Generate(d.observed.Rows(), d.observed.Cols(), r.At))
	}
}
