package ensemble

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"matrizoculta/internal/matrix"
)

// rings has sharp edges in every direction, and no low rank.
func rings(rows, cols int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(i, j int) float64 {
		return 128 + 100*math.Tanh(3*math.Sin(math.Hypot(float64(i+9), float64(j+20))/2))
	})
}

// crossFlag has rank two.
func crossFlag() matrix.Matrix {
	return matrix.Generate(104, 120, func(i, j int) float64 {
		if 40 <= i && i < 58 || 30 <= j && j < 48 {
			return 210
		}
		return 60
	})
}

func shuffled(random *rand.Rand, m matrix.Matrix) matrix.Matrix {
	rows, cols := random.Perm(m.Rows()), random.Perm(m.Cols())
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return m.At(rows[i], cols[j]) })
}

func hideWhere(m matrix.Matrix, hidden func(i, j int) bool) matrix.Matrix {
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 {
		if hidden(i, j) {
			return math.NaN()
		}
		return m.At(i, j)
	})
}

// trialOf returns the zero Trial for a member that was not tried.
func trialOf(r Result, id string) Trial {
	if k := slices.IndexFunc(r.Trials, func(t Trial) bool { return t.ID == id }); k >= 0 {
		return r.Trials[k]
	}
	return Trial{}
}

func TestWhatLooksLikeAPicture(t *testing.T) {
	random := seeded(1)
	walks := normal(random, 200, 40)
	for k := walks.Cols(); k < len(walks.Entries()); k++ {
		walks.Entries()[k] += walks.Entries()[k-walks.Cols()]
	}
	bands := matrix.Generate(70, 70, func(_, j int) float64 { return float64(j / 25) })
	for name, c := range map[string]struct {
		m    matrix.Matrix
		want bool
	}{
		"mostly hidden":   {hide(random, rings(128, 128), 0.9), true},
		"every other row": {hideWhere(rings(70, 70), func(i, _ int) bool { return i%2 == 0 }), true},
		"vertical bands":  {bands, true},
		"shuffled":        {shuffled(random, rings(128, 128)), false},
		"small":           {rings(40, 40), false},
		"narrow":          {rings(500, 12), false},
		"low rank":        {lowRank(random, 100, 100, 3, 0.1), false},
		"time series":     {walks, false},
	} {
		if got := looksLikePicture(c.m); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestPatchesWinOnAPictureWhateverItsDamage(t *testing.T) {
	truth := rings(104, 112)
	for name, observed := range map[string]matrix.Matrix{
		"scattered": hide(seeded(2), truth, 0.7),
		"scratches": hideWhere(truth, func(i, j int) bool { return (i+2*j)%50 < 6 }),
		"rows":      hideWhere(truth, func(i, _ int) bool { return i%13 < 3 }),
		"a block":   hideWhere(truth, func(i, j int) bool { return i/20 == 2 && j/20 == 2 }),
	} {
		r, completed := fit(t, observed)
		got := relativeError(truth, observed, completed)
		surface := relativeError(truth, observed, standardised(multigridPlate)(t.Context(), observed))
		if weight := trialOf(r, "patches").Weight; weight < 0.8 || !(got < surface/2) {
			t.Errorf("%s: the weight is %v and the error %v, where a surface has %v", name, weight, got, surface)
		}
		if trialOf(r, "low-rank-effects").ID == "" || trialOf(r, "low-rank").ID != "" {
			t.Errorf("%s: just one low-rank model should be tried", name)
		}
	}
}

func TestLowRankWinsOnAFlagAndWhenItIsShuffled(t *testing.T) {
	flag := crossFlag()
	for name, truth := range map[string]matrix.Matrix{"in order": flag, "shuffled": shuffled(seeded(3), flag)} {
		// The block takes two corners of the crossing, which no patch nearby could explain.
		observed := hideWhere(truth, func(i, j int) bool { return 20 <= i && i < 52 && 24 <= j && j < 56 })
		r, completed := fit(t, observed)
		wantClose(t, name, completed.Entries(), truth.Entries(), 0.01)
		if trialOf(r, "low-rank").ID == "" {
			t.Errorf("%s: the other low-rank models were not tried", name)
		}
	}
}

// The first low-rank model to be tried is far behind the patches here, and yet a variant is nearly exact.
func TestVariantsAreTriedOnASmoothMap(t *testing.T) {
	truth := matrix.Generate(200, 200, func(i, j int) float64 {
		return math.Cos(math.Hypot(float64(i-90), float64(j-70)) / 9)
	})
	observed := hide(seeded(1), truth, 0.8)
	if _, completed := fit(t, observed); !(relativeError(truth, observed, completed) < 0.002) {
		t.Errorf("the relative error is %v", relativeError(truth, observed, completed))
	}
}

func TestMultigridPlateCrossesAWideHole(t *testing.T) {
	truth := matrix.Generate(101, 99, func(i, j int) float64 { return float64(2*i + j) })
	observed := hideWhere(truth, func(i, j int) bool { return 20 <= min(i, j) && max(i, j) < 80 })
	wantClose(t, "a plane", multigridPlate(t.Context(), observed).Entries(), truth.Entries(), 1)
}

func TestDraftsImproveAndEndInTheSameResult(t *testing.T) {
	truth := rings(104, 104)
	observed := hide(seeded(4), truth, 0.6)
	var drafts []matrix.Matrix
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	if _, err := Fit(t.Context(), observed, func(draft matrix.Matrix) { drafts = append(drafts, draft) }); err != nil {
		t.Fatal(err)
	}
	var scores []float64
	for k, draft := range drafts {
		scores = append(scores, relativeError(truth, observed, draft))
		if fmt.Sprint(draft.Hide(observed.Holes()...)) != fmt.Sprint(observed) || draft.Holes() != nil {
			t.Errorf("draft %d has a hole, or changes a known entry", k)
		}
		if k > 0 && !(scores[k] < 1.05*scores[k-1]) {
			t.Errorf("the errors go up: %.3f", scores)
		}
	}
	if len(drafts) < 5 || !(scores[0] < 0.5) {
		t.Fatalf("the errors are %.3f", scores)
	}
	runtime.GOMAXPROCS(1)
	_, completed := fit(t, observed)
	wantClose(t, "last draft", drafts[len(drafts)-1].Entries(), completed.Entries(), 0)
}

func TestNoDraftFollowsCancellation(t *testing.T) {
	observed := hide(seeded(5), rings(64, 64), 0.6)
	for last := range 3 {
		ctx, cancel := context.WithCancel(t.Context())
		if last == 0 {
			cancel()
		}
		drafts := 0
		_, err := Fit(ctx, observed, func(matrix.Matrix) {
			drafts++
			if drafts == last {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) || drafts != last {
			t.Errorf("cancelled at draft %d: %d drafts, and err = %v", last, drafts, err)
		}
	}
}
