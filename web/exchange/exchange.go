// Package exchange is what every handler needs of HTTP: reading a request,
// answering it with a page, fragments or a file, and turning an error into a page.
package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
	"matrizoculta/web/problem"
	"matrizoculta/web/view"
)

// Exchange is one request and its response.
type Exchange struct {
	Writer   http.ResponseWriter
	Request  *http.Request
	Query    address.Query
	Language *i18n.Language
	// Pages draws in that language.
	Pages present.Presenter
	// Token is empty until the browser joins a room or adds data.
	Token string
	// Status is that of a whole page.
	Status int

	overHTTPS bool
	signals   view.Signals
}

// Handler answers an exchange, or returns an error to be shown in its place.
type Handler func(*Exchange) error

// Adapter makes HTTP handlers out of [Handler]s.
type Adapter struct {
	Log *slog.Logger
	// Offered returns the strategies on offer at present.
	Offered func() estimate.List
	// OverHTTPS reports whether a request came that way.
	OverHTTPS func(*http.Request) bool
}

func (a Adapter) newExchange(w http.ResponseWriter, r *http.Request) *Exchange {
	language := i18n.FromContext(r.Context())
	return &Exchange{
		Writer:    w,
		Request:   r,
		Language:  language,
		Pages:     present.Presenter{Language: language, Offered: a.Offered(), Base: address.DefaultSelection()},
		Token:     CookieValue(r, tokenCookie),
		Status:    http.StatusOK,
		overHTTPS: a.OverHTTPS(r),
		signals:   readSignals(r),
	}
}

// Handle returns handler as an HTTP handler.
func (a Adapter) Handle(handler Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := a.newExchange(w, r).run(handler); err != nil {
			a.Fail(w, r, err)
		}
	}
}

// maxMends is more than any run of clicks needs.
const maxMends = 16

// run calls handler. An open page adds a quick click to those still under way, and
// the sum may not fit, as with a cell that the new matrix lacks. Such a parameter
// is mended, where in a link it would be refused.
func (x *Exchange) run(handler Handler) error {
	var err error
	x.Query, err = address.ParseQuery(x.Request.URL.RawQuery)
	if err != nil {
		return err
	}
	for range maxMends {
		err = handler(x)
		bad, isParameter := errors.AsType[*address.Error](err)
		if !isParameter || !asksForState(x.Request) || !x.Query.Mend(bad) {
			break
		}
	}
	return err
}

// Refuse returns an HTTP handler that fails with err.
func (a Adapter) Refuse(err error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { a.Fail(w, r, err) }
}

// Fail answers with what went wrong.
func (a Adapter) Fail(w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, errGone) || r.Context().Err() != nil {
		return
	}
	x := a.newExchange(w, r)
	p := problem.Describe(x.Language, err)
	if p.Status >= http.StatusInternalServerError {
		a.Log.Error("request failed", "route", Route(r), "error", err)
	}
	if WantsPlainText(r) {
		http.Error(w, p.Text, p.Status)
		return
	}
	_ = x.ShowWhole(p.Status, x.Pages.Notice(p.Heading, p.Text, r.URL.Path)) // there is nothing to fall back on
}

// Route stands for a request's URL in the log, which must not hold what students typed or private links.
func Route(r *http.Request) string {
	return cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), r.URL.Path)
}

// errGone wraps a failure to write: there is no one left to tell.
var errGone = errors.New("the visitor left")

func gone(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errGone, err)
}
