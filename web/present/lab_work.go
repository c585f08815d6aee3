package present

import (
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
)

// labWork is the results that a state of the lab needs.
type labWork struct {
	trial jobs.Trial
	// byShare has a point for each strategy and share, if the curve is on show.
	byShare [][]jobs.Point
	// byRank has a point for each rank from 1, if the rank is on show.
	byRank []jobs.Point
}

func askForLab(batch *jobs.Batch, state address.Lab) labWork {
	edited := state.Edits.Apply(state.Case())
	work := labWork{trial: batch.AddTrial(edited, state.Strategies(), state.Strategy)}
	switch {
	case state.Answer == address.Covered: // either chart would give the truth away
	case state.Panel == address.Rank && !edited.Observed.Blank():
		work.byRank = askByRank(batch.Series(state.Specimen, state.Edits), state)
	case state.Panel == address.Curve && state.Specimen.Mask.FollowsDraw():
		work.byShare = askByShare(batch.Series(state.Specimen, state.Edits), state)
	}
	return work
}

func askByRank(series jobs.Series, state address.Lab) []jobs.Point {
	strategy, _ := state.Strategies().Find(state.Strategy)
	points := make([]jobs.Point, state.HighestRank())
	for k := range points {
		strategy.Rank = k + 1
		points[k] = series.AddPoint(strategy, state.Draw)
	}
	return points
}

func askByShare(series jobs.Series, state address.Lab) (lines [][]jobs.Point) {
	for _, strategy := range state.Strategies() {
		var points []jobs.Point
		for _, share := range lab.Shares() {
			points = append(points, series.AddPoint(strategy, lab.Draw{Share: share, Number: state.Draw.Number}))
		}
		lines = append(lines, points)
	}
	return lines
}
