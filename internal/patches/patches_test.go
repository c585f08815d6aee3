package patches

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

// allRounds starts from the mean.
func allRounds(ctx context.Context, observed matrix.Matrix) []matrix.Matrix {
	mean, _, _ := matrix.Moments(observed.Entries())
	return slices.Collect(Rounds(ctx, observed, observed.Filled(mean), 0, RoundCount))
}

func lastRound(ctx context.Context, observed matrix.Matrix) matrix.Matrix {
	return allRounds(ctx, observed)[RoundCount-1]
}

func TestRoundsRecoverSharpEdgesAndKeepTheKnownEntries(t *testing.T) {
	truth := rings(64, 80)
	observed := hide(seeded(1), truth, 0.5)
	var errors []float64
	for round, completed := range allRounds(t.Context(), observed) {
		if fmt.Sprint(completed.Hide(observed.Holes()...)) != fmt.Sprint(observed) {
			t.Errorf("round %d changed a known entry", round)
		}
		errors = append(errors, matrix.NewScorer(truth, observed).Score(completed).Relative)
	}
	if len(errors) != RoundCount || !(errors[RoundCount-1] < min(0.05, errors[0]/4)) {
		t.Errorf("the relative errors are %.3f", errors)
	}
}

func TestRoundsDoNotDependOnTheProcessors(t *testing.T) {
	observed := hide(seeded(2), rings(130, 40), 0.6)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := lastRound(t.Context(), observed)
	runtime.GOMAXPROCS(5)
	if !slices.Equal(lastRound(t.Context(), observed).Entries(), want.Entries()) {
		t.Error("one processor and five disagree")
	}
}

func TestRoundsFollowAChangeOfUnit(t *testing.T) {
	observed := hide(seeded(3), rings(32, 32), 0.5)
	want := lastRound(t.Context(), observed)
	for _, unit := range []float64{1e-60, -1e60} { // beyond single precision
		scaled := observed.Clone()
		floats.AddConst(1000, scaled.Entries())
		floats.Scale(unit, scaled.Entries())
		got := lastRound(t.Context(), scaled).Entries()
		floats.Scale(1/unit, got)
		floats.AddConst(-1000, got)
		if !floats.EqualApprox(got, want.Entries(), 1e-3) {
			t.Errorf("the estimates differ in units of %v", unit)
		}
	}
}

func TestRoundsStayNearTheRangeOfAwkwardPictures(t *testing.T) {
	random := seeded(4)
	spike := hide(random, matrix.Zeros(40, 40), 0.5)
	spike.Set(matrix.Cell{Row: 20, Col: 20}, 255)
	for name, observed := range map[string]matrix.Matrix{
		"constant":     hide(random, matrix.Zeros(20, 20), 0.5),
		"one spike":    spike,
		"one patch":    hide(random, noise(random, Side, Side), 0.5),
		"one strip":    hide(random, noise(random, 50, Side), 0.5),
		"nearly blank": hide(random, rings(40, 40), 0.995),
		"no holes":     rings(20, 20),
	} {
		for _, x := range lastRound(t.Context(), observed).Entries() {
			if !(math.Abs(x-128) < 200) {
				t.Fatalf("%s: an entry is %v", name, x)
			}
		}
	}
}

func TestRoundsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	observed := hide(seeded(5), rings(32, 32), 0.5)
	rounds := 0
	for range Rounds(ctx, observed, observed.Filled(128), 0, RoundCount) {
		rounds++
		cancel()
	}
	if rounds != 1 {
		t.Errorf("%d rounds were yielded", rounds)
	}
}

func TestGridCoversEverySide(t *testing.T) {
	for length := Side; length < 5*Side; length++ {
		for shift := range step {
			covered := 0
			for _, start := range gridLines(length, shift) {
				if start > covered {
					t.Errorf("length %d, shift %d: entry %d is left out", length, shift, covered)
				}
				covered = start + Side
			}
			if covered != length {
				t.Errorf("length %d, shift %d: the patches end at %d", length, shift, covered)
			}
		}
	}
}
