package exchange

import (
	"net/http"
	"strings"

	datastar "github.com/starfederation/datastar/sdk/go"

	"matrizoculta/web/view"
)

// This file holds every use of the Datastar SDK.

// WantsFragments reports whether an open page sent the request.
func WantsFragments(r *http.Request) bool { return r.Header.Get("Datastar-Request") == "true" }

func asksForState(r *http.Request) bool { return WantsFragments(r) && r.Method == http.MethodGet }

// readSignals returns what an open page says that it has. One that says nothing gets everything.
func readSignals(r *http.Request) (signals view.Signals) {
	if asksForState(r) {
		_ = datastar.ReadSignals(r, &signals)
	}
	return signals
}

var mergeModes = map[view.MergeMode]datastar.FragmentMergeMode{
	view.Morph:         datastar.FragmentMergeModeMorph,
	view.Replace:       datastar.FragmentMergeModeOuter,
	view.SetAttributes: datastar.FragmentMergeModeUpsertAttributes,
}

// A carriage return ends a line of an event stream, but the SDK splits on line
// feeds only. Left in, one in a visitor's text would let it forge events.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// SendFragments sends an event for each fragment. It may be called again to continue the stream.
func (x *Exchange) SendFragments(fragments []view.Fragment) error {
	events, err := x.EncodeFragments(fragments)
	if err != nil {
		return err
	}
	return x.SendEvents(events)
}

// EncodeFragments returns an event for each fragment, and sets the stream's headers.
func (x *Exchange) EncodeFragments(fragments []view.Fragment) ([]byte, error) {
	buffer := &eventBuffer{ResponseWriter: x.Writer}
	events := datastar.NewSSE(buffer, x.Request)
	x.NoStore() // on Back, a browser reuses even a no-cache reply
	var html strings.Builder
	for _, fragment := range fragments {
		html.Reset()
		if err := fragment.Content.Render(x.Context(), &html); err != nil {
			return nil, err
		}
		mode := datastar.WithMergeMode(mergeModes[fragment.Mode])
		if err := events.MergeFragments(lineEnds.Replace(html.String()), mode); err != nil {
			return nil, err
		}
	}
	return buffer.events, nil
}

// SendEvents sends what [Exchange.EncodeFragments] returned.
func (x *Exchange) SendEvents(events []byte) error {
	if _, err := x.Writer.Write(events); err != nil {
		return gone(err)
	}
	return gone(http.NewResponseController(x.Writer).Flush())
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
