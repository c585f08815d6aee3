package number

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
)

const (
	signPattern    = `[+\-−–]?`
	decimalPattern = `(\d+[.,]?\d*|[.,]\d+)([eE][+\-]?\d+)?`
	// With a point or a comma between thousands, and the other before any decimals.
	pointGroups = `[1-9]\d{0,2}(\.\d{3})+(,\d*)?`
	commaGroups = `[1-9]\d{0,2}(,\d{3})+(\.\d*)?`
)

// Pattern matches the text that [Format.Read] takes for a number. It is also valid
// as an HTML pattern attribute, so a page can mark a slip before it is sent.
const Pattern = `\s*` + signPattern + `(` + decimalPattern + `|` + pointGroups + `|` + commaGroups + `)\s*`

var groupedBy = map[string]*regexp.Regexp{
	".": regexp.MustCompile(`^` + signPattern + pointGroups + `$`),
	",": regexp.MustCompile(`^` + signPattern + commaGroups + `$`),
}

// ErrNotANumber is returned for text that has no reading as a number.
var ErrNotANumber = errors.New("not a number")

// AmbiguousError is returned for text such as 1.325 that may as well be Whole as
// Fraction. Each of the two is written so that it would be read without a question.
type AmbiguousError struct{ Text, Whole, Fraction string }

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%s may be %s or %s", e.Text, e.Whole, e.Fraction)
}

// Sizes are the magnitudes that a typed number is likely to have.
type Sizes struct{ Low, High float64 }

// AnySize is for a number about which nothing is known.
func AnySize() Sizes { return Sizes{0, math.Inf(1)} }

// SizesOf returns the magnitudes that would not stand out among some numbers. NaN is passed over.
func SizesOf(numbers []float64) Sizes {
	const margin = 4
	s := Sizes{math.Inf(1), 0}
	for _, x := range numbers {
		if !math.IsNaN(x) {
			s = Sizes{min(s.Low, math.Abs(x)/margin), max(s.High, math.Abs(x)*margin)}
		}
	}
	return s
}

// Read reads what a person typed: what [Parse] does, or a number with its thousands set apart.
//
// One mark before three digits has two readings, and the likely sizes choose.
// A text that is accepted in two languages thus means the same in both.
//
//	Likely          The format's decimal mark   The other mark
//	the fraction    the fraction                the fraction
//	the thousands   an AmbiguousError           the thousands
//	either          the fraction                an AmbiguousError
func (f Format) Read(text string, likely Sizes) (float64, error) {
	text = strings.TrimSpace(text)
	fraction, isFraction := Parse(text)
	whole, isWhole := parseGrouped(text)
	switch {
	case !isFraction && !isWhole:
		return 0, ErrNotANumber
	case !isFraction:
		return whole, nil
	case !isWhole || math.Abs(whole) > likely.High:
		return fraction, nil
	}
	ownMark, fractionLikely := strings.Contains(text, f.DecimalMark), math.Abs(fraction) >= likely.Low
	switch {
	case ownMark && fractionLikely:
		return fraction, nil
	case !ownMark && !fractionLikely:
		return whole, nil
	}
	return 0, &AmbiguousError{Text: text, Whole: f.Typed(whole, likely), Fraction: f.Typed(fraction, likely)}
}

func parseGrouped(text string) (value float64, ok bool) {
	for separator, grouped := range groupedBy {
		if grouped.MatchString(text) {
			return Parse(strings.ReplaceAll(text, separator, ""))
		}
	}
	return 0, false
}

// Typed writes x in full for a box to type in, so that [Format.Read] reads it back.
func (f Format) Typed(x float64, likely Sizes) string {
	text := strings.Replace(Exact(x), ".", f.DecimalMark, 1)
	if _, isWhole := parseGrouped(text); isWhole && math.Abs(x) < likely.Low {
		return text + "0"
	}
	return text
}
