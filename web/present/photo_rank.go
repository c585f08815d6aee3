package present

import (
	"math"
	"strconv"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// byRank shows the photo as its first layers make it.
func (s photoScene) byRank() view.Photo {
	rank := s.state.Rank
	args := i18n.Args{"Count": rank}
	v := view.Photo{
		Pictures: view.Pictures{
			s.picture(s.With("layers.last", args), address.LastLayer),
			s.picture(s.With("layers.first", args), address.Layers),
			s.picture(s.T("photo.original"), address.Original),
		},
		Rank: &view.RankSlider{
			Form: formFor(address.RankParam, s.state.Address()), Rank: rank, Highest: s.Truth.FullRank(),
		},
		Spectrum: &view.Spectrum{Title: s.With("layers.title", args), Text: s.T("layers.text")},
		Download: s.download(s.state.Image(address.Layers)),
	}
	layers := s.layers.Layers()
	if layers == nil {
		v.Pictures[0].Href, v.Pictures[1].Href = "", ""
		v.Pictures[0].Busy, v.Pictures[1].Busy = true, true
		return v
	}
	stored, all := s.Truth.NumbersAt(rank), s.Truth.Size()*len(s.Truth.Channels)
	share := 100 * float64(stored) / float64(all)
	v.Spectrum.Figures = []view.Figure{
		{Name: s.T("layers.stored"), Value: strconv.Itoa(stored)},
		{Name: s.With("layers.share", i18n.Args{"Whole": all}), Value: s.Fixed(share, 0) + "%"},
		{Name: s.T("layers.error"), Value: s.Fixed(layers.TypicalError(rank), 1)},
	}
	if exact := layers.Rank(); exact < s.Truth.FullRank()/2 {
		v.Spectrum.Text = s.With("layers.exact", i18n.Args{"Rank": exact})
	}
	v.Spectrum.Chart = s.spectrumChart(layers.Sizes)
	return v
}

// spectrumChart plots singular values, which span too many powers of ten for an even scale.
func (s photoScene) spectrumChart(sizes []float64) *view.Chart {
	const inTable = 10
	title := s.With("layers.spectrum", i18n.Args{"Count": len(s.Truth.Channels)})
	data := plot{title: title, xName: s.T("rank.number"), xs: []string{"0"}, now: s.state.Rank}
	powers := []float64{math.NaN()}
	for layer, size := range sizes {
		data.xs = append(data.xs, ordinal(layer))
		powers = append(powers, math.Log10(max(size, 1)))
	}
	data.lines = []plotLine{{name: "σ", ys: powers, current: true}}
	data.tickEvery = int(roundStep(float64(len(sizes)) / 6))
	data.yText = func(power float64) string {
		if power == 0 {
			return "≤ 1"
		}
		return s.Short(math.Pow(10, power), 0)
	}
	chart := s.chart(data)
	chart.Table = chart.Table[1 : 1+inTable]
	return chart
}
