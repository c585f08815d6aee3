// Package heat colours numbers: one sequential scale for values and one
// diverging scale for errors, both safe for colour-blind readers.
package heat

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// Shade is a colour of one of the scales. The zero Shade is none, and grey in a picture.
type Shade uint8

// Class returns the CSS class that gives a cell the shade: the content security policy allows no inline style.
func (s Shade) Class() string { return swatches()[s].class }

// ramp is a run of shades. It leaps over the middle tones, on which neither black nor white reads well.
type ramp struct {
	prefix       string
	first, count Shade
	blends       []blend
}

// blend is some shades that go evenly from each of its stops to the next.
type blend struct {
	count Shade
	stops []string
}

// The stops are from ColorBrewer's GnBu and PuOr, by Cynthia Brewer, with those at the leaps moved.
var (
	sequential = &ramp{prefix: "v", first: 1, count: 33, blends: []blend{
		{22, []string{"#f0f9e8", "#ccebc5", "#a8ddb5", "#7bccc4", "#4eb3d3"}},
		{11, []string{"#1f78b4", "#0868ac", "#084081"}},
	}}
	diverging = &ramp{prefix: "e", first: sequential.first + sequential.count, count: 21, blends: []blend{
		{3, []string{"#542788", "#7662ab"}},
		{15, []string{"#a79fce", "#d8daeb", "#f7f7f7", "#fee0b6", "#f1a340"}},
		{3, []string{"#b85c08", "#8f4307"}},
	}}
	ramps = []*ramp{sequential, diverging}
)

type swatch struct {
	colour color.Color
	class  string
}

// swatches has an item for each [Shade].
var swatches = sync.OnceValue(func() []swatch {
	all := []swatch{{colour: color.Gray{0xcc}}}
	for _, r := range ramps {
		for _, b := range r.blends {
			for k := range b.count {
				class := fmt.Sprint(r.prefix, len(all)-int(r.first))
				all = append(all, swatch{b.colourAt(float64(k) / float64(b.count-1)), class})
			}
		}
	}
	return all
})

func (b blend) colourAt(fraction float64) color.Color {
	position := fraction * float64(len(b.stops)-1)
	stop := min(int(position), len(b.stops)-2)
	from, _ := colorful.Hex(b.stops[stop])
	to, _ := colorful.Hex(b.stops[stop+1])
	red, green, blue := from.BlendLab(to, position-float64(stop)).Clamped().RGB255()
	return color.RGBA{red, green, blue, 0xff}
}

// Scale maps a range of numbers to shades. Numbers beyond it take its ends.
type Scale struct {
	Low, High float64
	ramp      *ramp
}

// Values returns the sequential scale from low to high.
func Values(low, high float64) Scale { return Scale{low, high, sequential} }

// Errors returns the diverging scale from −limit to limit.
func Errors(limit float64) Scale { return Scale{-limit, limit, diverging} }

// Shade returns the colour of x.
func (s Scale) Shade(x float64) Shade {
	position := 0.5
	if math.IsNaN(x) {
		position = 0
	} else if s.High > s.Low {
		position = min(max((x-s.Low)/(s.High-s.Low), 0), 1)
	}
	return s.ramp.first + Shade(math.Round(position*float64(s.ramp.count-1)))
}

// Stylesheet defines every class that [Shade.Class] returns, and a gradient of
// each scale for legends, in the classes ramp-v and ramp-e.
func Stylesheet() string {
	var css strings.Builder
	for _, r := range ramps {
		var stops []string
		for _, s := range swatches()[r.first : r.first+r.count] {
			c, _ := colorful.MakeColor(s.colour)
			stops = append(stops, c.Hex())
			fmt.Fprintf(&css, ".%s{background-color:%s;color:%s}\n", s.class, c.Hex(), inkOn(c))
		}
		fmt.Fprintf(&css, ".ramp-%s{background:linear-gradient(90deg,%s)}\n", r.prefix, strings.Join(stops, ","))
	}
	return css.String()
}

// inkOn returns black or white, whichever contrasts more. They are level at a
// luminance of 0.179, where both give 4.58:1, so WCAG's 4.5:1 always holds.
func inkOn(background colorful.Color) string {
	if _, luminance, _ := background.Xyz(); luminance > 0.179 {
		return "#000"
	}
	return "#fff"
}
