// Package number reads numbers as people type them and writes them as people
// read them.
package number

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

var toGoSyntax = strings.NewReplacer(",", ".", "−", "-", "–", "-")

// Parse reads a finite decimal number with a point or a comma as its decimal
// mark, and a hyphen, a minus sign or an en dash as its sign.
func Parse(text string) (value float64, ok bool) {
	text = strings.TrimSpace(text)
	plain := true
	for _, b := range []byte(text) {
		if b > '9' && b < utf8.RuneSelf && b != 'e' && b != 'E' { // ParseFloat would take "Inf", "NaN" and hexadecimal
			return 0, false
		}
		plain = plain && b != ',' && b < utf8.RuneSelf
	}
	if !plain {
		text = toGoSyntax.Replace(text)
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

// Round rounds x to a number of decimals, halves away from zero as at school.
// A value that misses a half only by floating-point noise counts as that half.
func Round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	rounded := math.Round(x*scale+math.Copysign(1e-9, x)) / scale
	if rounded == 0 {
		return 0 // never −0
	}
	return rounded
}

// Exact writes the shortest text that reads back as x, for files and URLs.
func Exact(x float64) string { return string(AppendExact(nil, x)) }

// AppendExact appends [Exact] of x to buffer.
func AppendExact(buffer []byte, x float64) []byte {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(buffer, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(buffer, x, 'f', -1, 64)
}

// Format writes numbers for people: with a language's decimal mark, a true
// minus sign, and a dash for NaN.
type Format struct{ DecimalMark string }

// Fixed writes x with exactly that many decimals.
func (f Format) Fixed(x float64, decimals int) string { return f.write(Round(x, decimals), decimals) }

// Short writes x with at most that many decimals.
func (f Format) Short(x float64, decimals int) string { return f.write(Round(x, decimals), -1) }

// Signed is [Format.Fixed] with a plus sign before a positive number.
func (f Format) Signed(x float64, decimals int) string {
	if Round(x, decimals) > 0 {
		return "+" + f.Fixed(x, decimals)
	}
	return f.Fixed(x, decimals)
}

func (f Format) write(x float64, decimals int) string {
	if math.IsNaN(x) {
		return "—"
	}
	notation := byte('f')
	if math.Abs(x) >= 1e15 {
		notation, decimals = 'e', 2
	}
	digits := strings.Replace(strconv.FormatFloat(math.Abs(x), notation, decimals, 64), ".", f.DecimalMark, 1)
	if x < 0 {
		return "−" + digits
	}
	return digits
}
