package present

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/view"
)

// tally is a histogram before it is laid out. Values beyond low and high count
// in the first and the last bin, so one wild guess cannot squeeze the rest.
type tally struct {
	title, xName string
	low, high    float64
	values       []float64
	marks        []tallyMark
}

type tallyMark struct {
	text string
	at   float64
}

func (p Presenter) histogram(data tally) *view.Histogram {
	const bins, markRoom = 24, 0.5 // the marks' names stand above the bars
	markSpacing := markRoom / float64(max(len(data.marks), 2))
	// Bins are centred on round numbers, which is what people guess.
	step := roundStep((data.high - data.low) / bins)
	first, last := math.Floor(data.low/step), math.Ceil(data.high/step)
	counts := make([]int, int(last-first)+1)
	position := func(x float64) float64 { return min(max(x/step, first), last) - first }
	for _, x := range data.values {
		counts[int(math.Round(position(x)))]++
	}
	across := func(bin float64) float64 { return (bin + 0.5) / float64(len(counts)) }

	h := &view.Histogram{Title: data.title, XName: data.xName, CountName: p.T("word.students")}
	tallest := float64(slices.Max(counts))
	for k, count := range counts {
		centre := (first + float64(k)) * step
		label := p.Short(centre, 3)
		name := p.With("word.about", i18n.Args{"Value": label})
		if k == 0 && count > 0 && slices.Min(data.values) < centre-step/2 {
			label = "≤ " + label
			name = label
		} else if k == len(counts)-1 && count > 0 && slices.Max(data.values) > centre+step/2 {
			label = "≥ " + label
			name = label
		}
		if k == 0 || k == len(counts)-1 || int(first+float64(k))%5 == 0 && k > 1 && k < len(counts)-2 {
			h.Ticks = append(h.Ticks, view.Tick{At: percentage(across(float64(k))), Text: label})
		}
		if count > 0 {
			height := (0.9 - markRoom) * float64(count) / tallest
			h.Bins = append(h.Bins, bar(k, len(counts), height, name, strconv.Itoa(count)))
		}
	}
	// From the outside in, so that a name runs away from the lines that start above it.
	const turn = 0.42
	outermostFirst := func(m tallyMark) float64 {
		if x := across(position(m.at)); x > turn {
			return -x
		}
		return m.at - data.low
	}
	slices.SortStableFunc(data.marks, func(a, b tallyMark) int {
		return cmp.Compare(outermostFirst(a), outermostFirst(b))
	})
	for k, mark := range data.marks {
		x := across(position(mark.at))
		h.Marks = append(h.Marks, view.HistogramMark{
			X:        percentage(x),
			Y:        percentage(markSpacing * (float64(k) + 0.3)),
			Text:     mark.text,
			Leftward: x > turn,
		})
	}
	return h
}

// bar is the k-th of n bars, with its height as a fraction of the plot's.
func bar(k, n int, height float64, name, figure string) view.Bin {
	width := 1 / float64(n)
	middle := (float64(k) + 0.5) * width
	return view.Bin{
		X: percentage(middle - 0.45*width), Width: percentage(0.9 * width), Middle: percentage(middle),
		Y: percentage(1 - height), Height: percentage(height), Range: name, Count: figure,
	}
}
