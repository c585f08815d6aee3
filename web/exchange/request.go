package exchange

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"matrizoculta/internal/photofile"
	"matrizoculta/web/address"
	"matrizoculta/web/problem"
)

// MaxBodyBytes limits a request that sends no file.
const MaxBodyBytes = 64 << 10

// Context returns the request's context.
func (x *Exchange) Context() context.Context { return x.Request.Context() }

// WantsPlainText reports whether a script sent the request, and will show the answer in its page.
func WantsPlainText(r *http.Request) bool {
	return slices.Contains([]string{"text/plain", "application/json"}, r.Header.Get("Accept"))
}

// ReadForm returns the fields of a POST, in either of the encodings of a form.
func (x *Exchange) ReadForm() (address.Query, error) {
	err := x.Request.ParseForm()
	if err == nil {
		err = x.Request.ParseMultipartForm(2 * photofile.MaxBytes) // all in memory
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return nil, BodyError(err)
	}
	return address.NewQuery(x.Request.PostForm), nil
}

// BodyError returns what a visitor is told when their request's body cannot be read.
func BodyError(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problem.ErrTooLarge
	}
	return problem.ErrBadForm
}
