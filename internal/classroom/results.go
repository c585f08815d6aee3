package classroom

import (
	"context"
	"math"
	"slices"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

// Results are those of the latest round, once it is revealed. They never change, so all can share them.
type Results struct {
	// Case, Guesses and Medians are empty if the round is erased.
	lab.Case
	// Guesses has every guess for each hole, in ascending order.
	Guesses map[matrix.Cell][]float64
	// Medians are the class's own guesses. A hole that all left blank has none.
	Medians map[matrix.Cell]float64
	// Ranking has the students who answered, the strategies and the class.
	Ranking   Table
	Standings Standings

	marks []Mark
	// present counts the seats that were there at the reveal and still are.
	present int
}

// Beaten counts the students with a lower error than an entry of the ranking.
func (r *Results) Beaten(rival Entry) (count int) {
	for _, e := range r.Ranking.Entries {
		if e.Seat != 0 && e.Relative < rival.Relative-lab.TieTolerance {
			count++
		}
	}
	return count
}

// currentResults returns the results of the latest round, which must be revealed.
func (r *Room) currentResults() *Results {
	if r.results != nil {
		return r.results
	}
	round := *r.current()
	results := &Results{marks: round.Marks}
	if !round.Erased {
		results = mark(&round, r.record.Seats, r.answers)
	}
	round.Marks = results.marks
	results.Ranking = newTable(round.Marks, r.record.Seats)
	results.Standings = newStandings(append(slices.Clip(r.record.Rounds[:round.Number-1]), &round), r.record.Seats)
	results.present = len(presentAt(round.Number, r.record.Seats))
	r.results = results
	return results
}

// mark scores a round's answers. A draw leaves something known, so nothing here can fail.
func mark(round *Round, seats []Seat, answers map[int64]Answer) *Results {
	results := &Results{Case: round.Case, Guesses: map[matrix.Cell][]float64{}, Medians: map[matrix.Cell]float64{}}
	targets := round.Targets()
	for _, seat := range seats {
		if !answers[seat.ID].Given() {
			continue
		}
		guesses := answers[seat.ID].ByCell(targets)
		_, score, _ := round.Guess(guesses)
		results.marks = append(results.marks, Mark{Contestant{Seat: seat.ID}, score})
		for cell, guess := range guesses {
			results.Guesses[cell] = append(results.Guesses[cell], guess)
		}
	}

	for cell, guesses := range results.Guesses {
		slices.Sort(guesses)
		results.Medians[cell] = (guesses[(len(guesses)-1)/2] + guesses[len(guesses)/2]) / 2
	}
	if len(results.marks) > 0 {
		_, score, _ := round.Guess(results.Medians)
		results.marks = append(results.marks, Mark{Score: score})
	}
	for _, a := range round.TrySimple() {
		results.marks = append(results.marks, Mark{Contestant{Strategy: a.Strategy.ID}, a.Score})
	}
	return results
}

// presentAt returns the seats that were taken before a round was revealed.
func presentAt(round int, seats []Seat) []Seat {
	return slices.DeleteFunc(slices.Clone(seats), func(s Seat) bool { return s.JoinedAfter >= round })
}

// Standings rank all by their mean relative error over the rounds that were not
// practice. A round that a student missed counts as the global mean's error in
// it, and a student who came after the last of them has no place yet.
type Standings struct {
	Table
	Rounds int
}

// newStandings adds up rounds, which all have their marks.
func newStandings(rounds []*Round, seats []Seat) Standings {
	counted := slices.DeleteFunc(slices.Clone(rounds), func(round *Round) bool { return round.Practice })
	if len(counted) == 0 {
		return Standings{}
	}
	var means []Mark
	for _, seat := range presentAt(counted[len(counted)-1].Number, seats) {
		means = append(means, Mark{Contestant: Contestant{Seat: seat.ID}})
	}
	means = append(means, Mark{})
	for _, id := range estimate.All().Simple().IDs() {
		means = append(means, Mark{Contestant: Contestant{Strategy: id}})
	}

	errors := map[Contestant]float64{}
	for _, round := range counted {
		clear(errors)
		for _, m := range round.Marks {
			errors[m.Contestant] = m.Relative
		}
		for k := range means {
			relative, answered := errors[means[k].Contestant]
			if !answered {
				relative = errors[Contestant{Strategy: estimate.GlobalMean.ID}]
			}
			means[k].Relative += relative
		}
	}
	for k := range means {
		means[k].Score = matrix.Score{Typical: math.NaN(), Relative: means[k].Relative / float64(len(counted))}
	}
	return Standings{newTable(means, seats), len(counted)}
}

// Report is the whole game so far, for the host's files.
type Report struct {
	Code  string
	Seats []Seat
	// Rounds are those that were revealed, each with its marks.
	Rounds []*Round
}

// Report returns the game so far.
func (r *Room) Report(ctx context.Context) (report Report, err error) {
	err = r.locked(ctx, func(context.Context) error {
		report = Report{Code: r.Code(), Seats: slices.Clone(r.record.Seats), Rounds: slices.Clone(r.revealed())}
		if current := r.current(); current != nil && current.Revealed {
			marked := *current
			marked.Marks = r.currentResults().marks
			report.Rounds[marked.Number-1] = &marked
		}
		return nil
	})
	return report, err
}

// Ranking returns the ranking of one of the report's rounds.
func (r Report) Ranking(round *Round) Table { return newTable(round.Marks, r.Seats) }

// Standings returns the standings after its last round.
func (r Report) Standings() Standings { return newStandings(r.Rounds, r.Seats) }
