package present

import (
	"fmt"
	"math"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/patches"
	"matrizoculta/internal/photo"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

const groupBars, groupRank = 8, 3

// byPatches shows the patches that are like the selected one, and that their matrix has nearly a low rank.
func (s photoScene) byPatches() view.Photo {
	group := s.Truth.GroupAt(s.state.Pixel())
	marked := s.selectable(s.picture(s.T("patches.where"), address.Original), patches.Side)
	var outlines strings.Builder
	for _, corner := range group.Corners {
		fmt.Fprintf(&outlines, "M%d %dh%[3]dv%[3]dh-%[3]dz", corner.Col, corner.Row, patches.Side)
	}
	marked.Outlines = outlines.String()

	small := func(name string, which address.Image, p photo.Photo) view.Picture {
		return view.Picture{Name: name, Href: s.state.Image(which).String(), Rows: p.Rows, Cols: p.Cols, Enlarged: true}
	}
	args := i18n.Args{"Count": len(group.Corners), "Side": patches.Side, "Size": patches.Side * patches.Side}
	entries := group.AsMatrix().Grey().Matrix(0, nil)
	sizes := lowrank.SingularValues(entries)
	return view.Photo{
		Pictures: view.Pictures{
			small(s.With("patches.group", args), address.Group, group.Mosaic()),
			marked,
			small(s.T("patches.matrix"), address.GroupMatrix, group.AsMatrix()),
		},
		Spectrum: &view.Spectrum{
			Title: s.T("patches.title"),
			Text:  s.With("patches.text", args),
			Figures: []view.Figure{
				s.errorAtLowRank("patches.error-group", entries),
				s.errorAtLowRank("patches.error-photo", s.Truth.Grey().Matrix(0, nil)),
			},
			Bars: s.singularBars(s.T("patches.spectrum"), sizes[:min(len(sizes), groupBars)]),
		},
	}
}

// errorAtLowRank names the typical error of a matrix's best approximation by a few layers.
func (p Presenter) errorAtLowRank(name string, m matrix.Matrix) view.Figure {
	squares := lowrank.Approximate(m, groupRank, 30).Loss(m)
	typical := math.Sqrt(squares / float64(len(m.Entries())))
	return view.Figure{Name: p.With(name, i18n.Args{"Rank": groupRank}), Value: p.Fixed(typical, 1)}
}
