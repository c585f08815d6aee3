// Package ratelimit bounds what one network address, which a whole campus may share, can do.
package ratelimit

import (
	"errors"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/httprate"
)

// The limits.
const (
	WrongCodesPerMinute = 30
	RoomsPerHour        = 300
	// A script that drops its cookie is a new visitor each time, with a new share of the storage.
	StoredKilobytesPerDay = 250_000
)

const rememberedVisits = 100_000

// The refusals.
var (
	ErrWrongCodes = errors.New("too many wrong room codes")
	ErrNewRooms   = errors.New("too many new rooms")
	ErrStored     = errors.New("too much data sent from one address")
)

// Limiter counts what each address has done.
//
// It slows the guessing of room codes without ever stopping a class. Once an
// address has tried too many wrong codes, every code gets the same refusal, so
// trying on tells nothing. The exception is a room that the address has been let
// into before: a classmate's mistakes cannot shut anyone out of it.
type Limiter struct {
	clientOf                              func(*http.Request) string
	wrongCodes, newRooms, storedKilobytes *httprate.RateLimiter

	mu       sync.Mutex
	admitted map[visit]bool
}

type visit struct{ client, code string }

// New returns a limiter that has clientOf tell a request's address.
func New(clientOf func(*http.Request) string) *Limiter {
	noHeaders := httprate.WithResponseHeaders(httprate.ResponseHeaders{})
	return &Limiter{
		clientOf:        clientOf,
		wrongCodes:      httprate.NewRateLimiter(WrongCodesPerMinute, time.Minute, noHeaders),
		newRooms:        httprate.NewRateLimiter(RoomsPerHour, time.Hour, noHeaders),
		storedKilobytes: httprate.NewRateLimiter(math.MaxInt32, 24*time.Hour, noHeaders),
		admitted:        map[visit]bool{},
	}
}

// CountWrongCode fails with [ErrWrongCodes] if this one is too many.
func (l *Limiter) CountWrongCode(w http.ResponseWriter, r *http.Request) error {
	if l.wrongCodes.OnLimit(w, r, l.clientOf(r)) {
		return ErrWrongCodes
	}
	return nil
}

// AllowVisit decides on a visit to a room that exists. A member has a seat or the host's key.
func (l *Limiter) AllowVisit(r *http.Request, code string, isMember func() bool) error {
	client := l.clientOf(r)
	l.mu.Lock()
	known := l.admitted[visit{client, code}]
	l.mu.Unlock()
	if known {
		return nil
	}
	_, rate, _ := l.wrongCodes.Status(client) // the counter is in memory and cannot fail
	if rate+1 > WrongCodesPerMinute && !isMember() {
		return ErrWrongCodes
	}
	l.RememberVisit(r, code)
	return nil
}

// RememberVisit lets the request's address into a room from now on.
func (l *Limiter) RememberVisit(r *http.Request, code string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.admitted) >= rememberedVisits {
		clear(l.admitted)
	}
	l.admitted[visit{l.clientOf(r), code}] = true
}

// CountNewRoom fails with [ErrNewRooms] if this one is too many.
func (l *Limiter) CountNewRoom(w http.ResponseWriter, r *http.Request) error {
	if l.newRooms.OnLimit(w, r, l.clientOf(r)) {
		return ErrNewRooms
	}
	return nil
}

// AllowStoring fails with [ErrStored] once the address has stored its share for the day.
func (l *Limiter) AllowStoring(r *http.Request) error {
	if _, kilobytes, _ := l.storedKilobytes.Status(l.clientOf(r)); kilobytes >= StoredKilobytesPerDay {
		return ErrStored
	}
	return nil
}

// CountStored counts only what was stored, so that a visitor's refused files cost their classmates nothing.
func (l *Limiter) CountStored(w http.ResponseWriter, r *http.Request, bytes int) {
	l.storedKilobytes.OnLimit(w, r.WithContext(httprate.WithIncrement(r.Context(), bytes/1000)), l.clientOf(r))
}
