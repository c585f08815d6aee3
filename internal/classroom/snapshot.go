package classroom

import (
	"context"
	"fmt"
	"slices"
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
	Round            int
	Matrix           lab.Identity
	Share            int
	TimeLimit        time.Duration
	Practice, Erased bool
	Observed         matrix.Matrix
	// Targets are the holes that take a guess.
	Targets []matrix.Cell
	// Remaining is the time left in a round under way that has a limit.
	Remaining time.Duration
	// Paused means that it will not run down until a student is back.
	Paused bool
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
	return fmt.Sprint(s.Round, "-", s.Results.present, "-", s.HideNames, "-", s.Erased)
}

func (r *Room) snapshot(changed signal) Snapshot {
	s := Snapshot{Code: r.Code(), HideNames: r.record.HideNames, Changed: changed}
	round := r.current()
	if round == nil {
		return s
	}
	s.Round, s.Matrix = round.Number, round.Matrix
	s.Share, s.TimeLimit = round.Share, round.TimeLimit
	s.Practice, s.Erased = round.Practice, round.Erased
	s.Observed, s.Targets = round.Observed, round.Targets()
	if round.Revealed {
		s.Results = r.currentResults()
	} else if !round.Deadline.IsZero() {
		s.Remaining = max(round.Deadline.Sub(r.clock.now()), time.Millisecond)
		s.Paused = !r.clock.reaches(round.Deadline)
	}
	return s
}

// StudentSnapshot adds a student's own seat, and their answer in this round.
type StudentSnapshot struct {
	Snapshot
	Seat   Seat
	Answer Answer
}

// ForStudent returns the room as one student sees it. Its cost does not depend
// on the size of the class.
func (r *Room) ForStudent(ctx context.Context, token string) (s StudentSnapshot, err error) {
	err = r.locked(ctx, func(context.Context) error {
		seat, seated := r.byDigest[secret.Digest(token)]
		if !seated {
			return ErrNoSeat
		}
		r.resumeClock()
		s = StudentSnapshot{Snapshot: r.snapshot(r.studentSignal), Seat: seat, Answer: r.answers[seat.ID]}
		return nil
	})
	return s, err
}

// HostSnapshot adds who is in the room, and what it can play next.
type HostSnapshot struct {
	Snapshot
	Students []Student // in order of arrival
	// Dataset is the id of the room's, unless it is deleted. It leads to the hidden
	// values, so no page of the room may show it.
	Dataset        string
	DatasetDeleted bool

	revealed []*Round
}

// WasRevealed reports whether a round on a matrix would be practice.
func (s HostSnapshot) WasRevealed(specimen lab.Specimen) bool {
	return wasRevealed(specimen, s.revealed)
}

// Student is a seat, and how far it has come in this round.
type Student struct {
	Seat
	Started, Finished bool
	Released          bool
}

// ForHost returns the room as its host sees it.
func (r *Room) ForHost(ctx context.Context) (s HostSnapshot, err error) {
	err = r.locked(ctx, func(context.Context) error {
		s = HostSnapshot{
			Snapshot:       r.snapshot(r.hostSignal),
			Students:       make([]Student, len(r.record.Seats)),
			DatasetDeleted: r.record.DatasetDeleted,
			revealed:       slices.Clone(r.revealed()),
		}
		if !s.DatasetDeleted {
			s.Dataset = r.record.Dataset
		}
		for k, seat := range r.record.Seats {
			answer := r.answers[seat.ID]
			s.Students[k] = Student{seat, answer.Given(), answer.Finished, r.isReleased(seat)}
		}
		return nil
	})
	return s, err
}
