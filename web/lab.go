package web

import (
	"net/http"

	"matrizoculta/web/address"
)

func showLab(x *exchange) error {
	state, err := address.ParseLab(x.query)
	if err != nil {
		return err
	}
	page, err := x.Lab(state)
	if err != nil {
		return err
	}
	if state.Rejected != "" && !wantsFragments(x.r) { // the page marks the value where it was typed
		return x.showWhole(http.StatusUnprocessableEntity, page)
	}
	return x.show(page)
}
