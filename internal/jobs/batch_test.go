package jobs_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
)

func TestQuickResultsAreThereAtOnce(t *testing.T) {
	b, simple := new(jobs.Cache).NewBatch(), estimate.All().Simple()
	attempts := b.AddTrial(smallCase, simple, "").Attempts()
	if b.Pending() {
		t.Error("a job is pending")
	}
	for k, s := range simple {
		if a, want := attempts[k], directScore(smallCase, s); a.Err != nil || a.Score != want {
			t.Errorf("%s: got %v, %v; want %v", s.ID, a.Score, a.Err, want)
		}
	}
}

func TestAMatrixWithNothingKnownFailsAtOnce(t *testing.T) {
	b := new(jobs.Cache).NewBatch()
	blank := smallCase
	for c := range blank.Truth.All() {
		blank.Observed = blank.Observed.Hide(c)
	}
	a := b.AddTrial(blank, estimate.List{estimate.ALS}, "").Attempts()[0]
	if b.Pending() || !errors.Is(a.Err, estimate.ErrNothingKnown) {
		t.Errorf("pending %t, error %v", b.Pending(), a.Err)
	}
}

func TestASlowResultIsPendingUntilItIsRun(t *testing.T) {
	b, slow := new(jobs.Cache).NewBatch(), newTeam("slow")
	trial := b.AddTrial(smallCase, estimate.List{slow.Strategy}, "")
	if err := trial.Attempts()[0].Err; !errors.Is(err, jobs.ErrPending) || !b.Pending() {
		t.Fatalf("pending %t, error %v", b.Pending(), err)
	}
	if slow.calls != 0 {
		t.Fatal("adding or reading the trial started its work")
	}
	if lane := b.NextLane(); lane != jobs.Teams {
		t.Errorf("lane %d", lane)
	}

	if err := b.RunNext(t.Context(), jobs.NewGate(), func() {}); err != nil {
		t.Fatal(err)
	}
	a := trial.Attempts()[0]
	if b.Pending() || slow.calls != 1 {
		t.Errorf("pending %t after %d calls", b.Pending(), slow.calls)
	}
	if want := directScore(smallCase, slow.Strategy); a.Err != nil || a.Score != want {
		t.Errorf("got %v, %v; want %v", a.Score, a.Err, want)
	}
}

func TestASimpleStrategyWaitsItsTurnOnALargeMatrix(t *testing.T) {
	b := new(jobs.Cache).NewBatch()
	b.AddTrial(large.Case(standardDraw), estimate.List{estimate.GlobalMean}, "")
	if !b.Pending() || b.NextLane() != jobs.Large {
		t.Error("no job is pending in the lane for large matrices")
	}
}

func TestTheFirstStrategyRunsFirstAndKeepsItsPlace(t *testing.T) {
	for first, want := range map[string][]string{
		"":        {"a", "b", "c"},
		"unknown": {"a", "b", "c"},
		"b":       {"b", "a", "c"},
		"c":       {"c", "a", "b"},
	} {
		var ran, listed []string
		var strategies estimate.List
		for _, id := range []string{"a", "b", "c"} {
			strategies = append(strategies, teamOf(id, func(context.Context) error {
				ran = append(ran, id)
				return nil
			}))
		}
		b := new(jobs.Cache).NewBatch()
		trial := b.AddTrial(smallCase, strategies, first)
		runAll(t, b)
		for _, a := range trial.Attempts() {
			listed = append(listed, a.Strategy.ID)
		}
		if !slices.Equal(ran, want) || !slices.Equal(listed, strategies.IDs()) {
			t.Errorf("with %q first: ran %q, listed %q", first, ran, listed)
		}
	}
}

func TestACancelledJobStaysPendingAndIsNotCached(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finish := make(chan struct{})
		slow := teamOf("slow", func(ctx context.Context) error {
			select {
			case <-finish:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
		cache := new(jobs.Cache)
		b := cache.NewBatch()
		trial := b.AddTrial(smallCase, estimate.List{slow}, "")

		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- b.RunNext(ctx, jobs.NewGate(), func() {}) }()
		synctest.Wait()
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("RunNext returned %v", err)
		}
		if err := trial.Attempts()[0].Err; !errors.Is(err, jobs.ErrPending) || !b.Pending() {
			t.Errorf("pending %t, error %v", b.Pending(), err)
		}
		time.Sleep(jobs.GracePeriod)
		synctest.Wait()
		if isCached(cache, smallCase, slow) {
			t.Error("the cancelled job is cached")
		}

		close(finish)
		runAll(t, b)
		if err := trial.Attempts()[0].Err; err != nil {
			t.Errorf("run again: %v", err)
		}
	})
}
