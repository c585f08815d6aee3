// Package view holds the templ components and the plain structs that they draw.
// The structs arrive with their numbers formatted and their links built.
package view

import (
	"context"
	"strconv"

	"github.com/a-h/templ"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/markup"
	"matrizoculta/web/address"
)

// Page is a page, ready to be sent whole or as fragments.
type Page struct {
	// Name is the class that the stylesheet knows the page by.
	Name   string
	Header Header
	Body   templ.Component
	// Parts are the components within Body that change with the URL.
	Parts []Fragment
	// Preview is sent, and painted, ahead of Parts that take long to draw.
	Preview []Fragment
	// Unfinished means that some of it is still being worked out.
	Unfinished bool
}

// Fragment is a component with one root element, which has an id.
type Fragment struct {
	templ.Component
	// Replace swaps the element instead of morphing it. The focus then
	// moves to whatever in it asks for it.
	Replace bool
}

// Fragments returns all that differs between two states of the page. The header
// goes last, as the browser reads the page's new state from it.
func (p Page) Fragments() []Fragment {
	return append(p.Parts, morph(header(p.Header))...)
}

func morph(components ...templ.Component) []Fragment {
	fragments := make([]Fragment, len(components))
	for k, c := range components {
		fragments[k] = Fragment{Component: c}
	}
	return fragments
}

// Header is the bar at the top of every page.
type Header struct {
	// Title names the page in the browser's tab and history.
	Title string
	// State is the page's URL in its usual form.
	State string
	// Rest, on an unfinished page, is the URL that waits for all of it.
	Rest string
	// Version is that of the teams' files, on a page that shows their answers.
	Version   string
	Sections  []Link
	Tools     []Link
	Languages []Link
}

// Link is a link to another page, or to another state of this one.
type Link struct {
	ID, Text string
	// Href is empty for a link that leads nowhere at present.
	Href string
	// Sets makes the link act with no page load. It names the parameters that the
	// link is there to set; a name that ends in "-" stands for a family.
	Sets    string
	Current bool
	// Lang is the language that the link switches to.
	Lang string
	// Keys are the keys that follow the link, as in aria-keyshortcuts.
	Keys string
	// NewTab keeps this page open.
	NewTab bool
	// Clears drops what the browser has kept of the page's work.
	Clears bool
	// Autoplay has the page follow the link by itself after a moment.
	Autoplay bool
}

// Form is a GET form that keeps the parameters of an address and sets others.
type Form struct {
	address.Address
	Sets string
}

// Thumbnail is a link with a small picture of a matrix.
type Thumbnail struct {
	Link
	Picture string
}

// DrawControls choose the hidden share and the draw.
type DrawControls struct {
	Form              Form
	Share             int
	Min, Max, Step    int
	Count             string
	Another, Standard Link
}

// Notice is a page that says why there is no other page.
type Notice struct {
	Heading, Text string
	Links         []Link
}

func t(ctx context.Context, id string) string { return i18n.FromContext(ctx).T(id) }

// prose draws a message of paragraphs with formulas.
func prose(source string) templ.Component { return templ.Raw(markup.Blocks(source)) }

// phrase draws a message of one line with formulas.
func phrase(source string) templ.Component { return templ.Raw(markup.Inline(source)) }

func math(tex string) templ.Component { return templ.Raw(markup.Math(tex)) }

func percent(n int) string { return strconv.Itoa(n) + "%" }
