package web

import (
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/httprate"
)

// Limits for one network address, which a whole campus may share.
const (
	wrongCodesPerMinute = 30
	roomsPerHour        = 300
	// A script that drops its cookie is a new visitor each time, with a new share of the storage.
	storedKilobytesPerDay = 250_000
	rememberedVisits      = 100_000
)

// doorman slows the guessing of room codes without ever stopping a class.
//
// Once an address has tried too many wrong codes, every code gets the same
// refusal, so trying on tells nothing. The exception is a room that the address
// has been let into before: a classmate's mistakes cannot shut anyone out of it.
type doorman struct {
	wrongCodes, newRooms, storedKilobytes *httprate.RateLimiter

	mu       sync.Mutex
	admitted map[visit]bool
}

type visit struct{ client, code string }

func newDoorman() *doorman {
	noHeaders := httprate.WithResponseHeaders(httprate.ResponseHeaders{})
	return &doorman{
		wrongCodes:      httprate.NewRateLimiter(wrongCodesPerMinute, time.Minute, noHeaders),
		newRooms:        httprate.NewRateLimiter(roomsPerHour, time.Hour, noHeaders),
		storedKilobytes: httprate.NewRateLimiter(math.MaxInt32, 24*time.Hour, noHeaders),
		admitted:        map[visit]bool{},
	}
}

// admit decides on a visit to a room that exists. A member has a seat or the host's key.
func (d *doorman) admit(v visit, isMember func() bool) error {
	d.mu.Lock()
	known := d.admitted[v]
	d.mu.Unlock()
	if known {
		return nil
	}
	_, rate, _ := d.wrongCodes.Status(v.client) // the counter is in memory and cannot fail
	if rate+1 > wrongCodesPerMinute && !isMember() {
		return errGuessing
	}
	d.remember(v)
	return nil
}

func (d *doorman) remember(v visit) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.admitted) >= rememberedVisits {
		clear(d.admitted)
	}
	d.admitted[v] = true
}

func (d *doorman) hasStoredTooMuch(client string) bool {
	_, kilobytes, _ := d.storedKilobytes.Status(client)
	return kilobytes >= storedKilobytesPerDay
}

// countStored counts only what was stored, so that a visitor's refused files cost their classmates nothing.
func (d *doorman) countStored(w http.ResponseWriter, r *http.Request, client string, bytes int) {
	d.storedKilobytes.OnLimit(w, r.WithContext(httprate.WithIncrement(r.Context(), bytes/1000)), client)
}

// tooManyWrongCodes counts a wrong code.
func (d *doorman) tooManyWrongCodes(w http.ResponseWriter, r *http.Request, client string) bool {
	return d.wrongCodes.OnLimit(w, r, client)
}
