package view

import (
	"context"
	"io"

	"github.com/a-h/templ"
)

// MergeMode is how a fragment is put into an open page.
type MergeMode int

// The modes.
const (
	// Morph changes the element in place, which keeps the focus.
	Morph MergeMode = iota
	// Replace swaps the element. The focus then moves to whatever in it asks for it.
	Replace
	// SetAttributes leaves the element's children alone.
	SetAttributes
)

// Fragment is elements to be merged into those with the same ids.
type Fragment struct {
	Mode    MergeMode
	Content templ.Component
}

// collector is in the context while a body is searched for its parts.
type collector struct {
	parts []Fragment
	// has is kept up to date with what the page will have once the parts are merged.
	has *Signals
}

type collectorKey struct{}

// collectable draws c, unless the body is being searched: collect is then called instead.
func collectable(c templ.Component, collect func(*collector)) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		found, isSearch := ctx.Value(collectorKey{}).(*collector)
		if !isSearch {
			return c.Render(ctx, w)
		}
		collect(found)
		return nil
	})
}

// part marks a component of a body as one that changes with the page's state. Its root must have an id.
func part(mode MergeMode, c templ.Component) templ.Component {
	return collectable(c, func(found *collector) { found.parts = append(found.parts, Fragment{mode, c}) })
}

// Parts returns the components that the body marks as changing.
func (p Page) Parts(ctx context.Context) ([]Fragment, error) { return p.parts(ctx, &Signals{}) }

func (p Page) parts(ctx context.Context, has *Signals) ([]Fragment, error) {
	found := &collector{has: has}
	err := p.Body.Render(context.WithValue(ctx, collectorKey{}, found), io.Discard)
	return found.parts, err
}

// Fragments returns what brings an open page to this state, given what it has, which
// is then updated. The header goes last, as the browser reads the new state from it.
func (p Page) Fragments(ctx context.Context, has *Signals) ([]Fragment, error) {
	parts, err := p.parts(ctx, has)
	return append(parts, Fragment{Morph, header(p.Header)}), err
}
