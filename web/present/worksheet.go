package present

import (
	"math"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Worksheet returns a challenge for printing, with its key.
func (p Presenter) Worksheet(state address.Challenge) view.Page {
	w := view.Worksheet{
		Caption: p.caption(state.Specimen),
		Case:    p.caseName(state.Selection),
		Back:    view.Link{Text: p.T("worksheet.back"), Href: address.Challenge{Selection: state.Selection}.Address().String()},
	}
	if state.Specimen.FitsByHand() {
		p.addSheets(&w, state.Specimen, state.Case())
	} else {
		w.Note = p.With("data.too-large", i18n.Args{"Side": lab.MaxByHand})
	}
	title := p.T("worksheet.sheet") + " · " + w.Caption.Name + " · " + w.Case // a saved PDF takes it as its name
	return p.frame(w.Page(), title, state.Worksheet(), state.Selection)
}

// caseName tells a case from the others on the same matrix, so that a sheet can be matched with its key.
func (p Presenter) caseName(s address.Selection) string {
	args := i18n.Args{"Share": s.Draw.Share, "Number": s.Draw.Number}
	switch {
	case !s.Specimen.Mask.FollowsDraw() && s.DataName != "":
		return s.DataName + ", " + p.T("worksheet.own-mask")
	case !s.Specimen.Mask.FollowsDraw():
		return p.T("worksheet.own-mask")
	case s.Draw.Number == 0:
		return p.With("worksheet.standard-draw", args)
	default:
		return p.With("worksheet.draw", args)
	}
}

func (p Presenter) addSheets(w *view.Worksheet, s lab.Specimen, c lab.Case) {
	sheet := func(id string, paint painter, hidden func(truth float64) view.Cell) view.Grid {
		g := paint.grid(s, p.T("worksheet."+id), paint.valueRamp(), func(at matrix.Cell) view.Cell {
			truth := c.Truth.At(at.Row, at.Col)
			if !c.Observed.Known(at.Row, at.Col) && !math.IsNaN(truth) {
				return hidden(truth)
			}
			return paint.value(c.Observed.At(at.Row, at.Col))
		})
		g.ID = id
		return g
	}
	key := p.newPainter(c.Truth)
	w.Task = p.With("worksheet.task", i18n.Args{"Count": len(c.Targets())})
	w.Grids = sheet("sheet", p.newPainter(c.Observed), func(float64) view.Cell { return view.Cell{Shade: "to-fill"} }).OnPaper()
	w.Keys = sheet("key", key, func(truth float64) view.Cell { return key.value(truth, view.Uncovered) }).OnPaper()
	w.Ranking = p.ranking(p.strategyEntrants(c.TrySimple()))
	w.Ranking.Offline = true
}
