package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/httprate"
)

// Limits for one network address, which a whole campus may share.
const (
	wrongCodesPerMinute = 30
	roomsPerHour        = 300
	rememberedVisits    = 100_000
)

// doorman slows the guessing of room codes without ever stopping a class.
//
// Once an address has tried too many wrong codes, every code gets the same
// refusal, so trying on tells nothing. The exception is a room that the address
// has been let into before: a classmate's mistakes cannot shut anyone out of it.
type doorman struct {
	wrongCodes, newRooms *httprate.RateLimiter

	mu       sync.Mutex
	admitted map[visit]bool
}

type visit struct{ client, code string }

func newDoorman() *doorman {
	noHeaders := httprate.WithResponseHeaders(httprate.ResponseHeaders{})
	return &doorman{
		wrongCodes: httprate.NewRateLimiter(wrongCodesPerMinute, time.Minute, noHeaders),
		newRooms:   httprate.NewRateLimiter(roomsPerHour, time.Hour, noHeaders),
		admitted:   map[visit]bool{},
	}
}

// admit decides on a visit to a room that exists. A member has a seat or the host's key.
func (d *doorman) admit(v visit, member bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.admitted[v] {
		return nil
	}
	if _, rate, _ := d.wrongCodes.Status(v.client); !member && rate+1 > wrongCodesPerMinute { // the counter is in memory and cannot fail
		return errGuessing
	}
	if len(d.admitted) >= rememberedVisits {
		clear(d.admitted)
	}
	d.admitted[v] = true
	return nil
}

// tooManyWrongCodes counts a wrong code.
func (d *doorman) tooManyWrongCodes(w http.ResponseWriter, r *http.Request, client string) bool {
	return d.wrongCodes.OnLimit(w, r, client)
}
