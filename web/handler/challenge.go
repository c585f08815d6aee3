package handler

import (
	"matrizoculta/internal/jobs"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
	"matrizoculta/web/view"
)

func (s *Site) showChallenge(x *exchange.Exchange) error {
	state, err := address.ParseChallenge(x.Query, x.Pages.Base)
	if err != nil {
		return err
	}
	return s.Slow.Show(x, func(batch *jobs.Batch) present.Draw { return x.Pages.Challenge(batch, state) })
}

func (s *Site) showWorksheet(x *exchange.Exchange) error {
	state, err := address.ParseChallenge(x.Query, x.Pages.Base)
	if err != nil {
		return err
	}
	return s.Slow.ShowNow(x, func() (view.Page, error) { return x.Pages.Worksheet(state), nil })
}
