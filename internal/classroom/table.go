package classroom

import (
	"cmp"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// Contestant is a student, a strategy or, as the zero value, the class as a whole.
type Contestant struct {
	Seat     int64  `json:",omitzero"`
	Strategy string `json:",omitzero"`
}

// Mark is a contestant's score.
type Mark struct {
	Contestant
	matrix.Score
}

// Entry is a line of a table.
type Entry struct {
	Mark
	Name  string // a student's
	Place int
	Tied  bool
}

// Table is a ranking, best first.
type Table struct {
	Entries []Entry
	// Students counts the entries that are students'.
	Students int
	index    map[Contestant]int
}

// newTable ranks marks, but for those of students who are not among seats.
func newTable(marks []Mark, seats []Seat) Table {
	names := make(map[int64]string, len(seats))
	for _, seat := range seats {
		names[seat.ID] = seat.Name
	}
	t := Table{index: make(map[Contestant]int, len(marks))}
	for _, m := range marks {
		name, seated := names[m.Seat]
		if seated {
			t.Students++
		}
		if seated || m.Seat == 0 {
			t.Entries = append(t.Entries, Entry{Mark: m, Name: name})
		}
	}
	slices.SortStableFunc(t.Entries, func(a, b Entry) int { return cmp.Compare(a.Relative, b.Relative) })

	errors := make([]float64, len(t.Entries))
	for k, e := range t.Entries {
		errors[k] = e.Relative
	}
	places := lab.Places(errors)
	for k := range t.Entries {
		t.Entries[k].Place, t.Entries[k].Tied = places[k], lab.Tied(places, k)
		t.index[t.Entries[k].Contestant] = k
	}
	return t
}

// Find returns a contestant's entry.
func (t Table) Find(c Contestant) (Entry, bool) {
	k, ok := t.index[c]
	if !ok {
		return Entry{}, false
	}
	return t.Entries[k], true
}

// Excerpt returns, in order, the first entries, the strategies, the class and one seat.
func (t Table) Excerpt(first int, seat int64) []Entry {
	var positions []int
	for k := range min(first, len(t.Entries)) {
		positions = append(positions, k)
	}
	wanted := []Contestant{{}, {Seat: seat}}
	for _, s := range estimate.All().Simple() {
		wanted = append(wanted, Contestant{Strategy: s.ID})
	}
	for _, c := range wanted {
		if k, ok := t.index[c]; ok {
			positions = append(positions, k)
		}
	}
	slices.Sort(positions)
	var entries []Entry
	for _, k := range slices.Compact(positions) {
		entries = append(entries, t.Entries[k])
	}
	return entries
}
