package web

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"path"
	"strings"
	"time"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/secret"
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
		if err != nil {
			text = editableText(content)
		}
		return err
	})
	switch {
	case err == nil && d.Specimens == nil: // the file is kept, for the question to be answered on its page
		x.status = http.StatusUnprocessableEntity
		x.w.Header().Set("Content-Location", address.InData(d.ID, "").String())
		return s.showDataset(x, d)
	case err == nil:
		return x.redirect(address.InData(d.ID, ""))
	}
	if errors.Is(err, errTooLarge) {
		x.status, err = http.StatusRequestEntityTooLarge, matrixfile.Browser.TooLarge()
	}

	// What was sent comes back in the form, so that it can be mended or sent again there.
	form := present.Upload{Text: text, Complaint: x.Unreadable(err)}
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

// editableText returns a file's content if it is text, and short enough to mend in a box.
func editableText(content []byte) string {
	if len(content) >= 1<<20 {
		return ""
	}
	text, _ := matrixfile.Text(content)
	return text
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
	if lane == jobs.Small {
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
func readingLane(size int64) jobs.Lane {
	if size < 0 || size > maxBodyBytes {
		return jobs.Large
	}
	return jobs.Small
}

// readUpload returns the file that was sent, or else the pasted text, and gives d its name and options.
func (x *exchange) readUpload(d *dataset.Dataset) ([]byte, error) {
	form, err := x.readForm()
	if err != nil {
		return nil, err
	}
	d.Options, err = address.ParseOptions(x.r.PostForm, matrixfile.Options{})
	if err != nil {
		return nil, err
	}
	if x.r.MultipartForm != nil && len(x.r.MultipartForm.File[address.FileParam]) > 0 {
		return x.readFiles(x.r.MultipartForm.File[address.FileParam], d)
	}
	if form[address.TextParam] == "" {
		return nil, &i18n.Error{ID: "data.nothing"}
	}
	// Untrimmed, since a tab may open an empty corner, and marked as the UTF-8 that it is.
	return []byte("\uFEFF" + x.r.PostFormValue(address.TextParam)), nil
}

// readFiles returns the content of one file, or a zip of several arrays, which can only be a bank.
func (x *exchange) readFiles(parts []*multipart.FileHeader, d *dataset.Dataset) ([]byte, error) {
	var files []matrixfile.File
	for _, part := range parts {
		file, err := part.Open()
		if err != nil {
			return nil, err
		}
		content, err := matrixfile.Browser.ReadAll(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		if len(parts) > 1 && !strings.EqualFold(path.Ext(part.Filename), ".npy") {
			return nil, &i18n.Error{ID: "data.several", Args: i18n.Args{"Name": i18n.Quote(part.Filename, 40)}}
		}
		files = append(files, matrixfile.File{Name: part.Filename, Content: content})
	}
	if len(files) == 1 {
		d.Name = dataset.NameOf(files[0].Name)
		return files[0].Content, nil
	}
	d.Name = x.T("name.bank")
	var archive bytes.Buffer
	err := matrixfile.Zip(&archive, files)
	return archive.Bytes(), err
}

// readAndSave stores a file that has a reading or a question. If it was just stored, d becomes that one.
func (s *Server) readAndSave(x *exchange, d *dataset.Dataset, content []byte) error {
	ctx, client := x.r.Context(), s.network.client(x.r)
	if s.doorman.hasStoredTooMuch(client) {
		return errUploadingTooFast
	}
	err := d.Read(content)
	if _, isQuestion := errors.AsType[*matrixfile.Question](err); err != nil && !isQuestion {
		return err
	}
	twinID, err := s.db.TwinOf(ctx, *d, content)
	if err != nil {
		return err
	}
	if twin, err := s.db.LoadDataset(ctx, twinID); err == nil && twin.Holds(d.Table()) {
		*d = twin
		return nil
	}
	if err := s.db.SaveDataset(ctx, *d, content, s.dataQuota); err != nil {
		return err
	}
	s.doorman.countStored(x.w, x.r, client, d.StoredSize(content))

	replaced, err := s.db.LoadDataset(ctx, x.r.PostFormValue(address.ReplacesParam))
	if err == nil && x.owns(replaced) && replaced.Specimens == nil {
		return s.db.DeleteDataset(ctx, replaced.ID)
	}
	return nil
}
