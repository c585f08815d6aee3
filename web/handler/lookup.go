package handler

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/problem"
)

// The wrappers in this file find the dataset or the room that a request is about, and check who may act on it.

// page puts the dataset that the query names, if any, in place of the twelve matrices,
// and notes the slide that the visitor has come from.
func (s *Site) page(handler exchange.Handler) http.HandlerFunc {
	return s.Adapter.Handle(func(x *exchange.Exchange) error {
		if id := x.Query[address.DataParam]; id != "" {
			d, err := s.DB.LoadDataset(x.Context(), id)
			if err != nil {
				return err
			}
			if err := useDataset(x, d); err != nil {
				return err
			}
		}
		var err error
		x.Pages.Base.Place, err = address.ParsePlace(x.Query)
		if err != nil {
			return err
		}
		return handler(x)
	})
}

func useDataset(x *exchange.Exchange, d dataset.Dataset) error {
	if d.IsPicture() {
		return dataset.ErrNotFound
	}
	if d.Specimens == nil {
		return dataset.ErrUnanswered
	}
	x.Pages.Base = address.DataSelection(d.ID, d.Specimens)
	x.Pages.Base.DataName = d.Name
	return nil
}

type datasetHandler func(*exchange.Exchange, dataset.Dataset) error

func (s *Site) withDataset(handler datasetHandler) http.HandlerFunc {
	return s.page(func(x *exchange.Exchange) error {
		d, err := s.DB.LoadDataset(x.Context(), chi.URLParam(x.Request, "id"))
		if err != nil {
			return err
		}
		return handler(x, d)
	})
}

// unlessPicture sends a request about a picture to the page that has those.
func unlessPicture(handler datasetHandler) datasetHandler {
	return func(x *exchange.Exchange, d dataset.Dataset) error {
		if d.IsPicture() {
			return x.Redirect(address.InPhoto(d.ID))
		}
		return handler(x, d)
	}
}

func (s *Site) asOwner(handler datasetHandler) http.HandlerFunc {
	return s.withDataset(func(x *exchange.Exchange, d dataset.Dataset) error {
		if !owns(x, d) {
			return problem.ErrNotOwner
		}
		return handler(x, d)
	})
}

func owns(x *exchange.Exchange, d dataset.Dataset) bool { return d.Owner == secret.Digest(x.Token) }

// visit is a request's dealings with a room.
type visit struct {
	room *classroom.Room
	// hostKey is empty unless the browser has the room's.
	hostKey string
	// form has a POST's fields.
	form address.Query
}

func (v visit) at(path string) address.Address { return address.InRoom(v.room.Code(), path) }

type roomHandler func(*exchange.Exchange, visit) error

func (s *Site) inRoom(handler roomHandler) http.HandlerFunc {
	return s.page(func(x *exchange.Exchange) error {
		v, err := s.enter(x, chi.URLParam(x.Request, "code"))
		if err == nil && x.Request.Method == http.MethodPost {
			v.form, err = x.ReadForm()
		}
		if err != nil {
			return err
		}
		return handler(x, v)
	})
}

func (s *Site) asHost(handler roomHandler) http.HandlerFunc {
	return s.inRoom(func(x *exchange.Exchange, v visit) error {
		if v.hostKey == "" {
			return problem.ErrNotHost
		}
		return handler(x, v)
	})
}

// command is for a host's handler that only changes the room. A browser with no scripts then goes to path.
func (s *Site) command(change roomHandler, path string) http.HandlerFunc {
	return s.asHost(func(x *exchange.Exchange, v visit) error {
		if err := change(x, v); err != nil {
			return err
		}
		return x.Acknowledge("", v.at(path))
	})
}

// enter finds a room, and who the visitor is in it.
func (s *Site) enter(x *exchange.Exchange, typedCode string) (visit, error) {
	code := classroom.NormalCode(typedCode)
	room, err := s.Rooms.Find(x.Context(), code)
	if errors.Is(err, classroom.ErrNoRoom) {
		return visit{}, cmp.Or(s.Limiter.CountWrongCode(x.Writer, x.Request), err)
	} else if err != nil {
		return visit{}, err
	}
	v := visit{room: room}
	if key := x.HostKey(code); room.IsHost(key) {
		v.hostKey = key
	}
	x.NoStore()
	isMember := func() bool { return v.hostKey != "" || room.IsSeated(x.Token) }
	return v, s.Limiter.AllowVisit(x.Request, code, isMember)
}
