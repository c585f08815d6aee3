// Package lesson holds the lessons. Each is a sequence of states of the lab, the tournament or a
// photo. A slide's question and notes are in the messages, under its lesson's id and its own.
package lesson

import "slices"

// Lesson is one class.
type Lesson struct {
	ID     string
	Slides []Slide
}

// Slide is a live page with a question for the class.
type Slide struct {
	ID      string
	Minutes int
	// Query is the state, as in a URL: a photo's if it names one, the lab's if a strategy, or else the tournament's.
	Query string
}

// All returns the lessons, in the order in which they are given.
func All() []Lesson { return []Lesson{means(), lowRank()} }

// Find returns the lesson with that id.
func Find(id string) (Lesson, bool) {
	all := All()
	k := slices.IndexFunc(all, func(l Lesson) bool { return l.ID == id })
	if k < 0 {
		return Lesson{}, false
	}
	return all[k], true
}

// StartOf returns the minute at which the slide with that index starts. For the number of slides, it is the end.
func (l Lesson) StartOf(index int) (minute int) {
	for _, s := range l.Slides[:index] {
		minute += s.Minutes
	}
	return minute
}
