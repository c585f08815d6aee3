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
	ErrNoSeat        = errors.New("no seat in this room")
	ErrRoundOpen     = errors.New("a round is under way")
	ErrNoRound       = errors.New("no round has been started")
	ErrRoundOver     = errors.New("that round is over")
	ErrUnplayable    = errors.New("the matrix cannot be played")
	// ErrStorage wraps any failure of the store. The change did not happen.
	ErrStorage = errors.New("storage failed")
)

// Record is all that is stored of a room.
type Record struct {
	Code string
	// HostDigest is the digest of the host's key.
	HostDigest string
	// Dataset is the id of the one that the room was opened on, if any.
	Dataset   string
	HideNames bool
	Seats     []Seat   // in order of arrival
	Rounds    []*Round // in order of play
}

// Seat is a student's place in a room.
type Seat struct {
	// ID is never used again in the room, even once the seat is removed.
	ID   int64
	Name string
	// Digest is the digest of the token in the student's browser.
	Digest string
}

// Round is one matrix set to the class.
type Round struct {
	Number int // from 1
	Kind   string
	// Names is set in place of Kind for a visitor's matrix.
	Names *lab.Names
	Share int
	lab.Case
	// TimeLimit and Deadline are zero for a round with no limit.
	TimeLimit time.Duration
	Deadline  time.Time
	Revealed  bool
	// Answers has, by seat, a guess for each hole in reading order. NaN is a blank.
	Answers map[int64][]float64
}

// Store keeps rooms. A method that returns nil has made its change durable.
type Store interface {
	// CreateRoom reports false if the code is in use.
	CreateRoom(ctx context.Context, room Record, now time.Time) (bool, error)
	CountRooms(ctx context.Context) (int, error)
	// LoadRoom returns nil if there is no such room.
	LoadRoom(ctx context.Context, code string) (*Record, error)
	DeleteRoom(ctx context.Context, code string) error
	SetHideNames(ctx context.Context, code string, hide bool) error
	AddSeat(ctx context.Context, code, name, digest string) (id int64, err error)
	RemoveSeat(ctx context.Context, id int64) error
	AddRound(ctx context.Context, code string, round *Round) error
	RevealRound(ctx context.Context, code string, number int) error
	SaveAnswer(ctx context.Context, round int, seat int64, guesses []float64) error
}

func stored(err error) error {
	if err != nil {
		return errors.Join(ErrStorage, err)
	}
	return nil
}
