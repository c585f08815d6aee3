package classroom

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// Results are those of a revealed round. They never change, so all can share them.
type Results struct {
	Round int
	Kind  string
	Names *lab.Names
	lab.Case
	// Ranking has the students who answered, the strategies and the class.
	Ranking Table
	// Standings ranks all by their mean relative error up to this round. A round
	// that a student missed counts as the global mean's error in it.
	Standings Table
	// Guesses has every guess for each hole, in ascending order.
	Guesses map[matrix.Cell][]float64
	// Medians are the class's own guesses. A hole that all left blank has none.
	Medians map[matrix.Cell]float64
	// Beaten counts, by strategy, the students with a lower error than its own.
	Beaten map[string]int

	// roll is different for any other set of seats, as a new seat has a higher id than all before it.
	roll   string
	totals map[Contestant]float64 // the sums behind Standings
	missed float64                // the sum for someone who missed every round
}

// Contestant is a student, a strategy or, as the zero value, the class as a whole.
type Contestant struct {
	Seat     int64
	Strategy string
}

// Entry is a line of a table.
type Entry struct {
	Contestant
	Name string // a student's
	matrix.Score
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

func newTable(entries []Entry) Table {
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Relative, b.Relative) })
	errors := make([]float64, len(entries))
	for k, e := range entries {
		errors[k] = e.Relative
	}
	t := Table{Entries: entries, index: make(map[Contestant]int, len(entries))}
	places := lab.Places(errors)
	for k := range entries {
		entries[k].Place, entries[k].Tied = places[k], lab.Tied(places, k)
		t.index[entries[k].Contestant] = k
		if entries[k].Seat != 0 {
			t.Students++
		}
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

// revealed returns the results of the revealed rounds.
func (r *Room) revealed() []*Results {
	for _, round := range r.record.Rounds[len(r.results):] {
		if round == r.current() && !round.Revealed { // an earlier one is over, whatever the disk was told
			break
		}
		before := &Results{}
		if len(r.results) > 0 {
			before = r.results[len(r.results)-1]
		}
		results := score(round, r.record.Seats)
		results.addUp(before, r.record.Seats)
		if seats := r.record.Seats; len(seats) > 0 {
			results.roll = fmt.Sprint(len(seats), "-", seats[len(seats)-1].ID)
		}
		r.results = append(r.results, results)
	}
	return r.results
}

// score marks a round. A draw leaves something known, so nothing here can fail.
func score(round *Round, seats []Seat) *Results {
	results := &Results{
		Round: round.Number, Kind: round.Kind, Names: round.Names, Case: round.Case,
		Guesses: map[matrix.Cell][]float64{}, Medians: map[matrix.Cell]float64{}, Beaten: map[string]int{},
	}
	holes := round.Targets()
	var entries []Entry
	for _, seat := range seats {
		if answer := round.Answers[seat.ID]; answer != nil {
			guesses := byCell(holes, answer)
			_, score, _ := round.Guess(guesses)
			entries = append(entries, Entry{Contestant: Contestant{Seat: seat.ID}, Name: seat.Name, Score: score})
			for cell, guess := range guesses {
				results.Guesses[cell] = append(results.Guesses[cell], guess)
			}
		}
	}
	students := entries

	for cell, guesses := range results.Guesses {
		slices.Sort(guesses)
		results.Medians[cell] = (guesses[(len(guesses)-1)/2] + guesses[len(guesses)/2]) / 2
	}
	if len(students) > 0 {
		_, score, _ := round.Guess(results.Medians)
		entries = append(entries, Entry{Score: score})
	}

	for _, a := range round.TrySimple() {
		entries = append(entries, Entry{Contestant: Contestant{Strategy: a.Strategy.ID}, Score: a.Score})
		for _, student := range students {
			if student.Relative < a.Relative-lab.TieTolerance {
				results.Beaten[a.Strategy.ID]++
			}
		}
	}
	results.Ranking = newTable(entries)
	return results
}

// addUp makes the standings from those of the round before.
func (r *Results) addUp(before *Results, seats []Seat) {
	baseline, _ := r.Ranking.Find(Contestant{Strategy: estimate.GlobalMean.ID})
	r.totals, r.missed = map[Contestant]float64{}, before.missed+baseline.Relative

	var entries []Entry
	add := func(c Contestant, name string) {
		total, ok := before.totals[c]
		if !ok {
			total = before.missed
		}
		entry, ok := r.Ranking.Find(c)
		if !ok {
			entry = baseline
		}
		r.totals[c] = total + entry.Relative
		entries = append(entries, Entry{Contestant: c, Name: name, Score: matrix.Score{Typical: math.NaN(), Relative: r.totals[c] / float64(r.Round)}})
	}
	for _, seat := range seats {
		add(Contestant{Seat: seat.ID}, seat.Name)
	}
	add(Contestant{}, "")
	for _, s := range estimate.All().Simple() {
		add(Contestant{Strategy: s.ID}, "")
	}
	r.Standings = newTable(entries)
}
