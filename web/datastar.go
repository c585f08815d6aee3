package web

import (
	"net/http"
	"strings"

	datastar "github.com/starfederation/datastar/sdk/go"

	"matrizoculta/web/view"
)

// This file holds every use of the Datastar SDK.

func wantsFragments(r *http.Request) bool { return r.Header.Get("Datastar-Request") == "true" }

// A carriage return ends a line of an event stream, but the SDK splits on line
// feeds only. Left in, one in a visitor's text would let it forge events.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// sendFragments sends an event for each fragment. It may be called again to
// continue the stream.
func sendFragments(w http.ResponseWriter, r *http.Request, fragments []view.Fragment) error {
	events, err := encodeFragments(w, r, fragments)
	if err != nil {
		return err
	}
	return sendEvents(w, events)
}

func sendEvents(w http.ResponseWriter, events []byte) error {
	if _, err := w.Write(events); err != nil {
		return gone(err)
	}
	return gone(http.NewResponseController(w).Flush())
}

// encodeFragments returns an event for each fragment, and sets the stream's headers.
func encodeFragments(w http.ResponseWriter, r *http.Request, fragments []view.Fragment) ([]byte, error) {
	buffer := &eventBuffer{ResponseWriter: w}
	events := datastar.NewSSE(buffer, r)
	w.Header().Set("Cache-Control", "no-store") // on Back, a browser reuses even a no-cache reply
	var html strings.Builder
	for _, fragment := range fragments {
		html.Reset()
		if err := fragment.Render(r.Context(), &html); err != nil {
			return nil, err
		}
		mode := datastar.FragmentMergeModeMorph
		if fragment.Replace {
			mode = datastar.FragmentMergeModeOuter
		}
		if err := events.MergeFragments(lineEnds.Replace(html.String()), datastar.WithMergeMode(mode)); err != nil {
			return nil, err
		}
	}
	return buffer.events, nil
}

// eventBuffer collects what the SDK would flush event by event, so that a page's
// fragments arrive together and paint in one frame. It also keeps NewSSE from
// panicking when the visitor has left.
type eventBuffer struct {
	http.ResponseWriter
	events []byte
}

func (b *eventBuffer) Write(event []byte) (int, error) {
	b.events = append(b.events, event...)
	return len(event), nil
}

func (*eventBuffer) Flush() {}
