package present

import (
	"fmt"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/patches"
	"matrizoculta/internal/photo"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

const groupBars = 8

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
	sizes := lowrank.SingularValues(group.AsMatrix().Grey().Matrix(0, nil))
	return view.Photo{
		Pictures: view.Pictures{
			small(s.With("patches.group", args), address.Group, group.Mosaic()),
			marked,
			small(s.T("patches.matrix"), address.GroupMatrix, group.AsMatrix()),
		},
		Spectrum: &view.Spectrum{
			Title: s.T("patches.title"),
			Text:  s.With("patches.text", args),
			Bars:  s.singularBars(s.T("patches.spectrum"), sizes[:min(len(sizes), groupBars)]),
		},
	}
}
