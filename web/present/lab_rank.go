package present

import (
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/heat"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// How much of a large matrix's rank the panel draws.
const (
	barsOnShow   = 14
	layersOnShow = 6
)

// factorModel returns the chosen strategy's model, if it is a product of two thin matrices.
func (s scene) factorModel() *estimate.FactorModel {
	if s.chosen == nil {
		return nil
	}
	model, _ := s.chosen.Model.(*estimate.FactorModel)
	return model
}

// rankWords says which rank the chosen strategy used, and who chose it.
func (s scene) rankWords() string {
	switch model := s.factorModel(); {
	case model == nil:
		return ""
	case model.Chosen:
		return s.With("rank.chosen", i18n.Args{"Rank": model.Rank()})
	case s.state.Place.Lesson != "":
		return s.With("rank.plain", i18n.Args{"Rank": model.Rank()})
	default:
		return s.With("rank.given", i18n.Args{"Rank": model.Rank()})
	}
}

func (s scene) rankPanel() *view.Rank {
	anyRank := s.to(func(next *address.Lab) { next.Rank = 0 })
	r := &view.Rank{
		Form:      formFor(address.RankParam, s.state.Address()),
		Rank:      s.state.Rank,
		Highest:   s.state.HighestRank(),
		Position:  s.rankWords(),
		Errors:    s.errorByRank(),
		Automatic: unless(s.state.Rank == 0, relative("any-rank", s.T("rank.automatic"), anyRank)),
	}
	if !s.unfinished || s.state.Specimen.FitsByHand() { // a large one is too slow to repeat as results come in
		r.Spectrum = s.spectrum()
	}
	if model := s.factorModel(); model != nil {
		r.Rank, r.Sum = model.Rank(), s.values.Picture(model.Product())
		for l := range min(model.Rank(), layersOnShow) {
			layer := model.Layer(l)
			low, high := layer.Range()
			r.Layers = append(r.Layers, view.Layer{
				Picture: heat.Errors(max(-low, high)).Picture(layer),
				Name:    s.With("rank.layer", i18n.Args{"N": l + 1}),
			})
		}
		r.More = model.Rank() > layersOnShow
	}
	for j := range s.Observed.Cols() {
		if s.Observed.BlankCol(j) {
			r.Warning = s.With("rank.lost-column", i18n.Args{"Col": j + 1})
		}
	}
	return r
}

// spectrum draws the true matrix's singular values.
func (s scene) spectrum() *view.Histogram {
	sizes := lowrank.SingularValues(s.Truth.Filled(estimate.Mean(s.Truth)))
	return s.singularBars(s.T("rank.spectrum"), sizes[:min(len(sizes), barsOnShow)])
}

func (p Presenter) singularBars(title string, sizes []float64) *view.Histogram {
	h := &view.Histogram{Title: title, XName: p.T("rank.number"), CountName: p.T("rank.size")}
	for k, size := range sizes {
		text := p.Short(size, 1)
		if size >= 10 {
			text = p.Short(size, 0)
		}
		bin := bar(k, len(sizes), 0.85*size/max(sizes[0], 1e-300), ordinal(k), text)
		h.Bins, h.Ticks = append(h.Bins, bin), append(h.Ticks, view.Tick{At: bin.Middle, Text: ordinal(k)})
	}
	return h
}

// errorByRank sets the typical error on the known entries beside that on the hidden ones.
func (s scene) errorByRank() *view.Chart {
	ranks := len(s.work.byRank)
	if ranks < 2 {
		return nil
	}
	known, hidden := make([]float64, ranks), make([]float64, ranks)
	data := plot{title: s.T("rank.errors"), xName: s.T("rank.name"), tickEvery: 1 + ranks/11}
	if model := s.factorModel(); model != nil {
		data.now = model.Rank() - 1
	}
	for k, point := range s.work.byRank {
		data.xs = append(data.xs, ordinal(k))
		errors := point.Errors()
		known[k], hidden[k] = errors.OnKnown, errors.Typical
	}
	data.lines = []plotLine{{s.T("rank.known"), known, false}, {s.T("rank.hidden"), hidden, true}}
	return s.chart(data)
}

// trials lists the models that the automatic combination tried,
// with each one's estimate for a cell if there is one.
func (s scene) trials(c *matrix.Cell) *view.Trials {
	if s.chosen == nil {
		return nil
	}
	model, ok := s.chosen.Model.(*estimate.AutoModel)
	if !ok {
		return nil
	}
	trials := &view.Trials{
		Text:    s.With("trials.text", i18n.Args{"Count": model.HeldBack}),
		Columns: []string{s.T("trials.error"), s.T("trials.weight")},
	}
	if model.HeldBack == 0 {
		trials.Text = s.T("trials.none")
	}
	if c != nil {
		trials.Columns = append(trials.Columns, s.T("trials.estimate"))
	}
	for _, t := range model.Trials {
		row := view.Trial{
			Name:    s.T("member." + t.ID),
			Used:    t.Weight > 0,
			Figures: []string{s.Fixed(t.Error, s.decimals+1), s.Fixed(t.Weight, 2)},
		}
		if c != nil && row.Used {
			row.Figures = append(row.Figures, s.Fixed(t.Completed.At(c.Row, c.Col), s.decimals+1))
		} else if c != nil {
			row.Figures = append(row.Figures, "")
		}
		trials.Rows = append(trials.Rows, row)
	}
	return trials
}
