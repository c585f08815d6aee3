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
		Back:    onward("back", p.T("worksheet.back"), address.Challenge{Selection: state.Selection}.Address()),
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
	sheet := func(id string, paint painter, hidden func(truth float64) entry) []view.Grid {
		g := grid{paint: paint, specimen: s, label: p.T("worksheet." + id), ramp: paint.valueRamp()}
		g.entryAt = func(at matrix.Cell) entry {
			truth := c.Truth.At(at.Row, at.Col)
			if !c.Observed.Known(at.Row, at.Col) && !math.IsNaN(truth) {
				return hidden(truth)
			}
			return paint.value(c.Observed.At(at.Row, at.Col))
		}
		table := g.table()
		table.ID = id
		return table.OnPaper()
	}
	key := p.newPainter(c.Truth)
	w.Task = p.With("worksheet.task", i18n.Args{"Count": len(c.Targets())})
	w.Grids = sheet("sheet", p.newPainter(c.Observed), func(float64) entry { return entry{style: asEmptyBox} })
	w.Keys = sheet("key", key, func(truth float64) entry { return key.value(truth).marked(view.Uncovered) })
	w.Ranking = p.ranking(p.strategyEntrants(c.TrySimple()))
	w.Ranking.Offline = true
}
