package present

import (
	"strings"

	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// choice returns a link that gives some parameters their values with no page load, whatever they were.
func choice(id, text string, to address.Address, sets ...string) view.Link {
	return view.Link{ID: id, Text: text, Href: to.String(), Sets: strings.Join(sets, " ")}
}

// relative returns a link, such as "next", that goes on from the state on show with no page load.
func relative(id, text string, to address.Address) view.Link {
	return view.Link{ID: id, Text: text, Href: to.String(), Relative: true}
}

// onward returns a link that loads another page, and carries the state on show there.
func onward(id, text string, to address.Address) view.Link {
	return view.Link{ID: id, Text: text, Href: to.String()}
}

// unless disables a link, which keeps its place and its focus.
func unless(pointless bool, l view.Link) view.Link {
	if pointless {
		l.Href = ""
	}
	return l
}

// clearing marks a link that also drops the page's draft.
func clearing(l view.Link) view.Link {
	l.Clears = true
	return l
}

func current(is bool, l view.Link) view.Link {
	l.Current = is
	return l
}

// formFor returns a form that keeps the state but for the parameter that it sets.
func formFor(sets string, state address.Address) view.Form {
	return view.Form{Address: state.Without(sets), Sets: sets}
}
