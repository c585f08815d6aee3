package ensemble

import (
	"math"
	"slices"

	"matrizoculta/internal/matrix"
)

const (
	// An extreme that is reached this many times is a bound. Twice is not enough: the
	// corner of a symmetric table has two equal neighbours.
	minTies = 3
	// A matrix with at most this many levels is on a short scale, such as 1 to 5.
	maxScaleLevels = 7
	// One with at most this many, such as marks from 0 to 10 in halves, has one unit for all its columns.
	maxSharedLevels = 21
	// A column needs this many known entries to show bounds of its own.
	minColumnEntries = 10
	// Columns have units of their own if one's deviation is this many times another's.
	unitRatio = 4
)

// interval is where estimates may lie. An end with no bound is infinite.
type interval struct{ low, high float64 }

func unbounded() interval { return interval{math.Inf(-1), math.Inf(1)} }

func (v interval) clamp(x float64) float64 { return min(max(x, v.low), v.high) }

func (v interval) intersect(w interval) interval {
	return interval{max(v.low, w.low), min(v.high, w.high)}
}

// boundsOf returns, for each column, the bounds that the known entries show. None
// cuts off a known entry. The matrix is bounded
//
//   - at an extreme that is reached minTies times, as the 0 of counts or the 255 of pixels is;
//   - at both extremes if it is on a short scale, however few entries reach them;
//   - at 0 if it has one sign and comes near it (see [signBound]);
//   - at the [customaryLimits] that its entries crowd against.
//
// If columns have units of their own, each is also bounded at its customary limits, and
// at an extreme that a tenth of its entries reach.
//
// Where the models are exact they outweigh such hints, since a table of sums or products
// has ties by chance and goes on past them. Only an extreme that a tenth of the matrix
// reaches is a bound then.
func boundsOf(observed matrix.Matrix, exact bool) []interval {
	values := knownValues(observed.Entries())
	if exact {
		return slices.Repeat([]interval{repeatedExtremes(values, aTenthOf(values))}, observed.Cols())
	}
	l := levelsOf(observed)
	if l != nil && len(l) <= maxScaleLevels {
		return slices.Repeat([]interval{{l[0], l[len(l)-1]}}, observed.Cols())
	}
	whole := repeatedExtremes(values, minTies).intersect(signBound(values)).intersect(customaryLimits(values))
	bounds := slices.Repeat([]interval{whole}, observed.Cols())
	if l != nil && len(l) <= maxSharedLevels {
		return bounds
	}
	for j, column := range columnsInOwnUnits(observed) {
		bounds[j] = whole.intersect(repeatedExtremes(column, aTenthOf(column))).intersect(customaryLimits(column))
	}
	return bounds
}

func aTenthOf(values []float64) int { return max(len(values)/10, minTies) }

// repeatedExtremes has for its ends the least and the greatest value, if they occur that many times.
func repeatedExtremes(values []float64, times int) interval {
	v := unbounded()
	if low := slices.Min(values); countNear(values, low, 0) >= times {
		v.low = low
	}
	if high := slices.Max(values); countNear(values, high, 0) >= times {
		v.high = high
	}
	return v
}

// signBound ends at 0 if the values are all on one side of it, and one is within a deviation of it.
func signBound(values []float64) interval {
	v := unbounded()
	_, deviation, _ := matrix.Moments(values)
	if low := slices.Min(values); 0 <= low && low <= deviation {
		v.low = 0
	}
	if high := slices.Max(values); -deviation <= high && high <= 0 {
		v.high = 0
	}
	return v
}

// customaryLimits bounds values that are never negative at 0, and at 1, 10, 100 or 255, as
// shares, marks, percentages and pixels are. A limit counts if none passes it and five are within
// half a deviation: if the values went on smoothly, about as many would lie just beyond.
func customaryLimits(values []float64) interval {
	v := unbounded()
	if slices.Min(values) < 0 {
		return v
	}
	_, deviation, _ := matrix.Moments(values)
	crowded := func(limit float64) bool { return countNear(values, limit, deviation/2) >= 5 }
	if crowded(0) {
		v.low = 0
	}
	for _, limit := range []float64{1, 10, 100, 255} {
		if slices.Max(values) <= limit && crowded(limit) {
			v.high = min(v.high, limit)
		}
	}
	return v
}

// columnsInOwnUnits returns the known values of each column that has enough, and not
// all equal. It returns none if their deviations are alike.
func columnsInOwnUnits(observed matrix.Matrix) map[int][]float64 {
	columns, transposed := map[int][]float64{}, observed.Transposed()
	narrowest, widest := math.Inf(1), 0.0
	for j := range observed.Cols() {
		if _, deviation, known := matrix.Moments(transposed.Row(j)); known >= minColumnEntries && deviation > 0 {
			columns[j] = knownValues(transposed.Row(j))
			narrowest, widest = min(narrowest, deviation), max(widest, deviation)
		}
	}
	if widest < unitRatio*narrowest {
		return nil
	}
	return columns
}

// mostlyExact reports whether over half the residuals, at those cells, are under 1% of their column's deviation.
func mostlyExact(observed matrix.Matrix, cells []matrix.Cell, residuals []float64) bool {
	_, unit := columnScales(observed)
	exact := 0
	for k, c := range cells {
		if math.Abs(residuals[k]) < 0.01*unit[c.Col] {
			exact++
		}
	}
	return 2*exact > len(cells)
}

func knownValues(entries []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(entries), math.IsNaN)
}

func countNear(values []float64, target, distance float64) (count int) {
	for _, x := range values {
		if math.Abs(x-target) <= distance {
			count++
		}
	}
	return count
}
