package web

import (
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s *Server) showChallenge(x *exchange) error {
	state, err := address.ParseChallenge(x.query, x.Base)
	if err != nil {
		return err
	}
	return s.showAsItComes(x, func() (view.Page, error) { return x.Challenge(state), nil })
}

func (s *Server) showWorksheet(x *exchange) error {
	state, err := address.ParseChallenge(x.query, x.Base)
	if err != nil {
		return err
	}
	return s.showAsItComes(x, func() (view.Page, error) { return x.Worksheet(state), nil })
}
