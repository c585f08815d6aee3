package exchange

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"time"

	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// WriteTimeout is how long a response, or its next part, may take.
const WriteTimeout = 60 * time.Second

// ExtendDeadline gives a response that is making progress time for its next part.
func (x *Exchange) ExtendDeadline() {
	// Only a test's recorder has no deadlines.
	_ = http.NewResponseController(x.Writer).SetWriteDeadline(time.Now().Add(WriteTimeout))
}

// NoStore keeps the response out of the browser's cache, which Back would otherwise show.
func (x *Exchange) NoStore() { x.Writer.Header().Set("Cache-Control", "no-store") }

// Show sends a page: as fragments to a browser that has it open, else whole.
func (x *Exchange) Show(page view.Page) error {
	x.ExtendDeadline()
	if !WantsFragments(x.Request) {
		return x.ShowWhole(x.Status, page)
	}
	fragments, err := page.Fragments(x.Context(), &x.signals)
	if err != nil {
		return err
	}
	return x.SendFragments(fragments)
}

// ShowWhole sends a page as a document.
func (x *Exchange) ShowWhole(status int, page view.Page) error {
	var body bytes.Buffer
	if err := view.Document(page).Render(x.Context(), &body); err != nil {
		return err
	}
	header := x.Writer.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", cmp.Or(header.Get("Cache-Control"), "no-cache"))
	header.Add("Vary", "Accept-Language, Cookie")
	x.Writer.WriteHeader(status)
	_, err := body.WriteTo(x.Writer)
	return gone(err)
}

// Redirect sends the browser to another page.
func (x *Exchange) Redirect(to address.Address) error {
	http.Redirect(x.Writer, x.Request, to.String(), http.StatusSeeOther)
	return nil
}

// Acknowledge answers a form: with text to a script, else by sending the browser to a page.
func (x *Exchange) Acknowledge(text string, next address.Address) error {
	if WantsPlainText(x.Request) {
		return x.SendText(text)
	}
	return x.Redirect(next)
}

// SendText answers with plain text.
func (x *Exchange) SendText(text string) error {
	x.Writer.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, err := io.WriteString(x.Writer, text)
	return gone(err)
}

// SendJSON answers with a value as JSON.
func (x *Exchange) SendJSON(value any) error {
	x.Writer.Header().Set("Content-Type", "application/json")
	return gone(json.NewEncoder(x.Writer).Encode(value))
}

// SendImage answers with a PNG file, which the browser may keep for a while.
func (x *Exchange) SendImage(file []byte) error {
	x.ExtendDeadline()
	x.Writer.Header().Set("Content-Type", "image/png")
	x.Writer.Header().Set("Cache-Control", cmp.Or(x.Writer.Header().Get("Cache-Control"), "private, max-age=600"))
	_, err := x.Writer.Write(file)
	return gone(err)
}

// Download sends what write writes, as a file to save.
func (x *Exchange) Download(name, contentType string, write func(io.Writer) error) error {
	x.ExtendDeadline()
	header := x.Writer.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return gone(write(x.Writer))
}

// DownloadForExcel sends CSV after the byte-order mark by which Excel knows UTF-8.
func (x *Exchange) DownloadForExcel(name string, write func(io.Writer) error) error {
	return x.Download(name, "text/csv; charset=utf-8", func(w io.Writer) error {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
		return write(w)
	})
}

// DownloadCSV sends records with the separator that Excel expects in the visitor's language.
func (x *Exchange) DownloadCSV(name string, records [][]string) error {
	return x.DownloadForExcel(name, func(w io.Writer) error {
		out := csv.NewWriter(w)
		out.Comma, out.UseCRLF = x.Language.ListSeparator, true
		return out.WriteAll(records)
	})
}
