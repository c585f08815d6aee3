package matrixfile

import (
	"math"
	"slices"
)

// What a line of cells looks like. A cell that is no number is NaN, and so fails each test.

func (r *Row) value(j int) float64 {
	if j >= len(r.values) {
		return math.NaN()
	}
	return r.values[j]
}

func (r *Row) numbersAt(columns []int) []float64 {
	numbers := make([]float64, len(columns))
	for k, j := range columns {
		numbers[k] = r.value(j)
	}
	return numbers
}

func numbersIn(rows []*Row, j int) []float64 {
	numbers := make([]float64, len(rows))
	for k, r := range rows {
		numbers[k] = r.value(j)
	}
	return numbers
}

func tallyColumn(rows []*Row, j int) (t tally) {
	for _, r := range rows {
		t.add(r.kind(j))
	}
	return t
}

// distinct counts the different texts in a column, of the cells whose kind passes a test.
func distinct(rows []*Row, j int, counts func(kind) bool) int {
	seen := map[string]bool{}
	for _, r := range rows {
		if counts(r.kind(j)) {
			seen[r.Text(j)] = true
		}
	}
	return len(seen)
}

func all(numbers []float64, holds func(float64) bool) bool {
	return len(numbers) > 0 && !slices.ContainsFunc(numbers, func(x float64) bool { return !holds(x) })
}

func isCount(x float64) bool { return x >= 0 && x == math.Trunc(x) }

func isYear(x float64) bool { return isCount(x) && x >= 1800 && x <= 2200 }

func areYears(numbers []float64) bool { return all(numbers, isYear) }

// mostlyYears reports whether most of the numbers in some columns could be years.
func mostlyYears(rows []*Row, columns []int) bool {
	lead := 0
	for _, r := range rows {
		for _, j := range columns {
			if x := r.value(j); isYear(x) {
				lead++
			} else if !math.IsNaN(x) {
				lead--
			}
		}
	}
	return lead > 0
}

func isPlain(k kind) bool { return k == plain }

// mostlyDecimals reports whether most of the numbers in some columns are written with decimals.
func mostlyDecimals(rows []*Row, columns []int) bool {
	lead := 0
	for _, r := range rows {
		for _, j := range columns {
			if k := r.kind(j); k > plain || k == plain && r.values[j] != math.Trunc(r.values[j]) {
				lead++
			} else if k == plain {
				lead--
			}
		}
	}
	return lead > 0
}

// counts reports whether numbers count up by ones from the first that is given.
func counts(numbers []float64, from float64) bool {
	for k, x := range numbers {
		if x != from+float64(k) {
			return false
		}
	}
	return len(numbers) > 0
}

// isMonotonic reports whether numbers only rise, or only fall.
func isMonotonic(numbers []float64) bool {
	rise, fall := true, true
	for k := 1; k < len(numbers); k++ {
		rise = rise && numbers[k] > numbers[k-1]
		fall = fall && numbers[k] < numbers[k-1]
	}
	return rise || fall
}
