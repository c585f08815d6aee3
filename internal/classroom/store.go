// Package classroom holds the rules of a room, in which a whole class fills in
// the same matrix and is ranked among the strategies.
//
// A room lives in memory and every change is written to a [Store] first, so
// nothing is acknowledged, or shown to anyone, before it is safe on disk.
package classroom

import (
	"context"
	"errors"
	"time"

	"matrizoculta/internal/lab"
)

// Limits, each far above a real class.
const (
	MaxRooms      = 100_000
	MaxSeats      = 2_500
	MaxRounds     = 100
	MaxNameLength = 40
	MaxTimeLimit  = time.Hour
)

// The ways in which a request to a room is refused.
var (
	ErrNoRoom        = errors.New("no such room")
	ErrTooManyRooms  = errors.New("too many rooms")
	ErrRoomFull      = errors.New("the room is full")
	ErrTooManyRounds = errors.New("too many rounds")
	ErrBadName       = errors.New("the name is empty or too long")
	ErrNameTaken     = errors.New("the name is taken")
	ErrNameReserved  = errors.New("the name is that of a strategy or of the class")
	ErrNoSeat        = errors.New("no seat in this room")
	ErrRoundOpen     = errors.New("a round is under way")
	ErrNoRound       = errors.New("no round has been started")
	ErrRoundOver     = errors.New("that round is over")
	ErrNoTimeLimit   = errors.New("the round has no time limit")
	ErrOvertaken     = errors.New("a later change has been saved")
	ErrUnplayable    = errors.New("the matrix cannot be played")
	ErrMatrixDeleted = errors.New("the room's dataset was deleted")
)

// Record is all that is stored of a room, but for its answers.
type Record struct {
	Code string
	// HostDigest is the digest of the host's key.
	HostDigest string
	// Dataset is the id of the one that the room was opened on, if any.
	Dataset        string
	DatasetDeleted bool
	HideNames      bool
	Seats          []Seat   // in order of arrival
	Rounds         []*Round // in order of play
}

// Seat is a student's place in a room.
type Seat struct {
	// ID is never used again in the room, even once the seat is removed.
	ID   int64
	Name string
	// Digest is the digest of the token in the student's browser.
	Digest string
	// JoinedAfter is how many rounds had been revealed when the student came.
	JoinedAfter int
	// ReleasedUntil is until when another browser may take the seat by giving its name.
	ReleasedUntil time.Time
}

// Round is one matrix set to the class.
type Round struct {
	Number int // from 1
	Matrix lab.Identity
	Share  int
	lab.Case
	// Practice means that the class had seen the matrix revealed. It is left out of the standings.
	Practice bool
	// TimeLimit and Deadline are zero for a round with no limit. The deadline is on the rounds' clock.
	TimeLimit time.Duration
	Deadline  time.Time
	Revealed  bool
	// Marks stand in for the answers once the round is no longer on show. They never change.
	Marks []Mark
	// Erased means that the matrix, its labels and the answers went with the dataset.
	Erased bool
}

// Answer is a student's work in a round.
type Answer struct {
	// Guesses has one for each target, in reading order. NaN is a blank.
	Guesses  []float64
	Finished bool
}

// Store keeps rooms. A method that returns nil has made its change durable.
type Store interface {
	// CreateRoom reports false if the code is in use.
	CreateRoom(ctx context.Context, room Record, now time.Time) (bool, error)
	CountRooms(ctx context.Context) (int, error)
	// RoomsOn returns the codes of the rooms that were opened on a dataset.
	RoomsOn(ctx context.Context, dataset string) ([]string, error)
	// LoadRoom returns nil if there is no such room.
	LoadRoom(ctx context.Context, code string) (*Record, error)
	DeleteRoom(ctx context.Context, code string) error
	SetHideNames(ctx context.Context, code string, hide bool) error

	AddSeat(ctx context.Context, code string, seat Seat) (id int64, err error)
	UpdateSeat(ctx context.Context, seat Seat) error
	RemoveSeat(ctx context.Context, id int64) error

	AddRound(ctx context.Context, code string, round *Round) error
	// UpdateRound also deletes the answers of a round that is erased.
	UpdateRound(ctx context.Context, code string, round *Round) error

	// LoadAnswers and SaveAnswers have a round's answers by seat.
	LoadAnswers(ctx context.Context, code string, round int) (map[int64]Answer, error)
	SaveAnswers(ctx context.Context, round int, answers map[int64]Answer) error

	LoadClock(ctx context.Context) (time.Time, error)
	SaveClock(ctx context.Context, reading time.Time) error
}
