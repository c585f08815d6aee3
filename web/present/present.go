// Package present turns the state of a page into what the page shows: it asks
// package lab for the numbers, writes them in the visitor's language, and
// builds the links to the neighbouring states. It does no I/O.
package present

import (
	"strconv"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Presenter draws pages in one language.
type Presenter struct {
	*i18n.Language
	// Offered are the strategies that the server offers.
	Offered estimate.List
	// Base is where a page starts: on the twelve matrices, or on a visitor's dataset.
	Base address.Selection
}

// Draw returns a page from the results of its jobs, as they stand. It starts no work.
type Draw func() (view.Page, error)

// frame puts a page's title and header around it. The links to the other
// sections carry the selection along.
func (p Presenter) frame(page view.Page, title string, here address.Address, s address.Selection) view.Page {
	page.Header.Title = title + " · " + p.T("site.name")
	page.Header.State = here.String()
	if page.Unfinished {
		page.Header.Rest = here.With(address.WaitParam, "1").String()
	}
	section := func(id, name string, to address.Address) view.Link {
		return current(to.Section() == here.Section(), onward(id, p.T(name), to))
	}
	plain := func(path string) address.Address { return s.Place.Onto(address.Address{Path: path}) }
	page.Header.Sections = []view.Link{
		section("to-lab", "page.lab", address.NewLab(s, p.Offered).Unfilled().Address()),
		section("to-challenge", "page.challenge", address.Challenge{Selection: s}.Address()),
		section("to-rooms", "page.room", plain(address.RoomsPath)),
		section("to-exercises", "page.exercises", plain(address.ExercisesPath)),
	}
	page.Header.More = []view.Link{
		section("to-photo", "page.photo", plain(address.PhotoPath)),
		section("to-guide", "page.guide", plain(address.GuidePath)),
		section("to-lessons", "page.lessons", plain(address.LessonsPath)),
		section("to-tournament", "page.tournament", s.Tournament().Address()),
		section("to-data", "page.data", plain(address.DataPath)),
	}
	if s.Place.Lesson != "" {
		page.Header.Tools = append(page.Header.Tools, onward("to-lesson", p.T("lessons.resume"), s.Place.Address()))
	}
	for _, other := range i18n.Languages() {
		if other != p.Language {
			link := onward("in-"+other.Code, other.T("site.language"), here.With(address.LanguageParam, other.Code))
			link.Lang = other.Tag.String()
			page.Header.Languages = append(page.Header.Languages, link)
		}
	}
	return page
}

// Notice returns a page that only says what went wrong at a path.
func (p Presenter) Notice(heading, text, path string) view.Page {
	notice := view.Notice{Heading: heading, Text: text, Links: []view.Link{{Text: p.T("problem.back"), Href: "/"}}}
	section := address.Address{Path: path}.Section()
	waysBack := map[string]string{address.RoomsPath: "problem.rooms", address.PhotoPath: "problem.photos"}
	if id, ok := waysBack[section]; ok {
		notice.Links = append([]view.Link{{Text: p.T(id), Href: section}}, notice.Links...)
	}
	return p.plainFrame(view.Page{Name: "problem", Body: view.NoticeBody(notice)}, heading, address.Address{})
}

// plainFrame is frame for a page that is about no particular case.
func (p Presenter) plainFrame(page view.Page, title string, here address.Address) view.Page {
	s := address.DefaultSelection()
	s.Place = p.Base.Place
	return p.frame(page, title, s.Place.Onto(here), s)
}

// ordinal writes an index as people count it.
func ordinal(index int) string { return strconv.Itoa(index + 1) }

// watched has a page drawn again when a team's file is saved.
func (p Presenter) watched(page view.Page) view.Page {
	for _, s := range p.Offered {
		if s.Kind == estimate.TeamFunction {
			page.Header.Watch = address.Watch(s.Version).String()
		}
	}
	return page
}

// groupToggle returns the link that brings in the second group of strategies or
// leaves it out, or nil if there are not two groups on offer.
func (p Presenter) groupToggle(on bool, to address.Address) *view.Link {
	if simple := len(p.Offered.Simple()); simple == 0 || simple == len(p.Offered) {
		return nil
	}
	toggle := current(on, relative("group", p.T("scores.advanced"), to))
	return &toggle
}
