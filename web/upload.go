package web

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"time"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/secret"
	"matrizoculta/internal/solver"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
)

// uploadTimeout is for the largest file over a poor connection.
const uploadTimeout = 3 * time.Minute

func (s *Server) showUpload(x *exchange, form present.Upload) error {
	if x.token != "" {
		var err error
		form.Own, err = s.db.DatasetsOf(x.r.Context(), secret.Digest(x.token))
		if err != nil {
			s.log.Error("listing datasets", "error", err) // the form is of use without the list
		}
	}
	return x.show(x.Upload(form))
}

func (s *Server) addDataset(x *exchange) error {
	s.identify(x)
	d := dataset.Dataset{ID: secret.New(), Owner: secret.Digest(x.token)}
	var text string
	err := s.receive(x, func() error {
		content, err := x.readUpload(&d)
		if err == nil {
			err = s.readAndSave(x, &d, content)
		}
		if err != nil && len(content) < 1<<20 {
			text, _ = matrixfile.Text(content)
		}
		return err
	})
	if err == nil {
		return x.redirect(address.InData(d.ID, ""))
	}
	if errors.Is(err, errTooLarge) {
		x.status, err = http.StatusRequestEntityTooLarge, matrixfile.Browser.TooLarge()
	}

	// What was sent comes back in the form, so that it can be mended or sent again there.
	form := present.Upload{Text: text, Options: d.Options, Complaint: x.Unreadable(err)}
	status, _, problem := x.describe(err)
	if _, unreadable := errors.AsType[*i18n.Error](err); !unreadable {
		form.Complaint = problem
		if text == "" || status == http.StatusInternalServerError {
			return err
		}
	}
	if errors.Is(err, sqlite.ErrStorage) {
		s.log.Error("storing a dataset", "error", err)
	}
	x.status = cmp.Or(x.status, status)
	return s.showUpload(x, form)
}

// receive lets a request's body arrive at its own pace, and then has read read it in
// its turn. A large body waits on the disk, so only one at a time is in memory.
func (s *Server) receive(x *exchange, read func() error) error {
	leave, err := s.uploads.admit()
	if err != nil {
		return err
	}
	defer leave()
	defer extendDeadline(x.w) // a slow upload has used up the time for the reply
	connection := http.NewResponseController(x.w)
	_ = connection.SetReadDeadline(time.Now().Add(uploadTimeout)) // only a test's recorder has no deadlines

	lane := readingLane(x.r.ContentLength)
	if lane == solver.Small {
		body, err := io.ReadAll(x.r.Body)
		if err != nil {
			return formError(err)
		}
		x.r.Body = io.NopCloser(bytes.NewReader(body))
		return s.uploads.lanes[lane].inTurn(x.r.Context(), read)
	}
	file, remove, err := s.db.TempFile()
	if err != nil {
		return err
	}
	defer remove()
	size, err := io.Copy(file, x.r.Body)
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
		return errors.Join(sqlite.ErrStorage, err)
	} else if err != nil {
		return formError(err)
	}
	// The limit lifts the lower one that ParseForm has for a body without any.
	x.r.Body = http.MaxBytesReader(x.w, io.NopCloser(io.NewSectionReader(file, 0, size)), size)
	return s.uploads.lanes[lane].inTurn(x.r.Context(), read)
}

// readingLane returns the lane for a file of that many bytes; −1 is an unknown size.
func readingLane(size int64) solver.Lane {
	if size < 0 || size > maxBodyBytes {
		return solver.Large
	}
	return solver.Small
}

// readUpload returns the file that was sent, or else the pasted text, and gives d its name and options.
func (x *exchange) readUpload(d *dataset.Dataset) ([]byte, error) {
	form, err := x.readForm()
	if err != nil {
		return nil, err
	}
	d.Options, err = address.ParseOptions(form)
	if err != nil {
		return nil, err
	}
	if file, header, err := x.r.FormFile(address.FileParam); err == nil {
		defer file.Close()
		d.Name = dataset.NameOf(header.Filename)
		return matrixfile.Browser.ReadAll(file)
	}
	if form[address.TextParam] == "" {
		return nil, &i18n.Error{ID: "data.nothing"}
	}
	// Untrimmed, since a tab may open an empty corner, and marked as the UTF-8 that it is.
	return []byte("\uFEFF" + x.r.PostFormValue(address.TextParam)), nil
}

func (s *Server) readAndSave(x *exchange, d *dataset.Dataset, content []byte) error {
	client := s.network.client(x.r)
	if s.doorman.hasStoredTooMuch(client) {
		return errUploadingTooFast
	}
	if err := d.Read(content); err != nil {
		return err
	}
	if err := s.db.SaveDataset(x.r.Context(), *d, content, s.dataQuota); err != nil {
		return err
	}
	s.doorman.countStored(x.w, x.r, client, d.StoredSize(content))
	return nil
}
