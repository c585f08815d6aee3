package matrixfile

import (
	"math"
	"slices"

	"matrizoculta/internal/matrix"
)

// isMissingCode reports whether x is one of the numbers that instruments and surveys write for no value.
func isMissingCode(x float64) bool {
	switch math.Abs(x) {
	case 99, 999, 9999, 99999, 999999, 9999999, 99999999, 999.9, 9999.9, 999.99, 9999.99, 999.999:
		return true
	}
	return x == -1 || x == -9 || x == -99.9 || x == -99.99 || x == -8888 || x == -32768
}

// span is the range of some numbers, and how many they are.
type span struct {
	low, high float64
	count     int
}

func (s *span) add(x float64) {
	if s.count == 0 {
		s.low, s.high = x, x
	}
	s.low, s.high = min(s.low, x), max(s.high, x)
	s.count++
}

// isFarFrom reports whether x would stand out among them.
func (s span) isFarFrom(x float64) bool {
	gap := max(s.low-x, x-s.high)
	return s.count > 0 && (x <= -99 && s.low >= 0 || gap > 3*(s.high-s.low) && math.Abs(x) > 3*max(-s.low, s.high))
}

// askIfCode hesitates over an entry of m that may be a code for no value. A long code must stand out
// in its column; a short one, such as 99 or −1, in a whole table that has no other holes.
func (s *Sheet) askIfCode(rows []*Row, columns []int, m matrix.Matrix) error {
	known := newMarks(s.options.Known)
	hasHoles := slices.ContainsFunc(m.Entries(), math.IsNaN)
	var codes []matrix.Cell
	for k, x := range m.Entries() {
		if (math.Abs(x) > 99 || x == -99 || !hasHoles) && isMissingCode(x) && !known.has("", plain, x) {
			codes = append(codes, matrix.Cell{Row: k / m.Cols(), Col: k % m.Cols()})
		}
	}
	if len(codes) == 0 {
		return nil
	}
	var table span
	inColumn := make([]span, m.Cols())
	levels, times := map[float64]bool{}, map[float64]int{}
	for c, x := range m.All() {
		switch {
		case math.IsNaN(x):
		case isMissingCode(x):
			times[x]++
		default:
			table.add(x)
			inColumn[c.Col].add(x)
			if len(levels) < 3 {
				levels[x] = true
			}
		}
	}
	for _, c := range codes {
		x := m.At(c.Row, c.Col)
		standsOut := table.isFarFrom(x)
		switch {
		case math.Abs(x) < 99:
			standsOut = table.low >= 0 && len(levels) == 3 && times[x] > 1
		case x != 99 && inColumn[c.Col].count > 1:
			standsOut = standsOut || inColumn[c.Col].isFarFrom(x)
		}
		if standsOut {
			r, j := rows[c.Row], columns[c.Col]
			asValue := answer("value", Setting{KnownSetting, r.Cells[j]})
			return ask("code", r.Line, s.Number(j), r.Cells[j], asMissing(r.Cells[j]), asValue)
		}
	}
	return nil
}
