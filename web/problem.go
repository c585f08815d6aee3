package web

import (
	"errors"
	"fmt"
	"net/http"

	"matrizoculta/internal/sqlite"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
)

var (
	errNotFound         = errors.New("no such page")
	errMethod           = errors.New("method not allowed")
	errCrossOrigin      = errors.New("cross-origin request")
	errTooLarge         = errors.New("request too large")
	errBusy             = errors.New("too much heavy work under way")
	errBadForm          = errors.New("unreadable form")
	errNotHost          = errors.New("not the room's host")
	errGuessing         = errors.New("too many wrong room codes")
	errOpeningTooFast   = errors.New("too many new rooms")
	errCannotOpen       = errors.New("cannot open the server to the network")
	errNotOwner         = errors.New("not the dataset's owner")
	errUploadingTooFast = errors.New("too much data sent from one address")
	// errTentative is no problem: the page asks again if the click comes.
	errTentative = errors.New("heavy work for a tentative request")
	// errGone wraps a failure to write: there is no one left to tell.
	errGone = errors.New("the visitor left")
)

// problems gives each error that a visitor can cause its status and its message.
var problems = []struct {
	err     error
	status  int
	message string
}{
	{errNotFound, http.StatusNotFound, "not-found"},
	{errMethod, http.StatusMethodNotAllowed, "method"},
	{errCrossOrigin, http.StatusForbidden, "cross-origin"},
	{errTooLarge, http.StatusRequestEntityTooLarge, "too-large"},
	{errBusy, http.StatusTooManyRequests, "busy"},
	{errBadForm, http.StatusBadRequest, "bad-form"},
	{errNotHost, http.StatusForbidden, "not-host"},
	{errGuessing, http.StatusTooManyRequests, "guessing"},
	{errOpeningTooFast, http.StatusTooManyRequests, "too-many-rooms"},
	{errCannotOpen, http.StatusConflict, "cannot-open"},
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
	{dataset.ErrUnanswered, http.StatusConflict, "unanswered"},
	{dataset.ErrFull, http.StatusRequestEntityTooLarge, "data-full"},
	{dataset.ErrShareFull, http.StatusRequestEntityTooLarge, "share-full"},
	{errUploadingTooFast, http.StatusTooManyRequests, "uploading"},
	{errNotOwner, http.StatusForbidden, "not-owner"},
	{sqlite.ErrStorage, http.StatusServiceUnavailable, "storage"},
}

// limits are the numbers that the problems' messages may quote.
var limits = i18n.Args{
	"Seats": classroom.MaxSeats, "Rounds": classroom.MaxRounds, "NameLength": classroom.MaxNameLength,
	"Share": dataset.DefaultQuota.PerOwner / 1e6,
}

func gone(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errGone, err)
}

// describe returns the status and the words for an error.
func (x *exchange) describe(err error) (status int, heading, text string) {
	if bad, ok := errors.AsType[*address.Error](err); ok {
		args := i18n.Args{"Name": i18n.Quote(bad.Name, 60), "Value": i18n.Quote(bad.Value, 60), "Want": x.With(bad.Want, bad.Args)}
		return http.StatusBadRequest, x.T("problem.parameter.title"), x.With("problem.parameter.text", args)
	}
	if _, ok := errors.AsType[*i18n.Error](err); ok {
		return http.StatusUnprocessableEntity, x.T("problem.unusable.title"), x.Explain(err)
	}
	status, message := http.StatusInternalServerError, "internal"
	for _, p := range problems {
		if errors.Is(err, p.err) {
			status, message = p.status, p.message
		}
	}
	return status, x.T("problem." + message + ".title"), x.With("problem."+message+".text", limits)
}

// fail answers with a page that says what went wrong.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, errGone) || r.Context().Err() != nil {
		return
	}
	if errors.Is(err, errTentative) {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	x := s.newExchange(w, r)
	status, heading, text := x.describe(err)
	if status >= http.StatusInternalServerError {
		s.log.Error("request failed", "route", route(r), "error", err)
	}
	if wantsWords(r) {
		http.Error(w, text, status)
		return
	}
	_ = x.showWhole(status, x.Notice(heading, text, r.URL.Path)) // there is nothing further to fall back on
}

func (s *Server) refuse(err error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, err) }
}
