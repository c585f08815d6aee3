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

// kind is what a cell holds, as far as the cell alone can tell.
type kind uint8

const (
	unread kind = iota
	blank
	hole
	cross // an X, which is a hole among numbers and a name among names
	word
	// The rest are numbers: the same under either decimal mark, a number under just one, or two different ones.
	plain
	withPoint
	withComma
	withEither
)

func (k kind) isNumber() bool { return k >= plain }

func (k kind) isHole() bool { return k == blank || k == hole || k == cross }

// What people, spreadsheets, R, pandas and statistics offices write for a value that is not there.
var (
	dashes = []string{"-", "--", "–", "—"}
	dots   = []string{"..", "...", "…"}
	holes  = slices.Concat(dashes, dots,
		[]string{"?", "nan", "na", "n/a", "n/d", "<na>", "null", "none", "#n/a", "#n/d", "#n/disp"})
	spreadsheetError = regexp.MustCompile(`^#[\p{Lu}/0]+[!?]$`)
	truthValues      = map[string]float64{"true": 1, "verdadeiro": 1, "false": 0, "falso": 0}
)

// classify returns a cell's kind and value. That of [withEither] is the one with decimals.
func classify(cell string) (kind, float64) {
	if cell == "" {
		return blank, math.NaN()
	}
	if x, ok := number.Parse(cell); ok {
		return kindOfPlain(cell), x
	}
	lower := strings.ToLower(cell)
	if x, ok := truthValues[lower]; ok {
		return plain, x
	}
	switch {
	case slices.Contains(holes, lower) || spreadsheetError.MatchString(strings.ToUpper(cell)):
		return hole, math.NaN()
	case lower == "x":
		return cross, math.NaN()
	case strings.TrimLeft(lower, "+-") == "inf":
		return plain, math.Inf(1)
	case !strings.ContainsAny(cell, "0123456789$€£"):
		return word, math.NaN()
	}
	byPoint, isByPoint := parseDisplayed(cell, '.')
	byComma, isByComma := parseDisplayed(cell, ',')
	switch {
	case isByPoint && isByComma && byPoint == byComma:
		return plain, byPoint
	case isByPoint && isByComma && strings.Contains(cell, "."):
		return withEither, byPoint
	case isByPoint && isByComma:
		return withEither, byComma
	case isByPoint:
		return withPoint, byPoint
	case isByComma:
		return withComma, byComma
	default:
		return word, math.NaN()
	}
}

// classifyFraction reads a cell such as −1/3.
func classifyFraction(cell string) (kind, float64) {
	above, below, _ := strings.Cut(cell, "/")
	numerator, isAbove := number.Parse(above)
	denominator, isBelow := number.Parse(below)
	if !isAbove || !isBelow || denominator == 0 {
		return word, math.NaN()
	}
	return plain, numerator / denominator
}

// kindOfPlain is for a cell that [number.Parse] reads. Nearly all are, so it spares them the regular expressions.
func kindOfPlain(cell string) kind {
	mark := strings.IndexByte(cell, '.')
	k := withPoint
	if mark < 0 {
		mark, k = strings.IndexByte(cell, ','), withComma
	}
	if mark < 0 {
		return plain
	}
	if len(cell)-mark != len(".000") || strings.ContainsAny(cell[mark:], "eE") {
		return k
	}
	if whole := strings.TrimLeft(cell[:mark], "+-−–"); whole != "" && whole[0] != '0' && len(whole) <= 3 {
		return withEither
	}
	return k
}

var (
	currency  = strings.NewReplacer("R$", "", "US$", "", "$", "", "€", "", "£", "")
	spaces    = strings.NewReplacer("\u00a0", " ", "\u202f", " ")
	groupings = strings.NewReplacer(" ", "", "'", "")
	// grouped has, for each decimal mark, the numbers whose thousands are set apart.
	grouped = map[byte]*regexp.Regexp{
		'.': regexp.MustCompile(`^[+\-−–]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$`),
		',': regexp.MustCompile(`^[+\-−–]?[1-9]\d{0,2}([. ']\d{3})+(,\d*)?$`),
	}
)

// parseDisplayed reads a number as a spreadsheet with that decimal mark displays it: (R$ 1.234,50), or 12%.
func parseDisplayed(cell string, decimal byte) (value float64, ok bool) {
	other := string(',' + '.' - decimal)
	text := strings.TrimSpace(spaces.Replace(currency.Replace(cell)))
	if text != cell && slices.Contains(dashes, text) { // the accounting format's zero
		return 0, true
	}
	divisor := 1.0
	if inner, isPercent := strings.CutSuffix(text, "%"); isPercent {
		text, divisor = inner, 100
	} else if len(text) > 2 && text[0] == '(' && text[len(text)-1] == ')' {
		text, divisor = text[1:len(text)-1], -1
	}
	text = strings.TrimSpace(text)
	if digits, negative := strings.CutPrefix(text, "-"); negative {
		text = "-" + strings.TrimSpace(digits)
	}
	if grouped[decimal].MatchString(text) {
		text = groupings.Replace(strings.ReplaceAll(text, other, ""))
	}
	value, ok = number.Parse(text)
	return value / divisor, ok && !strings.Contains(text, other)
}

// marks are the texts of an option. A number among them stands for every way of writing it.
type marks struct {
	texts  map[string]bool
	values []float64
}

func newMarks(texts []string) marks {
	m := marks{texts: map[string]bool{}}
	for _, text := range texts {
		text = strings.TrimSpace(text)
		m.texts[strings.ToLower(text)] = true
		if k, x := classify(text); k.isNumber() {
			m.values = append(m.values, x)
		}
	}
	return m
}

func (m marks) has(cell string, k kind, x float64) bool {
	if k.isNumber() {
		return slices.Contains(m.values, x)
	}
	return len(m.texts) > 0 && m.texts[strings.ToLower(cell)]
}
