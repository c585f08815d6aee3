package jobs_test

import (
	"errors"
	"os"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

func TestASecondBatchGetsTheCachedResult(t *testing.T) {
	cache, slow := new(jobs.Cache), newTeam("slow")
	early, late := cache.NewBatch(), cache.NewBatch()
	earlyTrial := early.AddTrial(smallCase, estimate.List{slow.Strategy}, "")
	want := attempt(t, cache, smallCase, slow.Strategy).Score

	runAll(t, early) // its job was added before there was a result
	lateTrial := late.AddTrial(small.Case(standardDraw), estimate.List{slow.Strategy}, "")
	if late.Pending() || slow.calls != 1 {
		t.Errorf("pending %t after %d calls", late.Pending(), slow.calls)
	}
	for _, trial := range []jobs.Trial{earlyTrial, lateTrial} {
		if got := trial.Attempts()[0].Score; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAResultAnswersNoOtherQuestion(t *testing.T) {
	cache, slow := new(jobs.Cache), idleTeam("slow")
	attempt(t, cache, smallCase, slow)
	attempt(t, cache, smallCase, estimate.ALS)

	newer, ranked := slow, estimate.ALS
	newer.Version, ranked.Rank = "2", 1
	for name, s := range map[string]estimate.Strategy{"id": estimate.SVD, "version": newer, "rank": ranked} {
		if isCached(cache, smallCase, s) {
			t.Errorf("cached for another %s", name)
		}
	}

	hole := smallCase.Observed.Holes()[0]
	revealed := lab.Edits{Revealed: []matrix.Cell{hole}}.Apply(smallCase)
	reshape := func(m matrix.Matrix) matrix.Matrix { return matrix.New(m.Cols(), m.Rows(), m.Entries()) }
	for name, c := range map[string]lab.Case{
		"matrix": specimen(3, 3).Case(standardDraw),
		"shape":  {Truth: reshape(smallCase.Truth), Observed: reshape(smallCase.Observed)},
		"draw":   small.Case(lab.Draw{Share: lab.DefaultShare, Number: 1}),
		"edit":   revealed,
	} {
		if isCached(cache, c, slow) {
			t.Errorf("cached for another %s", name)
		}
	}
}

func TestAnEditedHoleIsScoredAgainWithTheCachedFit(t *testing.T) {
	cache, slow := new(jobs.Cache), newTeam("slow")
	attempt(t, cache, smallCase, slow.Strategy)
	edited := lab.Edits{Values: map[matrix.Cell]float64{smallCase.Observed.Holes()[0]: 100}}.Apply(smallCase)
	got := attempt(t, cache, edited, slow.Strategy).Score
	if slow.calls != 1 {
		t.Errorf("%d calls", slow.calls)
	}
	if want := directScore(edited, slow.Strategy); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFailuresAreCachedButTimeoutsAreNot(t *testing.T) {
	for failure, wantCalls := range map[error]int{errBroken: 1, os.ErrDeadlineExceeded: 2} {
		cache, failing := new(jobs.Cache), newTeam("failing")
		failing.err = failure
		for range 2 {
			if err := attempt(t, cache, smallCase, failing.Strategy).Err; !errors.Is(err, failure) {
				t.Errorf("got %v, want %v", err, failure)
			}
		}
		if failing.calls != wantCalls {
			t.Errorf("%v: %d calls for two trials", failure, failing.calls)
		}

		cache, failing.calls = new(jobs.Cache), 0
		for range 2 {
			b := cache.NewBatch()
			b.Series(small, lab.Edits{}).AddPoint(failing.Strategy, standardDraw)
			runAll(t, b)
		}
		if failing.calls != wantCalls {
			t.Errorf("%v: %d calls for two points", failure, failing.calls)
		}
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryStaysBoundedAndRecentResultsStay(t *testing.T) {
	const results, limit = 800, 64 << 20 // each result holds 160 kB, so together they are twice the limit
	c := specimen(100, 100).Case(standardDraw)
	numbered := func(k int) estimate.Strategy { return idleTeam(strconv.Itoa(k)) }

	cache, before := new(jobs.Cache), liveBytes()
	for k := range results {
		attempt(t, cache, c, numbered(k))
		if k >= 20 && !isCached(cache, c, numbered(k-20)) {
			t.Fatalf("result %d pushed out a recent one", k)
		}
	}
	if held := liveBytes() - before; held > limit {
		t.Errorf("the cache holds %d bytes", held)
	}
	if isCached(cache, c, numbered(0)) {
		t.Error("the oldest result is still there")
	}
}

func TestBatchesShareACacheAtOnce(t *testing.T) {
	cache, gate, slow := new(jobs.Cache), jobs.NewGate(), idleTeam("slow")
	var class sync.WaitGroup
	for k := range 16 {
		class.Go(func() {
			c, b := small.Case(lab.Draw{Share: lab.DefaultShare, Number: k % 4}), cache.NewBatch()
			trial := b.AddTrial(c, estimate.List{slow}, "")
			var err error
			if b.Pending() {
				err = b.RunNext(t.Context(), gate, func() {})
			}
			if got, want := trial.Attempts()[0].Score, directScore(c, slow); err != nil || got != want {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
	class.Wait()
}
