package web

import (
	"net/http"

	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s *Server) showLab(x *exchange) error {
	state, err := address.ParseLab(x.query, x.Base, x.Offered, x.Format)
	if err != nil {
		return err
	}
	if state.Rejected != "" { // the page marks the value where it was typed
		x.status = http.StatusUnprocessableEntity
	}
	return s.showAsItComes(x, func() (view.Page, error) { return x.Lab(state) })
}
