package lab

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Standings sums up the heats of a tournament as they come.
type Standings struct {
	// Cells has the relative errors by specimen and then by strategy.
	Cells [][]Summary
	// Overall has, for each strategy, its mean over the specimens in each heat.
	Overall []Summary
	// Wins counts the cases that each strategy won, alone or tied.
	Wins []int
	// Heats and Cases count what has been added.
	Heats, Cases int
}

// NewStandings returns the standings of t before any heat.
func (t Tournament) NewStandings() *Standings {
	s := &Standings{Overall: make([]Summary, len(t.Strategies)), Wins: make([]int, len(t.Strategies))}
	for range t.Specimens {
		s.Cells = append(s.Cells, make([]Summary, len(t.Strategies)))
	}
	return s
}

// Play runs the whole tournament.
func (t Tournament) Play() *Standings {
	standings := t.NewStandings()
	_ = standings.Play(context.Background(), t) // it is never cancelled
	return standings
}

// Play adds the heats of t, until ctx is done. Its only error is ctx's.
func (s *Standings) Play(ctx context.Context, t Tournament) error {
	for heat := range t.Heats(ctx) {
		s.Add(heat)
	}
	return ctx.Err()
}

// Add counts one more heat.
func (s *Standings) Add(heat Heat) {
	inHeat := make([]Summary, len(s.Overall))
	errors := make([]float64, len(s.Overall))
	for m, results := range heat.Results {
		for k, result := range results {
			errors[k] = result.Relative
			s.Cells[m][k].add(result.Relative)
			s.Cells[m][k].Err = cmp.Or(s.Cells[m][k].Err, result.Err)
			s.Overall[k].Err = cmp.Or(s.Overall[k].Err, result.Err)
			inHeat[k].add(result.Relative)
		}
		for k, place := range Places(errors) {
			if place == 1 {
				s.Wins[k]++
			}
		}
		s.Cases++
	}
	for k := range inHeat {
		s.Overall[k].add(inHeat[k].Mean())
	}
	s.Heats++
}

// WinShare returns the fraction of the cases that a strategy won.
func (s *Standings) WinShare(strategy int) float64 {
	return float64(s.Wins[strategy]) / float64(s.Cases)
}

// PlacesByMean ranks summaries as [Places] does.
func PlacesByMean(summaries []Summary) []int {
	means := make([]float64, len(summaries))
	for k, s := range summaries {
		means[k] = s.Mean()
	}
	return Places(means)
}

// Summary describes a run of errors, leaving out the undefined ones.
type Summary struct {
	Low, High float64
	// Err is the first failure in the run. A run with one has no mean, and so no place.
	Err           error
	count         float64
	mean, squares float64 // Welford's running terms
}

func (s *Summary) add(x float64) {
	if math.IsNaN(x) {
		return
	}
	if s.count == 0 {
		s.Low, s.High = x, x
	}
	s.Low, s.High = min(s.Low, x), max(s.High, x)
	s.count++
	step := x - s.mean
	s.mean += step / s.count
	s.squares += step * (x - s.mean)
}

// Mean returns the mean, or NaN if there is no error to average.
func (s Summary) Mean() float64 {
	if s.count == 0 || s.Err != nil {
		return math.NaN()
	}
	return s.mean
}

// Spread returns the standard deviation, with divisor n as in the relative error.
func (s Summary) Spread() float64 {
	if s.Err != nil {
		return math.NaN()
	}
	return math.Sqrt(s.squares / s.count)
}

// Failure is a way in which a strategy failed, and on which specimens.
type Failure struct {
	Strategy  int
	Err       error
	Specimens []int
}

// Failures returns each strategy's failures, with those that read alike as one.
func (s *Standings) Failures() []Failure {
	var failures []Failure
	for k := range s.Overall {
		for m, cells := range s.Cells {
			err := cells[k].Err
			if err == nil {
				continue
			}
			same := slices.IndexFunc(failures, func(f Failure) bool {
				return f.Strategy == k && f.Err.Error() == err.Error()
			})
			if same < 0 {
				same, failures = len(failures), append(failures, Failure{Strategy: k, Err: err})
			}
			failures[same].Specimens = append(failures[same].Specimens, m)
		}
	}
	return failures
}
