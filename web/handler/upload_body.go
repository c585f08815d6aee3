package handler

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
)

// uploadTimeout is for the largest file over a poor connection.
const uploadTimeout = 3 * time.Minute

// receive lets a request's body arrive at its own pace, and then has read read it in
// its turn. A large body waits on the disk, so only one at a time is in memory.
func (s *Site) receive(x *exchange.Exchange, read func() error) error {
	leave, err := s.Uploads.Admit()
	if err != nil {
		return err
	}
	defer leave()
	defer x.ExtendDeadline() // a slow upload has used up the time for the reply
	connection := http.NewResponseController(x.Writer)
	_ = connection.SetReadDeadline(time.Now().Add(uploadTimeout)) // only a test's recorder has no deadlines

	lane := readingLane(x.Request.ContentLength)
	if lane == jobs.Small {
		body, err := io.ReadAll(x.Request.Body)
		if err != nil {
			return exchange.BodyError(err)
		}
		x.Request.Body = io.NopCloser(bytes.NewReader(body))
		return s.Uploads.InTurn(x.Context(), lane, read)
	}
	file, remove, err := s.DB.TempFile()
	if err != nil {
		return err
	}
	defer remove()
	size, err := io.Copy(file, x.Request.Body)
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
		return errors.Join(sqlite.ErrStorage, err)
	} else if err != nil {
		return exchange.BodyError(err)
	}
	// The limit lifts the lower one that ParseForm has for a body without any.
	x.Request.Body = http.MaxBytesReader(x.Writer, io.NopCloser(io.NewSectionReader(file, 0, size)), size)
	return s.Uploads.InTurn(x.Context(), lane, read)
}

// readingLane returns the lane for a file of that many bytes; −1 is an unknown size.
func readingLane(size int64) jobs.Lane {
	if size < 0 || size > exchange.MaxBodyBytes {
		return jobs.Large
	}
	return jobs.Small
}

// readUpload returns the file that was sent, an example, or else the pasted text, and gives d its name and options.
func readUpload(x *exchange.Exchange, d *dataset.Dataset) ([]byte, error) {
	form, err := x.ReadForm()
	if err != nil {
		return nil, err
	}
	d.Options, err = address.ParseOptions(x.Request.PostForm, matrixfile.Options{})
	if err != nil {
		return nil, err
	}
	if x.Request.MultipartForm != nil && len(x.Request.MultipartForm.File[address.FileParam]) > 0 {
		return readFiles(x, x.Request.MultipartForm.File[address.FileParam], d)
	}
	if id := form[address.ExampleParam]; id != "" {
		return readExample(x, id, d)
	}
	if form[address.TextParam] == "" {
		return nil, &i18n.Error{ID: "data.nothing"}
	}
	// Untrimmed, since a tab may open an empty corner, and marked as the UTF-8 that it is.
	return []byte("\uFEFF" + x.Request.PostFormValue(address.TextParam)), nil
}

func readExample(x *exchange.Exchange, id string, d *dataset.Dataset) ([]byte, error) {
	if !slices.Contains(dataset.ExampleIDs(), id) {
		return nil, address.NotAmong(address.ExampleParam, id, dataset.ExampleIDs())
	}
	d.Name = x.Language.T("example." + id + ".name")
	return dataset.Example(id, x.Language.T("example."+id+".header"))
}

// readFiles returns the content of one file, or a zip of several arrays, which can only be a bank.
func readFiles(x *exchange.Exchange, parts []*multipart.FileHeader, d *dataset.Dataset) ([]byte, error) {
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
	d.Name = x.Language.T("name.bank")
	var archive bytes.Buffer
	err := matrixfile.Zip(&archive, files)
	return archive.Bytes(), err
}
