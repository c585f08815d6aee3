package present

import (
	"cmp"
	"slices"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// PhotoVisit is what the page of photos shows besides its state.
type PhotoVisit struct {
	// Own has the visitor's pictures.
	Own []dataset.Dataset
	// Complaint is why the last one was not taken.
	Complaint string
}

// photoScene is one state of the page of photos, with handles on its jobs.
type photoScene struct {
	Presenter
	state address.Photo
	photo.Case
	// recoveries has a handle for each strategy while damage is on show.
	recoveries map[string]jobs.Recovery
	layers     jobs.Decomposition
}

// Photo adds the jobs that the page of photos needs to batch, and returns what draws it.
func (p Presenter) Photo(batch *jobs.Batch, state address.Photo, visit PhotoVisit) Draw {
	s := photoScene{Presenter: p, state: state, Case: state.Case()}
	switch state.Panel {
	case address.Loupe:
		s.recoveries = s.askForRecoveries(batch)
	case address.Rank:
		s.layers = askForLayers(batch, state)
	}
	return func() (view.Page, error) {
		var page view.Page
		if state.Projector {
			page = s.projector()
		} else {
			page = s.page(visit)
		}
		page.Unfinished = batch.Pending()
		title := p.photoName(state.ID, state.Name) + " · " + p.T("page.photo")
		selection := address.DefaultSelection()
		selection.Place = state.Place
		return p.frame(p.watched(page), title, state.Address(), selection), nil
	}
}

// to returns the address of the state after a change.
func (s photoScene) to(change func(*address.Photo)) address.Address {
	next := s.state
	change(&next)
	return next.Address()
}

func (p Presenter) photoName(id, fileName string) string {
	if slices.Contains(photofile.SampleIDs(), id) {
		return p.T("sample." + id + ".name")
	}
	return cmp.Or(fileName, p.T("photo.unnamed"))
}

func (s photoScene) page(visit PhotoVisit) view.Page {
	v := s.contents()
	v.Shelf = view.Shelf{Title: s.T("photo.title"), Intro: s.T("photo.intro"), Matrices: s.shelf(visit.Own)}
	v.Complaint, v.Credit = visit.Complaint, s.T("photo.sharing")
	if !s.state.Source.IsGrey() {
		toggle := s.to(func(next *address.Photo) { next.Grey = !next.Grey })
		v.Grey = new(current(s.state.Grey, relative("grey", s.T("photo.grey"), toggle)))
	}
	if s.state.IsSample() {
		v.Credit = s.T("sample." + s.state.ID + ".credit")
	}
	if slices.ContainsFunc(visit.Own, func(d dataset.Dataset) bool { return d.ID == s.state.ID }) {
		v.Delete = new(address.InData(s.state.ID, address.DataDelete))
	}
	for _, panel := range address.PhotoPanels() {
		v.Tabs = append(v.Tabs, s.tab(panel))
	}
	page := v.Page()
	project := s.to(func(next *address.Photo) {
		next.Projector = true
		if next.Panel == address.Loupe {
			next.Cell = nil // or the loupe would stand in for the scores
		}
	})
	page.Header.Tools = []view.Link{onward("project", s.T("projector.enter"), project)}
	return page
}

// contents returns the parts that depend on the panel.
func (s photoScene) contents() (v view.Photo) {
	switch s.state.Panel {
	case address.Rank:
		v = s.byRank()
	case address.Patches:
		v = s.byPatches()
	default:
		v = s.recovery()
	}
	size := i18n.Args{"Rows": s.Truth.Rows, "Cols": s.Truth.Cols, "Count": len(s.Truth.Channels)}
	v.Caption = view.Caption{Name: s.photoName(s.state.ID, s.state.Name), Description: s.With("photo.size", size)}
	return v
}

func (s photoScene) tab(panel address.Panel) view.Link {
	to := s.to(func(next *address.Photo) { next.Panel = panel })
	link := choice("tab-"+string(panel), s.T("photo.tab-"+string(panel)), to, address.PanelParam)
	return current(panel == s.state.Panel, link)
}

// shelf lists the samples, the visitor's pictures, and someone else's if that is on show.
func (s photoScene) shelf(own []dataset.Dataset) (all []view.Thumbnail) {
	add := func(id, name string, source photo.Photo) {
		next := s.state
		if id != next.ID {
			next = next.With(id, source)
		}
		link := choice("photo-"+id, i18n.Quote(s.photoName(id, name), 16), next.Address(),
			address.PhotoParam, address.CellParam, address.StrokesParam)
		picture := next.Image(address.Thumbnail).String()
		all = append(all, view.Thumbnail{Link: current(id == s.state.ID, link), Picture: picture})
	}
	for _, id := range photofile.SampleIDs() {
		source, _ := photofile.Sample(id)
		add(id, "", source)
	}
	for _, d := range own {
		add(d.ID, d.Name, photo.Photo{Rows: d.Reading.Picture.Rows, Cols: d.Reading.Picture.Cols})
	}
	if !slices.ContainsFunc(all, func(t view.Thumbnail) bool { return t.Current }) {
		add(s.state.ID, s.state.Name, s.state.Source)
	}
	return all
}

// picture returns one of the state's images that has the photo's shape.
func (s photoScene) picture(name string, which address.Image) view.Picture {
	return view.Picture{Name: name, Href: s.state.Image(which).String(), Rows: s.Truth.Rows, Cols: s.Truth.Cols}
}

// selectable gives a picture a cursor, with a square of that side.
func (s photoScene) selectable(p view.Picture, side int) view.Picture {
	isShown := s.state.Cell != nil || s.state.Panel == address.Patches
	p.Cursor, p.Side = cursor(s.state.Pixel(), isShown, s.state.Address().Without(address.CellParam)), side
	return p
}

// download returns the link that saves an image.
func (s photoScene) download(image address.Address) *view.Link {
	return new(onward("download", s.T("photo.download"), image.With(address.DownloadParam, "1")))
}
