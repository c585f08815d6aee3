package web

import "matrizoculta/web/address"

func showChallenge(x *exchange) error {
	state, err := address.ParseChallenge(x.query)
	if err != nil {
		return err
	}
	return x.show(x.Challenge(state))
}

func showWorksheet(x *exchange) error {
	state, err := address.ParseChallenge(x.query)
	if err != nil {
		return err
	}
	return x.show(x.Worksheet(state))
}
