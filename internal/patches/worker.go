package patches

import (
	"context"

	"matrizoculta/internal/matrix"
)

// Only this many patches of a group, the most alike, are estimated. The rest just inform its distribution.
const estimatedCount = 16

// estimate is what one group makes of one of its patches.
type estimate struct {
	corner  matrix.Cell
	weight  float32
	entries [area]float32
}

// worker estimates groups on one processor, and keeps its memory from call to call.
type worker struct {
	normal    *normal // apart, so that its rows start on cache lines
	finder    finder
	estimates []estimate
}

// estimateGroups replaces the worker's estimates with those from the groups of some patches. It leaves
// out a patch that has no holes.
func (w *worker) estimateGroups(ctx context.Context, m *model, corners []matrix.Cell, noise float32) {
	if w.normal == nil {
		w.normal = new(normal)
	}
	w.estimates = w.estimates[:0]
	places := make([]int, 0, area)
	for _, first := range corners {
		if ctx.Err() != nil || len(m.appendKnown(places, first)) == area {
			continue
		}
		group := w.finder.find(m.strips, first)
		w.normal.fit(m.strips, group, noise)
		for _, corner := range group[:min(estimatedCount, len(group))] {
			if known := m.appendKnown(places, corner); len(known) < area {
				w.estimates = append(w.estimates, estimate{corner: corner, weight: float32(len(known) + 1)})
				w.normal.condition(&w.estimates[len(w.estimates)-1].entries, m.patch(corner), known)
			}
		}
	}
}
