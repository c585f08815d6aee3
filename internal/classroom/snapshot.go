package classroom

import (
	"context"
	"fmt"
	"time"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/secret"
)

// Snapshot is what anyone in a room may know of it at one moment. While a round
// is under way it holds no hidden value, so no page drawn from it can leak one.
type Snapshot struct {
	Code      string
	HideNames bool
	// Round is 0 before the first, and the fields down to Targets are then empty.
	Round     int
	Kind      string
	Share     int
	TimeLimit time.Duration
	Names     *lab.Names
	Observed  matrix.Matrix
	// Targets are the holes that take a guess.
	Targets []matrix.Cell
	// Remaining is the time left in a round under way that has a limit.
	Remaining time.Duration
	// Results is set once the round is revealed.
	Results *Results
	// Changed is closed when there is a newer snapshot to be had.
	Changed <-chan struct{}
}

// Open reports whether guesses are being taken.
func (s Snapshot) Open() bool { return s.Round > 0 && s.Results == nil }

// Phase differs between two snapshots when a page must be drawn anew. It is the
// same all through a round, so nothing disturbs what a student is typing.
func (s Snapshot) Phase() string {
	if s.Results == nil {
		return fmt.Sprint(s.Round)
	}
	return fmt.Sprint(s.Round, "-", s.Results.roll, "-", s.HideNames)
}

func (r *Room) snapshot(changed signal) Snapshot {
	s := Snapshot{Code: r.Code(), HideNames: r.record.HideNames, Changed: changed}
	round := r.current()
	if round == nil {
		return s
	}
	s.Round, s.Kind, s.Share, s.Observed = round.Number, round.Kind, round.Share, round.Observed
	s.Names, s.TimeLimit, s.Targets = round.Names, round.TimeLimit, round.Targets()
	if round.Revealed {
		s.Results = r.revealed()[round.Number-1]
	} else if !round.Deadline.IsZero() {
		s.Remaining = max(round.Deadline.Sub(r.now()), time.Millisecond)
	}
	return s
}

// StudentSnapshot adds a student's own seat and guesses.
type StudentSnapshot struct {
	Snapshot
	Seat Seat
	// Guesses is nil if the student has not answered in this round.
	Guesses map[matrix.Cell]float64
}

// ForStudent returns the room as one student sees it. Its cost does not depend
// on the size of the class.
func (r *Room) ForStudent(ctx context.Context, token string) (s StudentSnapshot, err error) {
	err = r.locked(ctx, func(context.Context) error {
		seat, seated := r.byDigest[secret.Digest(token)]
		if !seated {
			return ErrNoSeat
		}
		s = StudentSnapshot{Snapshot: r.snapshot(r.turn), Seat: seat}
		if round := r.current(); round != nil && round.Answers[seat.ID] != nil {
			s.Guesses = byCell(s.Targets, round.Answers[seat.ID])
		}
		return nil
	})
	return s, err
}

// HostSnapshot adds who is in the room.
type HostSnapshot struct {
	Snapshot
	Students []Student // in order of arrival
	Answered int
	// History has the results of every revealed round.
	History []*Results
}

// Student is a seat, and whether it has answered in this round.
type Student struct {
	Seat
	Answered bool
}

// ForHost returns the room as its host sees it.
func (r *Room) ForHost(ctx context.Context) (s HostSnapshot, err error) {
	err = r.locked(ctx, func(context.Context) error {
		s = HostSnapshot{Snapshot: r.snapshot(r.activity), Students: make([]Student, len(r.record.Seats)), History: r.revealed()}
		var answers map[int64][]float64
		if round := r.current(); round != nil {
			answers = round.Answers
		}
		for k, seat := range r.record.Seats {
			s.Students[k] = Student{seat, answers[seat.ID] != nil}
		}
		s.Answered = len(answers)
		return nil
	})
	return s, err
}
