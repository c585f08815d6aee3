package present

import (
	"fmt"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lesson"
	"matrizoculta/internal/photofile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// slideState returns the address of a slide's state in its usual form. It fails if that needs a strategy not on offer.
func (p Presenter) slideState(place address.Place) (address.Address, error) {
	query, err := address.SlideQuery(place.Lesson, place.Address().Query())
	if err != nil {
		return address.Address{}, err
	}
	if sample, ok := photofile.Sample(query[address.PhotoParam]); ok {
		state, err := address.NewPhoto(query[address.PhotoParam], sample, p.Offered).Parse(query)
		return state.Address(), err
	}
	if query.IsTournament() {
		state, err := address.ParseTournament(query)
		return state.Address(), err
	}
	state, err := address.ParseLab(query, address.DefaultSelection(), p.Offered, p.Format)
	return state.Address(), err
}

// CanGive reports whether the strategies that a lesson speaks of are on offer.
func (p Presenter) CanGive(l lesson.Lesson) bool {
	for _, id := range estimate.All().Simple().IDs() {
		if _, ok := p.Offered.Find(id); !ok {
			return false
		}
	}
	for k := range l.Slides {
		if _, err := p.slideState(address.Place{Lesson: l.ID, Slide: k + 1}); err != nil {
			return false
		}
	}
	return true
}

func (p Presenter) lessonText(id, part string) string { return p.T("lesson." + id + "." + part) }

// Lessons returns the list of lessons.
func (p Presenter) Lessons() view.Page {
	var lessons view.Lessons
	for _, l := range lesson.All() {
		if !p.CanGive(l) {
			continue
		}
		start := address.Place{Lesson: l.ID, Slide: 1}
		alone := start
		alone.Alone = true
		lessons = append(lessons, view.LessonCard{
			Title:  p.lessonText(l.ID, "title"),
			About:  p.lessonText(l.ID, "about"),
			Length: p.lessonLength(l),
			Start:  onward("give-"+l.ID, p.T("lessons.give"), start.Address()),
			Links: []view.Link{
				onward("study-"+l.ID, p.T("lessons.study"), alone.Address()),
				onward("notes-"+l.ID, p.T("lessons.notes"), address.InLesson(l.ID, address.LessonNotes)),
			},
		})
	}
	return p.plainFrame(lessons.Page(), p.T("page.lessons"), address.Address{Path: address.LessonsPath})
}

// slideText returns a slide's question or notes. Their links carry the place, so that there is a way back.
func (p Presenter) slideText(l lesson.Lesson, place address.Place, part string) string {
	_, query, _ := strings.Cut(place.Onto(address.Address{}).String(), "?")
	return p.With("lesson."+l.ID+"."+l.Slides[place.Slide-1].ID+"."+part, i18n.Args{"Place": query})
}

func (p Presenter) lessonLength(l lesson.Lesson) string {
	return p.With("lessons.length", i18n.Args{"Slides": len(l.Slides), "Minutes": l.StartOf(len(l.Slides))})
}

// LessonNotes returns a lesson's notes, for printing.
func (p Presenter) LessonNotes(l lesson.Lesson) view.Page {
	notes := view.LessonNotes{Title: p.lessonText(l.ID, "title"), Length: p.lessonLength(l)}
	for k := range l.Slides {
		place := address.Place{Lesson: l.ID, Slide: k + 1}
		notes.Slides = append(notes.Slides, view.SlideNotes{
			Open:     view.Link{Text: ordinal(k), Href: place.Address().String()},
			Minutes:  fmt.Sprintf("%d–%d", l.StartOf(k), l.StartOf(k+1)),
			Question: p.slideText(l, place, "question"),
			Notes:    p.slideText(l, place, "notes"),
		})
	}
	title := notes.Title + " · " + p.T("lessons.notes")
	return p.plainFrame(notes.Page(), title, address.InLesson(l.ID, address.LessonNotes))
}

// addSlide makes a projected page, whose address is here, a slide of a lesson. The
// clicker then steps through the lesson, and the up and down arrows keep their job.
func (p Presenter) addSlide(page *view.Projector, place address.Place, here address.Address) {
	l, _ := lesson.Find(place.Lesson)
	page.Slide = &view.Slide{
		Position: fmt.Sprint(place.Slide, "/", len(l.Slides)),
		Question: p.slideText(l, place, "question"),
	}
	if place.Alone {
		page.Slide.Notes = p.slideText(l, place, "notes")
	}

	previous, next := place, place
	previous.Slide--
	next.Slide++
	back := unless(previous.Slide < 1, p.key("previous-slide", "lessons.previous", clickerBack, previous.Address()))
	if !p.isOnPath(place, here) {
		back = p.key("previous-slide", "lessons.return", clickerBack, place.Address())
	}
	forward := p.key("next-slide", "lessons.next", clickerForward, next.Address())
	if next.Slide > len(l.Slides) {
		forward = onward("next-slide", p.T("lessons.end"), address.Address{Path: address.LessonsPath})
	}
	page.Slide.Steps = []view.Link{back, forward}
}

// isOnPath reports whether a page is as its slide has it, but for how far it has been played.
func (p Presenter) isOnPath(place address.Place, here address.Address) bool {
	planned, err := p.slideState(place)
	still := func(a address.Address) string {
		return a.Without(address.StepParam).Without(address.PlayParam).String()
	}
	return err == nil && still(planned) == still(here)
}
