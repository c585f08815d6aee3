package jobs_test

import (
	"context"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

func tournamentWith(s estimate.Strategy) lab.Tournament {
	return lab.Tournament{
		Specimens:  []lab.Specimen{small},
		Strategies: estimate.List{estimate.RowMean, s},
		First:      standardDraw,
		Draws:      2,
	}
}

func TestStandingsAreKeptForTheirOwnTournament(t *testing.T) {
	cache, slow := new(jobs.Cache), idleTeam("slow")
	want := tournamentWith(slow).Play()
	cache.PutStandings(tournamentWith(slow), want)
	if got, ok := cache.Standings(tournamentWith(slow)); !ok || got != want {
		t.Fatalf("got %v, want %v", got, want)
	}

	for name, change := range map[string]func(*lab.Tournament){
		"share":           func(other *lab.Tournament) { other.First.Share = 50 },
		"first draw":      func(other *lab.Tournament) { other.First.Number = 1 },
		"number of draws": func(other *lab.Tournament) { other.Draws = 3 },
		"strategy":        func(other *lab.Tournament) { other.Strategies[0] = estimate.ColumnMean },
		"version":         func(other *lab.Tournament) { other.Strategies[1].Version = "2" },
		"matrix":          func(other *lab.Tournament) { other.Specimens[0].Truth = matrix.Zeros(4, 5) },
		"mask":            func(other *lab.Tournament) { other.Specimens[0].Mask = lab.FixedMask{{}} },
	} {
		other := tournamentWith(slow)
		change(&other)
		if _, ok := cache.Standings(other); ok {
			t.Errorf("kept for another %s", name)
		}
	}
}

func TestStandingsWithAFailureAreNotKept(t *testing.T) {
	cache := new(jobs.Cache)
	tournament := tournamentWith(teamOf("broken", func(context.Context) error { return errBroken }))
	cache.PutStandings(tournament, tournament.Play())
	if standings, ok := cache.Standings(tournament); ok {
		t.Errorf("kept with failures %v", standings.Failures())
	}
}
