package heat_test

import (
	"encoding/base64"
	"fmt"
	"image/color"
	"image/gif"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/matrix"
)

func ExampleScale_Shade() {
	values := heat.Values(1, 5)
	fmt.Println(values.Shade(1).Class(), values.Shade(3).Class(), values.Shade(99).Class())
	fmt.Println(heat.Errors(2).Shade(0).Class(), heat.Values(7, 7).Shade(7).Class())
	// Output:
	// v0 v16 v32
	// e10 v16
}

func TestTextKeepsItsContrastOnEveryShade(t *testing.T) {
	luminance := func(hex string) float64 {
		c, err := colorful.Hex(hex)
		if err != nil {
			t.Fatal(err)
		}
		r, g, b := c.LinearRgb()
		return 0.2126*r + 0.7152*g + 0.0722*b + 0.05
	}
	rules := regexp.MustCompile(`background-color:(#\w+);color:(#\w+)`).FindAllStringSubmatch(heat.Stylesheet(), -1)
	if len(rules) == 0 {
		t.Fatal("no shades")
	}
	for _, rule := range rules {
		a, b := luminance(rule[1]), luminance(rule[2])
		least := 4.5
		if a > b {
			least = 6.5 // dark figures on a middle tone read worse than the ratio says
		}
		if contrast := max(a, b) / min(a, b); contrast < least {
			t.Errorf("%s has contrast %.2f", rule[0], contrast)
		}
	}
}

func TestPictureHasAPixelForEachEntry(t *testing.T) {
	_, encoded, _ := strings.Cut(heat.Values(0, 1).Picture(matrix.FromRows([]float64{0, math.NaN(), 1})), ",")
	picture, err := gif.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range []color.RGBA{{0xf0, 0xf9, 0xe8, 0xff}, {0xcc, 0xcc, 0xcc, 0xff}, {0x08, 0x40, 0x81, 0xff}} {
		if got := color.RGBAModel.Convert(picture.At(x, 0)); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}
