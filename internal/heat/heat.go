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

// ramp is a fixed number of shades, each with a CSS class of its own: the
// content security policy allows no inline style.
type ramp struct {
	prefix  string
	shades  color.Palette
	classes []string
}

// The stops are from ColorBrewer's GnBu and PuOr, by Cynthia Brewer.
var (
	sequential = sync.OnceValue(func() *ramp {
		return newRamp("v", 33, "#f0f9e8", "#ccebc5", "#a8ddb5", "#7bccc4", "#4eb3d3", "#2b8cbe", "#0868ac", "#084081")
	})
	diverging = sync.OnceValue(func() *ramp {
		return newRamp("e", 21, "#542788", "#998ec3", "#d8daeb", "#f7f7f7", "#fee0b6", "#f1a340", "#b35806")
	})
)

func newRamp(prefix string, steps int, stops ...string) *ramp {
	r := &ramp{prefix: prefix}
	for k := range steps {
		position := float64(k) / float64(steps-1) * float64(len(stops)-1)
		stop := min(int(position), len(stops)-2)
		from, _ := colorful.Hex(stops[stop])
		to, _ := colorful.Hex(stops[stop+1])
		red, green, blue := from.BlendLab(to, position-float64(stop)).Clamped().RGB255()
		r.shades = append(r.shades, color.RGBA{red, green, blue, 0xff})
		r.classes = append(r.classes, fmt.Sprint(prefix, k))
	}
	return r
}

// Scale maps a range of numbers to shades. Numbers beyond it take its ends.
type Scale struct {
	Low, High float64
	ramp      *ramp
}

// Values returns the sequential scale from low to high.
func Values(low, high float64) Scale { return Scale{low, high, sequential()} }

// Errors returns the diverging scale from −limit to limit.
func Errors(limit float64) Scale { return Scale{-limit, limit, diverging()} }

// Class returns the CSS class that colours x.
func (s Scale) Class(x float64) string { return s.ramp.classes[s.shade(x)] }

func (s Scale) shade(x float64) int {
	position := 0.5
	if math.IsNaN(x) {
		position = 0
	} else if s.High > s.Low {
		position = min(max((x-s.Low)/(s.High-s.Low), 0), 1)
	}
	return int(math.Round(position * float64(len(s.ramp.shades)-1)))
}

// Stylesheet defines every class that [Scale.Class] returns, and a gradient of
// each scale for legends, in the classes ramp-v and ramp-e.
func Stylesheet() string {
	var css strings.Builder
	for _, r := range []*ramp{sequential(), diverging()} {
		var stops []string
		for k, shade := range r.shades {
			c, _ := colorful.MakeColor(shade)
			stops = append(stops, c.Hex())
			fmt.Fprintf(&css, ".%s{background-color:%s;color:%s}\n", r.classes[k], c.Hex(), inkOn(c))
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
