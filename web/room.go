package web

import (
	"errors"
	"net/http"
	"strings"

	"matrizoculta/internal/secret"
	"matrizoculta/web/present"

	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/classroom"
	"matrizoculta/web/address"
)

// roomExchange is a request about one room.
type roomExchange struct {
	*exchange
	room *classroom.Room
	// hostKey is empty unless the browser has the room's.
	hostKey string
	// form has a POST's fields.
	form address.Query
}

func (s *Server) roomRoutes(r chi.Router) {
	r.Get(address.RoomEvents, s.inRoom(s.streamRoom)) // not compressed: that takes 800 kB for each stream
	r.Post(address.RoomCells, s.inRoom(saveCells))    // nor is a reply of a few bytes
	r.Group(func(r chi.Router) {
		r.Use(compress)
		r.Get("/", s.inRoom(s.showRoom))
		r.Post(address.RoomJoin, s.inRoom(s.join))
		r.Post(address.RoomGuesses, s.inRoom(handIn))

		r.Get(address.RoomPanel, s.inRoom(s.showPanel))
		r.Get(address.RoomManage, s.asHost(s.showManage))
		r.Get(address.RoomResults, s.asHost(downloadResults))
		r.Get(address.RoomStandings, s.asHost(downloadStandings))
		r.Post(address.RoomRound, s.asHost(s.startRound))
		r.Post(address.RoomReveal, s.asHost(reveal))
		r.Post(address.RoomTime, s.asHost(addTime))
		r.Post(address.RoomNames, s.asHost(hideNames))
		r.Post(address.RoomNetwork, s.asHost(s.openNetwork))
		r.Post(address.RoomRemove, s.asHost(removeStudent))
		r.Post(address.RoomRelease, s.asHost(releaseSeat))
		r.Post(address.RoomDelete, s.asHost(s.deleteRoom))
	})
}

func (s *Server) inRoom(handler func(*roomExchange) error) http.HandlerFunc {
	return s.handle(func(x *exchange) error {
		rx, err := s.enter(x, chi.URLParam(x.r, "code"))
		if err != nil {
			return err
		}
		if x.r.Method == http.MethodPost {
			if rx.form, err = x.readForm(); err != nil {
				return err
			}
		}
		return handler(rx)
	})
}

func (s *Server) asHost(handler func(*roomExchange) error) http.HandlerFunc {
	return s.inRoom(func(x *roomExchange) error {
		if x.hostKey == "" {
			return errNotHost
		}
		return handler(x)
	})
}

// enter finds a room, and who the visitor is in it.
func (s *Server) enter(x *exchange, typedCode string) (*roomExchange, error) {
	v := visit{s.network.client(x.r), classroom.NormalCode(typedCode)}
	room, err := s.rooms.Find(x.r.Context(), v.code)
	if errors.Is(err, classroom.ErrNoRoom) && s.doorman.tooManyWrongCodes(x.w, x.r, v.client) {
		return nil, errGuessing
	} else if err != nil {
		return nil, err
	}
	rx := &roomExchange{exchange: x, room: room}
	if key := cookieValue(x.r, hostCookiePrefix+v.code); room.IsHost(key) {
		rx.hostKey = key
	}
	x.w.Header().Set("Cache-Control", "no-store")
	return rx, s.doorman.admit(v, func() bool { return rx.hostKey != "" || room.IsSeated(rx.token) })
}

// done acknowledges a command: in words to a page that stays open, else by
// sending the browser to a page of the room.
func (x *roomExchange) done(path, words string) error {
	if !wantsWords(x.r) {
		return x.redirect(address.InRoom(x.room.Code(), path))
	}
	return x.say(words)
}

func (s *Server) showEntrance(x *exchange) error {
	own := s.ownRooms(x)
	code := x.query[address.CodeParam]
	if code == "" {
		return x.show(x.Entrance("", "", own))
	}
	rx, err := s.enter(x, code)
	if errors.Is(err, classroom.ErrNoRoom) || errors.Is(err, errGuessing) {
		status, _, complaint := x.describe(err)
		return x.showWhole(status, x.Entrance(code, complaint, own))
	} else if err != nil {
		return err
	}
	return x.redirect(address.InRoom(rx.room.Code(), address.RoomHome))
}

func (s *Server) ownRooms(x *exchange) (own present.OwnRooms) {
	for _, cookie := range x.r.Cookies() {
		if code, ok := strings.CutPrefix(cookie.Name, hostCookiePrefix); ok {
			own.Hosted = append(own.Hosted, code)
		}
	}
	if x.token == "" {
		return own
	}
	var err error
	own.Joined, err = s.db.RoomsOf(x.r.Context(), secret.Digest(x.token))
	if err != nil {
		s.log.Error("listing rooms", "error", err) // the page is of use without the list
	}
	return own
}

func (s *Server) openRoom(x *exchange) error {
	client := s.network.client(x.r)
	if s.doorman.newRooms.OnLimit(x.w, x.r, client) {
		return errOpeningTooFast
	}
	room, key, err := s.rooms.Open(x.r.Context(), x.Base.Data)
	if err != nil {
		return err
	}
	s.keep(x, hostCookiePrefix+room.Code(), key)
	s.doorman.remember(visit{client, room.Code()})
	return x.redirect(address.InRoom(room.Code(), address.RoomPanel))
}
