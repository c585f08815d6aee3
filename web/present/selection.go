package present

import (
	"fmt"
	"sync"

	"matrizoculta/internal/heat"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (p Presenter) caption(s lab.Specimen) view.Caption {
	words := p.wordsFor(s.Identity)
	return view.Caption{
		Name:        words.name,
		Description: fmt.Sprintf("%d × %d · %s", s.Truth.Rows(), s.Truth.Cols(), words.about),
	}
}

// picture draws m on a scale of its own entries, so it tells nothing about the hidden ones.
func picture(m matrix.Matrix) string { return heat.Values(m.Range()).Picture(m) }

// matrixChoice returns the thumbnail that moves to a matrix, leaving behind what
// was typed in the cells of the last one.
func (p Presenter) matrixChoice(s lab.Specimen, picture, selected string, to address.Address) view.Thumbnail {
	link := live("matrix-"+s.ID, p.matrixName(s.Identity), address.MatrixParam, to)
	if s.ID != selected {
		link.Sets += " " + address.InputPrefix
	}
	return view.Thumbnail{Link: current(s.ID == selected, link), Picture: picture}
}

// shelf returns a thumbnail for each matrix that a page can move to, and from a
// dataset a way back to the twelve.
func (p Presenter) shelf(from address.Selection, specimens []lab.Specimen, picture func(k int) string, to func(address.Selection) address.Address) []view.Thumbnail {
	var thumbnails []view.Thumbnail
	for k, s := range specimens {
		thumbnails = append(thumbnails, p.matrixChoice(s, picture(k), from.Specimen.ID, to(from.At(s, from.Draw))))
	}
	if from.Data != "" {
		back := view.Link{Text: p.T("data.back"), Href: to(address.DefaultSelection()).String()}
		thumbnails = append(thumbnails, view.Thumbnail{Link: back, Picture: twelvePictures()[1]})
	}
	return thumbnails
}

// twelvePictures draws the twelve matrices once. A column that no draw shows is left blank.
var twelvePictures = sync.OnceValue(func() (pictures []string) {
	for _, s := range lab.Specimens() {
		pictures = append(pictures, picture(s.Case(lab.Draw{}).Observed))
	}
	return pictures
})

// shelfPicture draws the k-th matrix of a shelf, with its truth.
func shelfPicture(s address.Selection, k int) string {
	if s.Data == "" {
		return twelvePictures()[k]
	}
	return picture(s.Shelf[k].Truth)
}

// drawControls builds the slider and the two buttons; at gives the page at another draw.
func (p Presenter) drawControls(d lab.Draw, count string, at func(lab.Draw) address.Address) *view.DrawControls {
	const sets = address.DrawParam + " " + address.InputPrefix
	next, standard := d, d
	next.Number, standard.Number = d.Number%lab.MaxDraw+1, 0
	return &view.DrawControls{
		Form:  formFor(address.ShareParam, at(d)),
		Share: d.Share, Min: lab.MinShare, Max: lab.MaxShare, Step: lab.ShareStep, Count: count,
		Another:  live("another-draw", p.T("draw.another"), sets, at(next)),
		Standard: unless(d.Number == 0, live("standard-draw", p.T("draw.standard"), sets, at(standard))),
	}
}

// caseControls are the draw controls of a page about one matrix.
func (p Presenter) caseControls(s address.Selection, c lab.Case, at func(lab.Draw) address.Address) *view.DrawControls {
	if !s.Specimen.Mask.FollowsDraw() {
		return nil
	}
	return p.drawControls(s.Draw, p.With("word.of", i18n.Args{"Part": len(c.Targets()), "Whole": s.Specimen.Size() - len(c.Truth.Holes())}), at)
}

// caseNote explains a case that cannot be scored, or whose errors are not the usual ones.
func (p Presenter) caseNote(c lab.Case) string {
	low, high := c.Truth.Range()
	switch {
	case c.Observed.Blank():
		return p.T("case.nothing-known")
	case len(c.Targets()) == 0:
		return p.T("case.nothing-hidden")
	case low == high:
		return p.T("case.constant")
	case !matrix.NewScorer(c.Truth, c.Observed).HiddenValuesVary():
		return p.With("case.no-spread", i18n.Args{"Range": p.Short(high-low, address.MaxDecimals)})
	case len(c.Truth.Holes()) > 0:
		return p.With("case.gaps", i18n.Args{"Count": len(c.Truth.Holes())})
	default:
		return ""
	}
}
