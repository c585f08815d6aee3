package address

import (
	"maps"
	"slices"
	"strconv"

	"matrizoculta/internal/lesson"
)

// The lessons' paths and parameters.
const (
	LessonsPath = "/aula"
	LessonNotes = "/notas"

	LessonParam = "aula"
	SlideParam  = "slide"
	AloneParam  = "sozinho"
)

// Place is where in a lesson a visitor is. It follows them off the lesson's path, so that they can come back.
type Place struct {
	// Lesson is empty outside any.
	Lesson string
	// Slide counts from 1.
	Slide int
	// Alone shows the notes, for a student with no instructor.
	Alone bool
}

// InLesson returns the address of a path within a lesson.
func InLesson(id, path string) Address { return Address{Path: LessonsPath + "/" + id + path} }

// Address returns the URL of the slide as the lesson has it.
func (p Place) Address() Address { return p.project(write("", p.params())) }

// Onto returns the address of any page with the place added, if there is one.
func (p Place) Onto(a Address) Address {
	a.Fields = slices.Concat(a.Fields, write("", p.params()).Fields)
	return a
}

// ParsePlace reads the place that a visitor has come from, on any page.
func ParsePlace(q Query) (p Place, err error) {
	err = read(q, p.params())
	return p, err
}

// project moves the address of a projected state to its lesson's path, if it has one.
func (p Place) project(state Address) Address {
	if p.Lesson == "" {
		return state
	}
	state = state.Without(LessonParam).Without(ProjectorParam)
	state.Path = InLesson(p.Lesson, "").Path
	return state
}

func (p *Place) params() []param {
	var ids []string
	for _, l := range lesson.All() {
		ids = append(ids, l.ID)
	}
	slide := param{
		read: func(q Query) error {
			l, inLesson := lesson.Find(p.Lesson)
			if !inLesson {
				return nil
			}
			p.Slide = 1
			return whole(SlideParam, &p.Slide, 1, len(l.Slides)).read(q)
		},
		write: func() []Field { return []Field{{SlideParam, strconv.Itoa(p.Slide)}} },
	}
	inLesson := p.Lesson != ""
	return []param{
		choice(LessonParam, &p.Lesson, ids...),
		slide.when(inLesson),
		flag(AloneParam, &p.Alone).when(inLesson),
	}
}

// SlideQuery returns the query of the projected page that a request to a lesson's path stands for. A
// request with no state of its own gets its slide's. One that has a state has left the lesson's path.
func SlideQuery(id string, q Query) (Query, error) {
	q = maps.Clone(q)
	q[LessonParam], q[ProjectorParam] = id, "1"
	var place Place
	if err := read(q, place.params()); err != nil {
		return nil, err
	}
	if q[ShareParam] != "" { // every state has it
		return q, nil
	}
	l, _ := lesson.Find(place.Lesson)
	state, err := ParseQuery(l.Slides[place.Slide-1].Query)
	maps.Copy(q, state)
	return q, err
}

// IsPhoto reports whether a slide's query is that of the page of photos.
func (q Query) IsPhoto() bool { return q[PhotoParam] != "" }

// IsTournament reports whether it is the tournament's. Any other is the lab's.
func (q Query) IsTournament() bool { return q[StrategyParam] == "" && !q.IsPhoto() }
