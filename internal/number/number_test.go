package number_test

import (
	"fmt"
	"math"
	"regexp"
	"testing"

	"matrizoculta/internal/number"
)

var portuguese, english = number.Format{DecimalMark: ","}, number.Format{DecimalMark: "."}

func TestReadAndPatternAgree(t *testing.T) {
	pattern := regexp.MustCompile("^(?:" + number.Pattern + ")$")
	for _, f := range []number.Format{portuguese, english} {
		for text, want := range map[string]float64{
			"2,5": 2.5, "2.5": 2.5, "−1": -1, "–1": -1, "  -0,25  ": -0.25, "+3": 3, ",5": 0.5, "4.": 4, "1e-3": 0.001,
			"1.000,5": 1000.5, "−1,000.5": -1000.5, "2.000.000": 2e6, "0.125": 0.125, "1325,125": 1325.125,
		} {
			if got, err := f.Read(text, number.AnySize()); err != nil || got != want || !pattern.MatchString(text) {
				t.Errorf("%q: Read = %v, %v; pattern = %v; want %v", text, got, err, pattern.MatchString(text), want)
			}
		}
		notNumbers := []string{"", "-", "dois", "1,2,3", "1.00,5", "1 2", "NaN", "inf", "-Infinity", "0x1p2", "1_0"}
		for _, text := range notNumbers {
			if _, err := f.Read(text, number.AnySize()); err == nil || pattern.MatchString(text) {
				t.Errorf("%q was taken for a number", text)
			}
		}
	}
	if _, ok := number.Parse("1e999"); ok {
		t.Error("an overflow was taken for a number")
	}
}

func ExampleFormat_Read() {
	for _, known := range [][]float64{{1, 5}, {980, 2400}, {2, 2400}} {
		fmt.Println("Among", known)
		for _, text := range []string{"1.325", "1,325"} {
			if x, err := portuguese.Read(text, number.SizesOf(known)); err != nil {
				fmt.Println(" ", err)
			} else {
				fmt.Println(" ", text, "is", x)
			}
		}
	}
	// Output:
	// Among [1 5]
	//   1.325 is 1.325
	//   1,325 is 1.325
	// Among [980 2400]
	//   1.325 is 1325
	//   1,325 may be 1325 or 1,3250
	// Among [2 2400]
	//   1.325 may be 1325 or 1,325
	//   1,325 is 1.325
}

func TestATextMeansOneNumberInBothLanguagesAndIsWrittenBack(t *testing.T) {
	for _, known := range [][]float64{{1, 5}, {0, 300}, {980, 2400}, {2, 2400}, {-3e6, 4e6}} {
		likely := number.SizesOf(known)
		for _, text := range []string{"1.325", "1,325", "-1.000", "999,999", "12.500", "1,3250", "1.325,5"} {
			pt, ptErr := portuguese.Read(text, likely)
			en, enErr := english.Read(text, likely)
			if ptErr == nil && enErr == nil && pt != en {
				t.Errorf("among %v, %s is %v and %v", known, text, pt, en)
			}
			if again, err := portuguese.Read(portuguese.Typed(pt, likely), likely); err != nil || again != pt {
				t.Errorf("among %v, %v came back as %v, %v", known, pt, again, err)
			}
		}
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
