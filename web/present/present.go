// Package present turns the state of a page into what the page shows: it asks
// package lab for the numbers, writes them in the visitor's language, and
// builds the links to the neighbouring states. It does no I/O.
package present

import (
	"cmp"
	"strconv"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// LanguageParam sets the language on any page.
const LanguageParam = "idioma"

// Presenter draws pages in one language.
type Presenter struct {
	*i18n.Language
	// Offered are the strategies that the server offers.
	Offered estimate.List
	// Base is where a page starts: on the twelve matrices, or on a visitor's dataset.
	Base address.Selection
	// Sheet has the answers of slow strategies, and notes those that a page lacks.
	Sheet *jobs.Sheet
}

// frame puts a page's title and header around it. The links to the other
// sections carry the selection along.
func (p Presenter) frame(page view.Page, title string, here address.Address, s address.Selection) view.Page {
	page.Header.Title = title + " · " + p.T("site.name")
	page.Header.State = here.String()
	if page.Unfinished || p.Sheet.Pending() {
		page.Header.Rest = here.With(address.WaitParam, "1").String()
	}
	for _, section := range []struct {
		name string
		to   address.Address
	}{
		{"page.lab", address.NewLab(s, p.Offered).Address()},
		{"page.challenge", address.Challenge{Selection: s}.Address()},
		{"page.tournament", s.Tournament().Address()},
		{"page.exercises", address.Address{Path: address.ExercisesPath}},
		{"page.guide", address.Address{Path: address.GuidePath}},
		{"page.room", address.Address{Path: address.RoomsPath}},
		{"page.data", address.Address{Path: address.DataPath}},
	} {
		page.Header.Sections = append(page.Header.Sections,
			view.Link{Text: p.T(section.name), Href: section.to.String(), Current: section.to.Section() == here.Section()})
	}
	for _, other := range i18n.Languages() {
		if other != p.Language {
			page.Header.Languages = append(page.Header.Languages,
				view.Link{Text: other.T("site.language"), Href: here.With(LanguageParam, other.Code).String(), Lang: other.Tag.String()})
		}
	}
	return page
}

// Notice returns a page that only says what went wrong at a path.
func (p Presenter) Notice(heading, text, path string) view.Page {
	notice := view.Notice{Heading: heading, Text: text, Links: []view.Link{{Text: p.T("problem.back"), Href: "/"}}}
	if at := (address.Address{Path: path}); at.Section() == address.RoomsPath {
		notice.Links = append([]view.Link{{Text: p.T("problem.rooms"), Href: address.RoomsPath}}, notice.Links...)
	}
	return p.plainFrame(view.Page{Name: "problem", Body: view.NoticeBody(notice)}, heading, address.Address{})
}

// plainFrame is frame for a page that is about no particular case.
func (p Presenter) plainFrame(page view.Page, title string, here address.Address) view.Page {
	return p.frame(page, title, here, address.DefaultSelection())
}

// live returns a link that moves to another state with no page load.
func live(id, text, sets string, to address.Address) view.Link {
	return view.Link{ID: id, Text: text, Sets: sets, Href: to.String()}
}

// unless disables a link, which keeps its place and its focus.
func unless(pointless bool, l view.Link) view.Link {
	if pointless {
		l.Href = ""
	}
	return l
}

// clearing marks a link that also drops the page's draft.
func clearing(l view.Link) view.Link {
	l.Clears = true
	return l
}

func current(is bool, l view.Link) view.Link {
	l.Current = is
	return l
}

// formFor returns a form that keeps the state but for the parameter that it sets.
func formFor(sets string, state address.Address) view.Form {
	return view.Form{Address: state.Without(sets), Sets: sets}
}

// ordinal writes an index as people count it.
func ordinal(index int) string { return strconv.Itoa(index + 1) }

// watched has a page drawn again when a team's file is saved.
func (p Presenter) watched(page view.Page) view.Page {
	for _, s := range p.Offered {
		page.Header.Version = cmp.Or(page.Header.Version, s.Version)
	}
	return page
}

// groupToggle returns the link that brings in the second group of strategies or
// leaves it out, or nil if there are not two groups on offer.
func (p Presenter) groupToggle(on bool, to address.Address) *view.Link {
	if simple := len(p.Offered.Simple()); simple == 0 || simple == len(p.Offered) {
		return nil
	}
	toggle := current(on, live("group", p.T("scores.advanced"), address.GroupParam, to))
	return &toggle
}
