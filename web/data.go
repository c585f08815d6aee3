package web

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
)

// uploadTimeout is for the largest file over a poor connection.
const uploadTimeout = 3 * time.Minute

func (s *Server) dataRoutes(r chi.Router) {
	r.Get("/", s.handle(func(x *exchange) error { return s.showUpload(x, present.Upload{}) }))
	r.Post("/", s.handle(s.addDataset))
	r.Get("/{id}", s.withDataset(func(x *exchange, d dataset.Dataset) error { return s.showDataset(x, d, nil) }))
	r.Get("/{id}"+address.DataCompleted, s.withDataset(s.downloadCompleted))
	r.Post("/{id}"+address.DataReread, s.asOwner(s.rereadDataset))
	r.Post("/{id}"+address.DataDelete, s.asOwner(func(x *exchange, d dataset.Dataset) error {
		if err := s.db.DeleteDataset(x.r.Context(), d.ID); err != nil {
			return onDisk(err)
		}
		return x.redirect(address.Address{Path: address.DataPath})
	}))
}

// onDisk tells a failure of the disk from a refusal.
func onDisk(err error) error {
	if err == nil || errors.Is(err, dataset.ErrNotFound) || errors.Is(err, dataset.ErrFull) {
		return err
	}
	return errors.Join(errDisk, err)
}

// openData puts the dataset with that id, if any, in place of the twelve matrices.
func (s *Server) openData(x *exchange, id string) error {
	if id == "" {
		return nil
	}
	d, err := s.db.LoadDataset(x.r.Context(), id)
	if err == nil {
		x.Base = address.DataSelection(id, d.Specimens)
	}
	return onDisk(err)
}

func (s *Server) withDataset(handler func(*exchange, dataset.Dataset) error) http.HandlerFunc {
	return s.handle(func(x *exchange) error {
		d, err := s.db.LoadDataset(x.r.Context(), chi.URLParam(x.r, "id"))
		if err != nil {
			return onDisk(err)
		}
		return handler(x, d)
	})
}

func (s *Server) asOwner(handler func(*exchange, dataset.Dataset) error) http.HandlerFunc {
	return s.withDataset(func(x *exchange, d dataset.Dataset) error {
		if !x.owns(d) {
			return errNotOwner
		}
		return handler(x, d)
	})
}

func (x *exchange) owns(d dataset.Dataset) bool { return d.Owner == secret.Digest(x.token) }

func (s *Server) showUpload(x *exchange, form present.Upload) error {
	if x.token != "" {
		var err error
		if form.Own, err = s.db.DatasetsOf(x.r.Context(), secret.Digest(x.token)); err != nil {
			s.log.Error("listing datasets", "error", err) // the form is of use without the list
		}
	}
	return x.show(x.Upload(form))
}

func (s *Server) addDataset(x *exchange) error {
	_ = http.NewResponseController(x.w).SetReadDeadline(time.Now().Add(uploadTimeout)) // only a test's recorder has no deadlines
	name, content, options, err := x.readUpload()
	extendDeadline(x.w) // a slow upload has used up the time for the reply
	if err == nil {
		s.identify(x)
		d := dataset.Dataset{ID: secret.New(), Owner: secret.Digest(x.token), Name: name, Options: options}
		if err = s.readAndSave(x, d, content); err == nil {
			return x.redirect(address.InData(d.ID, ""))
		}
	}
	if _, isRefusal := errors.AsType[*i18n.Error](err); !isRefusal {
		return err
	}
	// What was sent comes back in the form, so that it can be mended there.
	form := present.Upload{Options: options, Refusal: err}
	if len(content) < 1<<20 {
		form.Text, _ = matrixfile.Text(content)
	}
	x.status = cmp.Or(x.status, http.StatusUnprocessableEntity)
	return s.showUpload(x, form)
}

// readUpload returns the file that was sent, or else the pasted text.
func (x *exchange) readUpload() (name string, content []byte, options matrixfile.Options, err error) {
	form, err := x.readForm()
	if errors.Is(err, errTooLarge) {
		x.status, err = http.StatusRequestEntityTooLarge, matrixfile.Browser.TooLarge()
	}
	if err != nil {
		return "", nil, options, err
	}
	if options, err = address.ParseOptions(form); err != nil {
		return "", nil, options, err
	}
	if file, header, err := x.r.FormFile(address.FileParam); err == nil {
		defer file.Close()
		content, err = matrixfile.Browser.ReadAll(file)
		return dataset.NameOf(header.Filename), content, options, err
	}
	if form[address.TextParam] == "" {
		return "", nil, options, &i18n.Error{ID: "data.nothing"}
	}
	// Untrimmed, since a tab may open an empty corner, and marked as the UTF-8 that it is.
	return "", []byte("\uFEFF" + x.r.PostFormValue(address.TextParam)), options, nil
}

func (s *Server) readAndSave(x *exchange, d dataset.Dataset, content []byte) error {
	return s.heavy.run(x.r.Context(), func() error {
		if err := d.Read(content); err != nil {
			return err
		}
		return onDisk(s.db.SaveDataset(x.r.Context(), d, content, s.dataQuota))
	})
}

func (s *Server) rereadDataset(x *exchange, d dataset.Dataset) error {
	form, err := x.readForm()
	if err != nil {
		return err
	}
	again := d
	if again.Options, err = address.ParseOptions(form); err != nil {
		return err
	}
	content, err := s.db.DatasetFile(x.r.Context(), d.ID)
	if err != nil {
		return onDisk(err)
	}
	err = s.readAndSave(x, again, content)
	if _, isRefusal := errors.AsType[*i18n.Error](err); isRefusal {
		x.status = http.StatusUnprocessableEntity
		return s.showDataset(x, d, err)
	} else if err != nil {
		return err
	}
	return x.redirect(address.InData(d.ID, ""))
}

func (s *Server) showDataset(x *exchange, d dataset.Dataset, refusal error) error {
	return x.show(x.Dataset(d, x.owns(d), refusal))
}

func (s *Server) downloadCompleted(x *exchange, d dataset.Dataset) error {
	strategy, format, err := address.ParseCompletion(x.query, x.Offered)
	if err != nil {
		return err
	}
	table := d.Table()
	var fit estimate.Fit
	if err := s.heavy.run(x.r.Context(), func() (err error) {
		fit, err = strategy.FitContext(x.r.Context(), table.Matrix)
		return err
	}); err != nil {
		return err
	}
	table.Matrix = fit.Completed

	name := cmp.Or(d.Name, x.T("word.matrix")) + "-" + x.T("data.completed") + "." + format
	if format == "xlsx" {
		return x.download(name, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
			func(w io.Writer) error { return matrixfile.WriteXLSX(w, table) })
	}
	return x.downloadForExcel(name, func(w io.Writer) error { return matrixfile.WriteCSV(w, table, x.ListSeparator) })
}

func downloadBank(x *exchange) error {
	state, err := address.ParseTournament(x.query, x.Offered)
	if err != nil {
		return err
	}
	files, err := dataset.ToBank(lab.Specimens(), state.First)
	if err != nil {
		return err
	}
	return x.download("matriz-oculta.zip", "application/zip", func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, file := range files {
			entry, err := archive.Create(file.Name)
			if err != nil {
				return err
			}
			if _, err := entry.Write(file.Content); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
