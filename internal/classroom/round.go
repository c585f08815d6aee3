package classroom

import (
	"context"
	"math"
	"slices"
	"time"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/secret"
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
		}
		round := &Round{
			Number: played + 1, Kind: plan.Specimen.ID, Names: plan.Specimen.Names, Share: plan.Share, TimeLimit: plan.TimeLimit,
			Case: secretCase(plan.Specimen, plan.Share), Answers: map[int64][]float64{},
		}
		if !plan.Specimen.FitsByHand() || math.IsNaN(round.TrySimple()[0].Relative) {
			return ErrUnplayable
		}
		if plan.TimeLimit > 0 {
			round.Deadline = r.now().Add(plan.TimeLimit)
		}
		if err := r.store.AddRound(ctx, r.Code(), round); err != nil {
			return stored(err)
		}
		r.record.Rounds = append(r.record.Rounds, round)
		r.announceTurn()
		return nil
	})
}

// secretCase returns a case whose answers cannot be looked up in the lab.
func secretCase(public lab.Specimen, share int) lab.Case {
	s := public
	for s.Names == nil && slices.Equal(s.Truth.Entries(), public.Truth.Entries()) {
		s = public.Variant(secretNumber())
	}
	return s.Case(lab.Draw{Share: share, Number: int(secretNumber() >> 33)})
}

// Reveal ends a round; number 0 means the current one. Ending it again does nothing.
func (r *Room) Reveal(ctx context.Context, number int) error {
	return r.locked(ctx, func(ctx context.Context) error {
		round := r.current()
		switch {
		case round == nil || number > round.Number:
			return ErrNoRound
		case round.Revealed || number != 0 && number < round.Number:
			return nil
		}
		if err := r.store.RevealRound(ctx, r.Code(), round.Number); err != nil {
			return stored(err)
		}
		round.Revealed = true
		r.announceTurn()
		return nil
	})
}

// keepTime ends a round whose time is up.
func (r *Room) keepTime(ctx context.Context) {
	if round := r.current(); round != nil && !round.Revealed && !round.Deadline.IsZero() && !r.now().Before(round.Deadline) {
		_ = r.store.RevealRound(ctx, r.Code(), round.Number) // if this fails, the stored deadline ends it again
		round.Revealed = true
		r.announceTurn()
	}
}

// Answer replaces a student's guesses in the round with that number, which must
// be the one under way.
func (r *Room) Answer(ctx context.Context, token string, number int, guesses map[matrix.Cell]float64) error {
	return r.locked(ctx, func(ctx context.Context) error {
		seat, seated := r.byDigest[secret.Digest(token)]
		round := r.current()
		switch {
		case !seated:
			return ErrNoSeat
		case round == nil || number > round.Number:
			return ErrNoRound
		case round.Revealed || number < round.Number:
			return ErrRoundOver
		}
		holes := round.Targets()
		answer := slices.Repeat([]float64{math.NaN()}, len(holes))
		for k, hole := range holes {
			if guess, ok := guesses[hole]; ok {
				answer[k] = guess
			}
		}
		if err := r.store.SaveAnswer(ctx, number, seat.ID, answer); err != nil {
			return stored(err)
		}
		round.Answers[seat.ID] = answer
		r.activity.raise()
		return nil
	})
}

// byCell returns an answer without its blanks.
func byCell(holes []matrix.Cell, answer []float64) map[matrix.Cell]float64 {
	guesses := make(map[matrix.Cell]float64, len(answer))
	for k, guess := range answer {
		if !math.IsNaN(guess) {
			guesses[holes[k]] = guess
		}
	}
	return guesses
}
