// Package problem says what a visitor is told of each error, and with which status.
package problem

import (
	"errors"
	"net/http"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web/address"
	"matrizoculta/web/network"
	"matrizoculta/web/ratelimit"
)

// The ways in which a request itself can be wrong.
var (
	ErrNotFound    = errors.New("no such page")
	ErrMethod      = errors.New("method not allowed")
	ErrCrossOrigin = errors.New("cross-origin request")
	ErrTooLarge    = errors.New("request too large")
	ErrBadForm     = errors.New("unreadable form")
	ErrNoPhoto     = errors.New("no such picture")
	ErrNotHost     = errors.New("not the room's host")
	ErrNotOwner    = errors.New("not the dataset's owner")
)

// problems gives each error that a visitor can cause its status and its message.
var problems = []struct {
	err     error
	status  int
	message string
}{
	{ErrNotFound, http.StatusNotFound, "not-found"},
	{ErrMethod, http.StatusMethodNotAllowed, "method"},
	{ErrCrossOrigin, http.StatusForbidden, "cross-origin"},
	{ErrTooLarge, http.StatusRequestEntityTooLarge, "too-large"},
	{jobs.ErrBusy, http.StatusTooManyRequests, "busy"},
	{ErrBadForm, http.StatusBadRequest, "bad-form"},
	{ErrNotHost, http.StatusForbidden, "not-host"},
	{ratelimit.ErrWrongCodes, http.StatusTooManyRequests, "guessing"},
	{ratelimit.ErrNewRooms, http.StatusTooManyRequests, "too-many-rooms"},
	{network.ErrCannotOpen, http.StatusConflict, "cannot-open"},
	{classroom.ErrNoRoom, http.StatusNotFound, "no-room"},
	{classroom.ErrTooManyRooms, http.StatusTooManyRequests, "too-many-rooms"},
	{classroom.ErrRoomFull, http.StatusConflict, "room-full"},
	{classroom.ErrTooManyRounds, http.StatusConflict, "too-many-rounds"},
	{classroom.ErrBadName, http.StatusUnprocessableEntity, "bad-name"},
	{classroom.ErrNameTaken, http.StatusConflict, "name-taken"},
	{classroom.ErrNameReserved, http.StatusConflict, "name-reserved"},
	{classroom.ErrNoSeat, http.StatusForbidden, "no-seat"},
	{classroom.ErrRoundOpen, http.StatusConflict, "round-open"},
	{classroom.ErrNoRound, http.StatusConflict, "no-round"},
	{classroom.ErrRoundOver, http.StatusConflict, "round-over"},
	{classroom.ErrNoTimeLimit, http.StatusConflict, "no-time-limit"},
	{classroom.ErrOvertaken, http.StatusPreconditionFailed, "overtaken"},
	{classroom.ErrMatrixDeleted, http.StatusBadRequest, "matrix-deleted"},
	{classroom.ErrUnplayable, http.StatusUnprocessableEntity, "unplayable"},
	{dataset.ErrNotFound, http.StatusNotFound, "no-data"},
	{ErrNoPhoto, http.StatusNotFound, "no-photo"},
	{dataset.ErrUnanswered, http.StatusConflict, "unanswered"},
	{dataset.ErrFull, http.StatusRequestEntityTooLarge, "data-full"},
	{dataset.ErrShareFull, http.StatusRequestEntityTooLarge, "share-full"},
	{ratelimit.ErrStored, http.StatusTooManyRequests, "uploading"},
	{ErrNotOwner, http.StatusForbidden, "not-owner"},
	{sqlite.ErrStorage, http.StatusServiceUnavailable, "storage"},
}

// limits are the numbers that the problems' messages may quote.
var limits = i18n.Args{
	"Seats": classroom.MaxSeats, "Rounds": classroom.MaxRounds, "NameLength": classroom.MaxNameLength,
	"Share": dataset.DefaultQuota.PerOwner / 1e6,
}

// Problem is an error as a visitor meets it.
type Problem struct {
	Status        int
	Heading, Text string
}

// Describe returns the status and the words for an error. One that no visitor can cause is a 500.
func Describe(l *i18n.Language, err error) Problem {
	if bad, ok := errors.AsType[*address.Error](err); ok {
		args := i18n.Args{
			"Name":  i18n.Quote(bad.Name, 60),
			"Value": i18n.Quote(bad.Value, 60),
			"Want":  l.With(bad.Want, bad.Args),
		}
		return Problem{http.StatusBadRequest, l.T("problem.parameter.title"), l.With("problem.parameter.text", args)}
	}
	if _, ok := errors.AsType[*i18n.Error](err); ok {
		return Problem{http.StatusUnprocessableEntity, l.T("problem.unusable.title"), l.Explain(err)}
	}
	status, message := http.StatusInternalServerError, "internal"
	for _, p := range problems {
		if errors.Is(err, p.err) {
			status, message = p.status, p.message
		}
	}
	return Problem{status, l.T("problem." + message + ".title"), l.With("problem."+message+".text", limits)}
}
