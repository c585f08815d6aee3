package view

import "github.com/a-h/templ"

// bridge is the one Datastar attribute that runs code. It lends Datastar's
// actions to js/datastar.js, which holds the rest of what is known about it.
// Datastar's events name the element that asked, so <body> asks for a page's
// changes and <main> for a room's stream.
var bridge = templ.Attributes{"data-on-fetch-fragments": "evt.detail.reply = @get(evt.detail.url, evt.detail.options)"}

// unscanned spares an element the search for attributes that Datastar makes
// through all of its descendants whenever it changes.
var unscanned = templ.Attributes{"data-star-ignore": true}
