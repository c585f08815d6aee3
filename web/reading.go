package web

import "matrizoculta/web/address"

func showGuide(x *exchange) error { return x.show(x.Guide()) }

func showExercises(x *exchange) error {
	state, err := address.ParseExercises(x.query)
	if err != nil {
		return err
	}
	return x.show(x.Exercises(state))
}
