package matrixfile

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"matrizoculta/internal/number"
)

// MaxMagnitude keeps sums of squares far from overflow.
const MaxMagnitude = 1e100

// What people, spreadsheets, R and pandas write for a value that is not there.
var missing = []string{"", "?", "nan", "na", "n/a", "n/d", "<na>", "null", "none", "-", "--", "–", "—", "#n/a", "#n/d"}

func isMissing(cell string) bool {
	if cell != "" && cell[len(cell)-1] >= '0' && cell[len(cell)-1] <= '9' {
		return false
	}
	isSpreadsheetError := strings.HasPrefix(cell, "#") && strings.ContainsAny(cell[len(cell)-1:], "!?")
	return isSpreadsheetError || slices.Contains(missing, strings.ToLower(cell))
}

var (
	truthValues = map[string]float64{"true": 1, "verdadeiro": 1, "false": 0, "falso": 0}
	ornaments   = strings.NewReplacer("R$", "", "US$", "", "$", "", "€", "", "£", "", "\u00a0", " ", "\u202f", " ")
	// grouped has, for each decimal mark, the numbers whose thousands are set apart.
	grouped = map[byte]*regexp.Regexp{
		'.': regexp.MustCompile(`^[+\-−]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$`),
		',': regexp.MustCompile(`^[+\-−]?[1-9]\d{0,2}([. ']\d{3})+(,\d*)?$`),
	}
)

// parseCell reads a cell in a file with that decimal mark. A hole is NaN.
func parseCell(cell string, decimal byte) (value float64, ok bool) {
	other := ',' + '.' - decimal
	if isMissing(cell) {
		return math.NaN(), true
	}
	if strings.IndexByte(cell, other) < 0 {
		if value, ok = number.Parse(cell); ok {
			return value, true
		}
	}
	if value, ok = truthValues[strings.ToLower(cell)]; ok {
		return value, true
	}

	// A number as a spreadsheet displays it: (R$ 1.234,50), or 12%.
	divisor := 1.0
	cell = strings.TrimSpace(strings.ReplaceAll(ornaments.Replace(cell), "- ", "-"))
	if inner, isPercent := strings.CutSuffix(cell, "%"); isPercent {
		cell, divisor = strings.TrimSpace(inner), 100
	} else if len(cell) > 2 && cell[0] == '(' && cell[len(cell)-1] == ')' {
		cell, divisor = strings.TrimSpace(cell[1:len(cell)-1]), -1
	}
	if grouped[decimal].MatchString(cell) {
		cell = strings.NewReplacer(string(other), "", " ", "", "'", "").Replace(cell)
	}
	value, ok = number.Parse(cell)
	return value / divisor, ok && strings.IndexByte(cell, other) < 0
}

// markOf returns the decimal mark that a cell proves, or 0. It also reports
// whether the cell is a number under both marks, but not the same one.
func markOf(cell string) (mark byte, ambiguous bool) {
	if !strings.ContainsAny(cell, ".,") {
		return 0, false
	}
	_, withPoint := parseCell(cell, '.')
	_, withComma := parseCell(cell, ',')
	switch {
	case withPoint && !withComma:
		return '.', false
	case withComma && !withPoint:
		return ',', false
	default:
		return 0, withPoint
	}
}

// isText reports whether a cell is neither a number nor a hole.
func isText(cell string) bool {
	_, withPoint := parseCell(cell, '.')
	_, withComma := parseCell(cell, ',')
	return !withPoint && !withComma && !strings.EqualFold(strings.TrimLeft(cell, "+-"), "inf")
}
