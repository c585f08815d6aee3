package handler

import (
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
)

func showGuide(x *exchange.Exchange) error { return x.Show(x.Pages.Guide()) }

func showExercises(x *exchange.Exchange) error {
	state, err := address.ParseExercises(x.Query)
	if err != nil {
		return err
	}
	return x.Show(x.Pages.Exercises(state))
}
