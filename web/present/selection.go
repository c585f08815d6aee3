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

// matrixParams are those that another matrix replaces or leaves behind.
var matrixParams = []string{
	address.MatrixParam, address.EntriesParam, address.RankParam, address.CellParam, address.PeerParam,
	address.HideParam, address.RevealParam, address.InputPrefix, address.NewValuePrefix,
}

// thumbnails returns a link to each matrix that a page can move to, and from a
// dataset a way back to the twelve.
func (p Presenter) thumbnails(
	from address.Selection,
	specimens []lab.Specimen,
	picture func(k int) string,
	to func(address.Selection) address.Address,
) []view.Thumbnail {
	var thumbnails []view.Thumbnail
	for k, s := range specimens {
		link := choice("matrix-"+s.ID, p.matrixName(s.Identity), to(from.At(s, from.Draw)), matrixParams...)
		if s.ID == from.Specimen.ID {
			link.Current, link.Sets = true, address.MatrixParam // what was typed stays
		}
		thumbnails = append(thumbnails, view.Thumbnail{Link: link, Picture: picture(k)})
	}
	if from.Data != "" {
		back := onward("to-twelve", p.T("data.back"), to(address.DefaultSelection()))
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

// atDraw returns the address of a page at another draw.
type atDraw func(lab.Draw) address.Address

// drawControls builds the slider and the two buttons.
func (p Presenter) drawControls(d lab.Draw, count string, at atDraw) *view.DrawControls {
	next, standard := d, d
	next.Number, standard.Number = d.Number%lab.MaxDraw+1, 0
	return &view.DrawControls{
		Form:  formFor(address.ShareParam, at(d)),
		Share: d.Share, Min: lab.MinShare, Max: lab.MaxShare, Step: lab.ShareStep, Count: count,
		Another:  relative("another-draw", p.T("draw.another"), at(next)),
		Standard: unless(d.Number == 0, relative("standard-draw", p.T("draw.standard"), at(standard))),
	}
}

// caseControls are the draw controls of a page about one matrix.
func (p Presenter) caseControls(s address.Selection, c lab.Case, at atDraw) *view.DrawControls {
	if !s.Specimen.Mask.FollowsDraw() {
		return nil
	}
	count := i18n.Args{"Part": len(c.Targets()), "Whole": s.Specimen.Size() - len(c.Truth.Holes())}
	return p.drawControls(s.Draw, p.With("word.of", count), at)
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
