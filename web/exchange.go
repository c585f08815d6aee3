package web

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"mime"
	"net/http"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
	"matrizoculta/web/view"
)

// exchange is one request and its response, in the visitor's language.
type exchange struct {
	present.Presenter
	w     http.ResponseWriter
	r     *http.Request
	query address.Query
	// status is that of a whole page, if not 200.
	status int
}

func (s *Server) newExchange(w http.ResponseWriter, r *http.Request) *exchange {
	return &exchange{w: w, r: r, Presenter: present.Presenter{
		Language: i18n.FromContext(r.Context()), Offered: s.strategies, Sheet: s.answers.NewSheet(),
	}}
}

// handle adapts a handler that returns its error, which becomes a page.
func (s *Server) handle(handler func(*exchange) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x := s.newExchange(w, r)
		var err error
		if x.query, err = address.ParseQuery(r.URL.RawQuery); err == nil {
			err = handler(x)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	}
}

// wantsWords reports whether a script sent the request, and will show the answer in its page.
func wantsWords(r *http.Request) bool { return r.Header.Get("Accept") == "text/plain" }

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// readForm returns the fields of a POST, in either of the encodings of a form.
func (x *exchange) readForm() (address.Query, error) {
	err := x.r.ParseForm()
	if err == nil {
		err = x.r.ParseMultipartForm(maxBodyBytes)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, errTooLarge
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return nil, errBadForm
	}
	return address.NewQuery(x.r.PostForm), nil
}

func (x *exchange) redirect(to address.Address) error {
	http.Redirect(x.w, x.r, to.String(), http.StatusSeeOther)
	return nil
}

// show sends a page: as fragments to a browser that has it open, else whole.
func (x *exchange) show(page view.Page) error {
	extendDeadline(x.w)
	if wantsFragments(x.r) {
		return sendFragments(x.w, x.r, page.Fragments())
	}
	return x.showWhole(cmp.Or(x.status, http.StatusOK), page)
}

func (x *exchange) showWhole(status int, page view.Page) error {
	var body bytes.Buffer
	if err := view.Document(page).Render(x.r.Context(), &body); err != nil {
		return err
	}
	x.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	x.w.Header().Set("Cache-Control", cmp.Or(x.w.Header().Get("Cache-Control"), "no-cache"))
	x.w.Header().Add("Vary", "Accept-Language, Cookie")
	x.w.WriteHeader(status)
	_, err := body.WriteTo(x.w)
	return gone(err)
}

// downloadCSV sends records as Excel expects them in the visitor's language: it
// needs the byte-order mark to read UTF-8, and the language's list separator.
func (x *exchange) downloadCSV(name string, records [][]string) error {
	x.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	x.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	if _, err := x.w.Write([]byte("\uFEFF")); err != nil {
		return gone(err)
	}
	out := csv.NewWriter(x.w)
	out.Comma, out.UseCRLF = x.ListSeparator, true
	return gone(out.WriteAll(records))
}
