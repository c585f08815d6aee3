package view

import "github.com/a-h/templ"

// This file holds every Datastar attribute. They are code, so no visitor's text goes in one.

// bridge lends Datastar's @get to js/datastar.js. Datastar's events name the
// element that asked, so <body> asks for a page's changes and <main> for a room's stream.
var bridge = on("fetch-fragments", "evt.detail.reply = @get(evt.detail.url, evt.detail.options)")

// What the controls that need no server do.
var (
	prints = on("click", "print()")

	// An iPhone has no full screen, nor has Safari before 16.4.
	togglesFullscreen = templ.Attributes{
		"data-attr-disabled": "!document.fullscreenEnabled",
		"data-on-click": "document.fullscreenElement ? " +
			"document.exitFullscreen() : document.documentElement.requestFullscreen()",
	}

	togglesDialog = on("click",
		"const dialog = document.querySelector('dialog'); dialog.open ? dialog.close() : dialog.showModal()")

	closesOnClick = on("click", "ctx.el.close()")

	foldsOnClickOutside = on("click__outside", "ctx.el.open = false")

	// navigator.clipboard does not exist over plain HTTP, which is how a classroom's server is reached.
	copiesNextElement = on("click", "getSelection().selectAllChildren(ctx.el.nextElementSibling); "+
		"document.execCommand('copy') && (ctx.el.textContent = ctx.el.dataset.done)")

	// The second half of a double click would answer the next question unread.
	ignoresDoubleClicks = on("click", "evt.detail > 1 && evt.preventDefault()")

	// A file that Back has restored has been sent already, and must not take the place of a paste.
	sendsFileAtOnce = templ.Attributes{
		"data-on-change":           "ctx.el.files.length && ctx.el.form.submit()",
		"data-on-pageshow__window": "ctx.el.value = ''",
	}
)

// unscanned spares an element the search for attributes that Datastar makes
// through all of its descendants whenever it changes.
var unscanned = templ.Attributes{"data-star-ignore": true}

func on(event, code string) templ.Attributes { return templ.Attributes{"data-on-" + event: code} }

// Signals are what an open page tells the server with each request.
type Signals struct {
	// Shelf is the digest of the [Shelf] that it shows.
	Shelf string `json:"shelf"`
}

func shelfSignal(digest string) templ.Attributes {
	return templ.Attributes{"data-signals-shelf": "'" + digest + "'"}
}
