package classroom

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/secret"
)

// Change is what a student has typed in a round. The cells that it does not name stay as they are.
type Change struct {
	Round int
	// Guesses has NaN for a cell that is now blank.
	Guesses  map[matrix.Cell]float64
	Finished bool
	// Order, if not 0, rises with each change that a browser sends, and each repeats
	// what is not yet acknowledged. One that was overtaken on its way can thus be dropped.
	Order int64
}

// save is a change that waits for the disk, and then its outcome.
type save struct {
	Change
	digest string
	done   bool
	err    error
}

// saveQueue gathers the saves that arrive during one commit, to go together in the next.
type saveQueue struct {
	mu      sync.Mutex
	waiting []*save
}

func (q *saveQueue) add(s *save) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, s)
}

func (q *saveQueue) take() []*save {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting := q.waiting
	q.waiting = nil
	return waiting
}

// Save merges a change into a student's answer in the round under way.
func (r *Room) Save(ctx context.Context, token string, change Change) error {
	s := &save{Change: change, digest: secret.Digest(token)}
	r.saves.add(s)
	return r.locked(ctx, func(ctx context.Context) error {
		if !s.done {
			r.commit(ctx, r.saves.take())
		}
		return s.err
	})
}

func (r *Room) commit(ctx context.Context, saves []*save) {
	var targets []matrix.Cell
	if round, err := r.underWay(0); err == nil {
		targets = round.Targets()
	}
	changed := map[int64]Answer{}
	for _, s := range saves {
		s.err = r.merge(s, targets, changed)
		s.done = true
	}
	if len(changed) == 0 {
		return
	}
	if err := r.store.SaveAnswers(ctx, r.current().Number, changed); err != nil {
		for _, s := range saves {
			s.err = cmp.Or(s.err, err)
		}
		return
	}
	maps.Copy(r.answers, changed)
	r.hostSignal.broadcast()
}

// merge notes in changed a student's answer after a save, if it is a new one.
func (r *Room) merge(s *save, targets []matrix.Cell, changed map[int64]Answer) error {
	seat, seated := r.byDigest[s.digest]
	if !seated {
		return ErrNoSeat
	}
	if _, err := r.underWay(s.Round); err != nil {
		return err
	}
	if s.Order != 0 && s.Order < r.orders[seat.ID] {
		return ErrOvertaken
	}
	r.orders[seat.ID] = max(r.orders[seat.ID], s.Order)

	before, ok := changed[seat.ID]
	if !ok {
		before = r.answers[seat.ID]
	}
	if before.Guesses == nil {
		before.Guesses = slices.Repeat([]float64{math.NaN()}, len(targets))
	}
	after := Answer{Guesses: slices.Clone(before.Guesses), Finished: before.Finished || s.Finished}
	for k, target := range targets {
		if guess, ok := s.Guesses[target]; ok {
			after.Guesses[k] = guess
		}
	}
	if after.Finished != before.Finished || slices.Compare(after.Guesses, before.Guesses) != 0 { // NaN equals NaN
		changed[seat.ID] = after
	}
	return nil
}

// Given reports whether there is anything to mark: a guess, or the word that blanks are meant.
func (a Answer) Given() bool {
	return a.Finished || slices.ContainsFunc(a.Guesses, func(x float64) bool { return !math.IsNaN(x) })
}

// ByCell returns the guesses for a round's targets, without the blanks.
func (a Answer) ByCell(targets []matrix.Cell) map[matrix.Cell]float64 {
	guesses := make(map[matrix.Cell]float64, len(a.Guesses))
	for k, guess := range a.Guesses {
		if !math.IsNaN(guess) {
			guesses[targets[k]] = guess
		}
	}
	return guesses
}
