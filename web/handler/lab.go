package handler

import (
	"net/http"

	"matrizoculta/internal/jobs"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
)

func (s *Site) showLab(x *exchange.Exchange) error {
	state, err := address.ParseLab(x.Query, x.Pages.Base, x.Pages.Offered, x.Language.Format)
	if err != nil {
		return err
	}
	if state.Rejected != "" { // the page marks the value where it was typed
		x.Status = http.StatusUnprocessableEntity
	}
	return s.Slow.Show(x, func(batch *jobs.Batch) present.Draw { return x.Pages.Lab(batch, state) })
}
