package number_test

import (
	"fmt"
	"math"
	"regexp"
	"testing"

	"matrizoculta/internal/number"
)

func TestParseAndPatternAgree(t *testing.T) {
	pattern := regexp.MustCompile("^(?:" + number.Pattern + ")$")
	for text, want := range map[string]float64{
		"2,5": 2.5, "2.5": 2.5, "−1": -1, "–1": -1, "  -0,25  ": -0.25, "+3": 3, ",5": 0.5, "4.": 4, "1e-3": 0.001,
	} {
		if got, ok := number.Parse(text); !ok || got != want || !pattern.MatchString(text) {
			t.Errorf("%q: Parse = %v, %v; pattern = %v; want %v", text, got, ok, pattern.MatchString(text), want)
		}
	}
	for _, text := range []string{"", "-", "dois", "1,2,3", "1.000,5", "1 2", "NaN", "inf", "-Infinity", "0x1p2", "1_0"} {
		if _, ok := number.Parse(text); ok || pattern.MatchString(text) {
			t.Errorf("%q was taken for a number", text)
		}
	}
	if _, ok := number.Parse("1e999"); ok {
		t.Error("an overflow was taken for a number")
	}
}

func ExampleFormat() {
	f := number.Format{DecimalMark: ","}
	fmt.Println(f.Fixed(0.456, 2), f.Fixed(-3, 1), f.Fixed(-0.001, 2), f.Fixed(2.125, 2), f.Fixed(1.005, 2))
	fmt.Println(f.Short(2.50, 3), f.Short(7, 3), f.Signed(0.26, 1), f.Signed(0.01, 1), f.Fixed(math.NaN(), 2))
	// Output:
	// 0,46 −3,0 0,00 2,13 1,01
	// 2,5 7 +0,3 0,0 —
}

func ExampleExact() {
	fmt.Println(number.Exact(1.0/3), number.Exact(2e6), number.Exact(-1e-9))
	// Output: 0.3333333333333333 2000000 -1e-09
}
