package classroom

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"matrizoculta/internal/lab"
)

// Plan is what the host asks of a round.
type Plan struct {
	// Number, if not 0, is the round that the host means to start. It makes a
	// repeated request harmless.
	Number int
	// Specimen is a visitor's matrix, or else stands for its kind.
	Specimen lab.Specimen
	Share    int
	// TimeLimit is 0 for none.
	TimeLimit time.Duration
}

func (r *Room) current() *Round {
	if len(r.record.Rounds) == 0 {
		return nil
	}
	return r.record.Rounds[len(r.record.Rounds)-1]
}

// revealed returns all the rounds but one that is under way.
func (r *Room) revealed() []*Round {
	if round := r.current(); round != nil && !round.Revealed {
		return r.record.Rounds[:round.Number-1]
	}
	return r.record.Rounds
}

// underWay returns the round with that number if it is under way; 0 means the current one.
func (r *Room) underWay(number int) (*Round, error) {
	round := r.current()
	switch {
	case round == nil || number > round.Number:
		return nil, ErrNoRound
	case round.Revealed || number != 0 && number < round.Number:
		return nil, ErrRoundOver
	}
	return round, nil
}

// update stores a round that has changed, and only then puts it in its place. A
// round is never changed where it stands, so it can be read without the lock.
func (r *Room) update(ctx context.Context, changed Round) error {
	if err := r.store.UpdateRound(ctx, r.Code(), &changed); err != nil {
		return err
	}
	r.record.Rounds[changed.Number-1] = &changed
	return nil
}

// Start sets the class a secret variant and draw of a kind of matrix.
func (r *Room) Start(ctx context.Context, plan Plan) error {
	return r.locked(ctx, func(ctx context.Context) error {
		played := len(r.record.Rounds)
		switch {
		case plan.Number != 0 && plan.Number <= played:
			return nil
		case played > 0 && !r.current().Revealed:
			return ErrRoundOpen
		case played >= MaxRounds:
			return ErrTooManyRounds
		case plan.Specimen.Source == lab.FromFile && r.record.DatasetDeleted:
			return ErrMatrixDeleted
		}
		round := &Round{
			Number: played + 1, Matrix: plan.Specimen.Identity, Share: plan.Share,
			Case: secretCase(plan.Specimen, plan.Share), Practice: wasRevealed(plan.Specimen, r.record.Rounds),
			TimeLimit: plan.TimeLimit,
		}
		if !plan.Specimen.FitsByHand() || math.IsNaN(round.TrySimple()[0].Relative) {
			return ErrUnplayable
		}
		if plan.TimeLimit > 0 {
			round.Deadline = r.clock.now().Add(plan.TimeLimit)
		}
		return r.add(ctx, round)
	})
}

func (r *Room) add(ctx context.Context, round *Round) error {
	last := r.current()
	var marks []Mark
	if last != nil {
		marks = r.currentResults().marks
	}
	if err := r.store.AddRound(ctx, r.Code(), round); err != nil {
		return err
	}
	r.record.Rounds = append(r.record.Rounds, round)
	r.answers, r.orders, r.results = map[int64]Answer{}, map[int64]int64{}, nil
	r.clock.runUntil(round.Deadline)
	r.notifyAll()
	if last != nil {
		r.archive(ctx, last, marks)
	}
	return nil
}

// archive puts marks in place of the answers of a round that is no longer on
// show, so that a long game is quick to load and takes little memory.
func (r *Room) archive(ctx context.Context, round *Round, marks []Mark) {
	archived := *round
	archived.Revealed, archived.Marks = true, marks
	r.record.Rounds[round.Number-1] = &archived
	_ = r.store.UpdateRound(ctx, r.Code(), &archived) // if this fails, the next load marks the answers again
}

// secretCase returns a case whose answers cannot be looked up in the lab.
func secretCase(public lab.Specimen, share int) lab.Case {
	s := public
	if public.Source == lab.FromCatalogue {
		kind, _ := lab.FindKind(public.ID)
		for slices.Equal(s.Truth.Entries(), public.Truth.Entries()) {
			s = kind.Variant(secretNumber())
		}
	}
	return s.Case(lab.Draw{Share: share, Number: int(secretNumber() >> 33)})
}

// wasRevealed reports whether one of rounds showed the values of a visitor's
// matrix, which has no variants. A bank may have the same values twice.
func wasRevealed(s lab.Specimen, rounds []*Round) bool {
	return s.Source == lab.FromFile && slices.ContainsFunc(rounds, func(round *Round) bool {
		sameValues := slices.CompareFunc(round.Truth.Entries(), s.Truth.Entries(), cmp.Compare) == 0 // NaN equals NaN
		return round.Matrix.Source == lab.FromFile && (round.Matrix.ID == s.ID || sameValues)
	})
}

// Reveal ends a round; number 0 means the current one. Ending it again does nothing.
func (r *Room) Reveal(ctx context.Context, number int) error {
	return r.locked(ctx, func(ctx context.Context) error {
		round, err := r.underWay(number)
		if errors.Is(err, ErrRoundOver) {
			return nil
		} else if err != nil {
			return err
		}
		return r.reveal(ctx, *round)
	})
}

func (r *Room) reveal(ctx context.Context, round Round) error {
	round.Revealed = true
	if err := r.update(ctx, round); err != nil {
		return err
	}
	r.notifyAll()
	return nil
}

// resumeClock is for when a student gets through. After a restart a round waits
// for that, since the phones may be shut out until the host opens the network again.
func (r *Room) resumeClock() {
	round, err := r.underWay(0)
	if err == nil && !r.clock.reaches(round.Deadline) {
		r.clock.runUntil(round.Deadline)
		r.hostSignal.broadcast()
	}
}

func (r *Room) endIfTimeIsUp(ctx context.Context) {
	round, err := r.underWay(0)
	if err == nil && !round.Deadline.IsZero() && !r.clock.now().Before(round.Deadline) {
		_ = r.reveal(ctx, *round) // the truth stays in until the disk knows that it is out
	}
}

// AddTime gives a timed round more time, leaving it at most [MaxTimeLimit]; number 0 means the current one.
func (r *Room) AddTime(ctx context.Context, number int, extra time.Duration) error {
	return r.locked(ctx, func(ctx context.Context) error {
		round, err := r.underWay(number)
		if err != nil {
			return err
		}
		if round.Deadline.IsZero() {
			return ErrNoTimeLimit
		}
		now, longer := r.clock.now(), *round
		longer.Deadline = now.Add(min(round.Deadline.Sub(now)+extra, MaxTimeLimit))
		if err := r.update(ctx, longer); err != nil {
			return err
		}
		r.clock.runUntil(longer.Deadline)
		r.notifyAll()
		return nil
	})
}

// eraseDataset leaves only the title and the marks of each round on the room's
// dataset. One that is under way ends with the guesses that it has.
func (r *Room) eraseDataset(ctx context.Context) error {
	r.record.DatasetDeleted = true
	defer r.notifyAll()
	for _, round := range r.record.Rounds {
		if round.Matrix.Source != lab.FromFile || round.Erased {
			continue
		}
		erased := *round
		if round.Marks == nil {
			erased.Marks = mark(round, r.record.Seats, r.answers).marks
		}
		erased.Case, erased.Matrix.Names = lab.Case{}, lab.Names{Title: round.Matrix.Names.Title}
		erased.Revealed, erased.Erased = true, true
		if err := r.update(ctx, erased); err != nil {
			return err
		}
		if erased.Number == len(r.record.Rounds) {
			r.answers, r.results = nil, nil
		}
	}
	return nil
}
