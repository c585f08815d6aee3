package present

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"matrizoculta/web/view"
)

// plot is a line chart before it is laid out. Its points are evenly spaced
// along x, and y starts at 0.
type plot struct {
	title, xName string
	xs           []string
	tickEvery    int
	now          int // an index into xs
	lines        []plotLine
	// yText, if set, writes a y that is not to be shown as it is.
	yText func(y float64) string
}

type plotLine struct {
	name    string
	ys      []float64 // NaN leaves a gap
	current bool
}

func (p Presenter) chart(data plot) *view.Chart {
	highest := 0.0
	for _, line := range data.lines {
		for _, y := range line.ys {
			if y > highest {
				highest = y
			}
		}
	}
	step := roundStep(highest / 4)
	steps := max(math.Ceil(highest/step), 1)
	across := func(k int) float64 { return float64(k) / float64(len(data.xs)-1) }
	down := func(y float64) float64 { return 1 - y/(steps*step) }

	tickText, figure := data.yText, data.yText
	if data.yText == nil {
		tickText = func(y float64) string { return p.Short(y, 3) }
		figure = func(y float64) string { return p.Fixed(y, 2) }
	}

	c := &view.Chart{Title: data.title, XName: data.xName, Now: percentage(across(data.now))}
	for k := 0.0; k <= steps; k++ {
		c.YTicks = append(c.YTicks, view.Tick{At: percentage(down(k * step)), Text: tickText(k * step)})
	}
	for k, x := range data.xs {
		if k%data.tickEvery == 0 {
			c.XTicks = append(c.XTicks, view.Tick{At: percentage(across(k)), Text: x})
		}
		row := []string{x}
		for _, line := range data.lines {
			row = append(row, figure(line.ys[k]))
		}
		c.Table = append(c.Table, row)
	}

	ends := make([]float64, len(data.lines))
	for n, line := range data.lines {
		series := view.Series{Name: line.name, Class: "line-" + ordinal(n)}
		if line.current {
			series.Class += " current"
		}
		var path strings.Builder
		pen := "M"
		for k, y := range line.ys {
			if math.IsNaN(y) {
				pen = "M"
				continue
			}
			path.WriteString(pen + coordinate(across(k)) + " " + coordinate(down(y)))
			pen, ends[n] = "L", down(y)
			if k == data.now {
				series.NowY = percentage(down(y))
			}
		}
		series.Path = path.String()
		c.Series = append(c.Series, series)
	}
	for n, at := range spreadOut(ends, 0.085) {
		c.Series[n].LabelY = percentage(at)
	}
	return c
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is no
// smaller than rough, nor than 0.001.
func roundStep(rough float64) float64 {
	rough = max(rough, 0.001)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= rough {
			return multiple * power
		}
	}
	return 10 * power
}

// spreadOut moves labels from 0 to 1 apart until each is gap from the next.
func spreadOut(wanted []float64, gap float64) []float64 {
	order := make([]int, len(wanted))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(wanted[a], wanted[b]) })

	placed := slices.Clone(wanted)
	floor := 0.0
	for _, k := range order {
		placed[k] = max(placed[k], floor)
		floor = placed[k] + gap
	}
	ceiling := 1.0
	for _, k := range slices.Backward(order) {
		placed[k] = min(placed[k], ceiling)
		ceiling = placed[k] - gap
	}
	return placed
}
