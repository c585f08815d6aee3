package handler

import (
	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/lesson"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/problem"
)

func showLessons(x *exchange.Exchange) error { return x.Show(x.Pages.Lessons()) }

// findLesson finds only one whose strategies are all on offer.
func findLesson(x *exchange.Exchange) (lesson.Lesson, error) {
	l, ok := lesson.Find(chi.URLParam(x.Request, "id"))
	if !ok || !x.Pages.CanGive(l) {
		return l, problem.ErrNotFound
	}
	return l, nil
}

func showLessonNotes(x *exchange.Exchange) error {
	l, err := findLesson(x)
	if err != nil {
		return err
	}
	return x.Show(x.Pages.LessonNotes(l))
}

// showSlide serves three pages at one path, so that a lesson never loads a page and leaves full screen.
func (s *Site) showSlide(x *exchange.Exchange) error {
	l, err := findLesson(x)
	if err != nil {
		return err
	}
	query, err := address.SlideQuery(l.ID, x.Query)
	if err != nil {
		return err
	}
	x.Query = query
	switch {
	case query.IsPhoto():
		return s.showPhoto(x)
	case query.IsTournament():
		return s.showTournament(x)
	default:
		return s.showLab(x)
	}
}
