package web

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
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
	// token is empty until the browser joins a room or adds data.
	token string
	// status is that of a whole page, if not 200.
	status int
}

func (s *Server) newExchange(w http.ResponseWriter, r *http.Request) *exchange {
	return &exchange{w: w, r: r, token: cookieValue(r, tokenCookie), Presenter: present.Presenter{
		Language: i18n.FromContext(r.Context()), Offered: slices.Concat(s.strategies, s.solutions.Strategies()), Base: address.DefaultSelection(),
		Sheet: s.answers.NewSheet(),
	}}
}

// handle adapts a handler that returns its error, which becomes a page.
func (s *Server) handle(handler func(*exchange) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x := s.newExchange(w, r)
		var err error
		if x.query, err = address.ParseQuery(r.URL.RawQuery); err == nil {
			err = s.openData(x, x.query[address.DataParam])
		}
		if err == nil {
			err = handler(x)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	}
}

// wantsWords reports whether a script sent the request, and will show the answer in its page.
func wantsWords(r *http.Request) bool {
	return slices.Contains([]string{"text/plain", "application/json"}, r.Header.Get("Accept"))
}

// readForm returns the fields of a POST, in either of the encodings of a form.
func (x *exchange) readForm() (address.Query, error) {
	err := x.r.ParseForm()
	if err == nil {
		err = x.r.ParseMultipartForm(2 * int64(matrixfile.Browser.Bytes)) // all in memory
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return nil, formError(err)
	}
	return address.NewQuery(x.r.PostForm), nil
}

// formError returns what a visitor is told when their request's body cannot be read.
func formError(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errTooLarge
	}
	return errBadForm
}

func (x *exchange) redirect(to address.Address) error {
	http.Redirect(x.w, x.r, to.String(), http.StatusSeeOther)
	return nil
}

// say answers a script in words.
func (x *exchange) say(words string) error {
	x.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, err := io.WriteString(x.w, words)
	return gone(err)
}

// show sends a page: as fragments to a browser that has it open, else whole.
func (x *exchange) show(page view.Page) error {
	extendDeadline(x.w)
	if !wantsFragments(x.r) {
		return x.showWhole(cmp.Or(x.status, http.StatusOK), page)
	}
	if page.Preview != nil {
		if err := sendFragments(x.w, x.r, page.Preview); err != nil {
			return err
		}
	}
	return sendFragments(x.w, x.r, page.Fragments())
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

func (x *exchange) download(name, contentType string, write func(io.Writer) error) error {
	extendDeadline(x.w)
	x.w.Header().Set("Content-Type", contentType)
	x.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return gone(write(x.w))
}

// downloadForExcel sends CSV after the byte-order mark by which Excel knows UTF-8.
func (x *exchange) downloadForExcel(name string, write func(io.Writer) error) error {
	return x.download(name, "text/csv; charset=utf-8", func(w io.Writer) error {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
		return write(w)
	})
}

// downloadCSV sends records with the separator that Excel expects in the visitor's language.
func (x *exchange) downloadCSV(name string, records [][]string) error {
	return x.downloadForExcel(name, func(w io.Writer) error {
		out := csv.NewWriter(w)
		out.Comma, out.UseCRLF = x.ListSeparator, true
		return out.WriteAll(records)
	})
}
