// Package view holds the templ components and the plain structs that they draw.
// The structs arrive with their numbers formatted and their links built.
package view

import (
	"context"
	"slices"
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
	// Body marks what changes with the URL by [part].
	Body templ.Component
	// Unfinished means that some of it is still being worked out.
	Unfinished bool
}

// Header is the bar at the top of every page.
type Header struct {
	// Title names the page in the browser's tab and history.
	Title string
	// State is the page's URL in its usual form.
	State string
	// Rest, on an unfinished page, is the URL that waits for all of it.
	Rest string
	// Watch, on a page that shows the teams' answers, is the URL that tells when a file is saved.
	Watch string
	// Sections are the site's, and More those that a narrow screen folds into a menu.
	Sections, More []Link
	Tools          []Link
	Languages      []Link
}

// inMore reports whether the page is in one of the sections of More.
func (h Header) inMore() bool {
	return slices.ContainsFunc(h.More, func(l Link) bool { return l.Current })
}

// Link is a link to another page, or to another state of this one.
type Link struct {
	// ID lets a click that comes while the page is changing wait, and then follow the link as it has become.
	ID   string
	Text string
	// Href is empty for a link that leads nowhere at present.
	Href string
	// Sets makes the link act at once, with no page load. It names the parameters that the
	// link is there to set; a name that ends in "-" stands for a family.
	Sets string
	// Relative makes it act with no page load, but only once any earlier click has been drawn.
	Relative bool
	Current  bool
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
	// Sets and Relative are as in a [Link].
	Sets     string
	Relative bool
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
