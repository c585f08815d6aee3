package exchange

import (
	"net/http"
	"strings"

	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
)

// A browser has one token for its seats and its datasets, and a key for each room that it hosts.
const (
	tokenCookie      = "visitor"
	hostCookiePrefix = "host-"
)

// CookieSeconds is how long a cookie lasts: a year.
const CookieSeconds = 365 * 24 * 60 * 60

// CookieValue returns a cookie's value, or "" if there is none.
func CookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// Identify gives a browser its token, unless it has one. It gets one with a form,
// so that a double tap on that form is one visitor sending twice.
func (x *Exchange) Identify() {
	if x.Token == "" {
		x.Token = secret.New()
		x.setCookie(tokenCookie, x.Token, "/")
	}
}

// HostKey returns what the browser has as its key to a room, which may be wrong.
func (x *Exchange) HostKey(code string) string { return CookieValue(x.Request, hostCookiePrefix+code) }

// SetHostKey gives the browser the key to a room. An empty one takes it away.
func (x *Exchange) SetHostKey(code, key string) {
	x.setCookie(hostCookiePrefix+code, key, address.RoomsPath)
}

// HostedRooms returns the codes of the rooms to which the browser has a key.
func (x *Exchange) HostedRooms() (codes []string) {
	for _, cookie := range x.Request.Cookies() {
		if code, ok := strings.CutPrefix(cookie.Name, hostCookiePrefix); ok {
			codes = append(codes, code)
		}
	}
	return codes
}

func (x *Exchange) setCookie(name, value, path string) {
	cookie := &http.Cookie{
		Name:     name,
		Value:    value,
		Path:     path,
		MaxAge:   CookieSeconds,
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   x.overHTTPS,
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(x.Writer, cookie)
}
