package web

import (
	"net/http"

	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
)

// A browser has one token for its seats and its datasets, and a key for each room that it hosts.
const (
	tokenCookie      = "visitor"
	hostCookiePrefix = "host-"
)

const yearInSeconds = 365 * 24 * 60 * 60

// identify gives a browser its token. It gets one with the form that asks for a
// name, so a double tap on that form is one student asking twice.
func (s *Server) identify(x *exchange) {
	if x.token == "" {
		x.token = secret.New()
		s.keep(x, tokenCookie, x.token)
	}
}

// keep sets a cookie; an empty value removes it.
func (s *Server) keep(x *exchange, name, value string) {
	cookie := &http.Cookie{
		Name: name, Value: value, Path: address.RoomsPath, MaxAge: yearInSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.network.secure(x.r),
	}
	if name == tokenCookie {
		cookie.Path = "/"
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(x.w, cookie)
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}
