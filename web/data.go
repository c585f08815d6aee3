package web

import (
	"context"
	"io"
	"net/http"

	"matrizoculta/internal/jobs"
	"matrizoculta/web/view"

	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
)

func (s *Server) dataRoutes(r chi.Router) {
	r.Get("/", s.handle(func(x *exchange) error {
		s.identify(x) // now, so that a double click on the form is one visitor sending twice
		return s.showUpload(x, present.Upload{})
	}))
	r.Post("/", s.handle(s.addDataset))
	r.Get("/{id}", s.withDataset(s.showDataset))
	r.Get("/{id}"+address.DataCompleted, s.withDataset(s.downloadCompleted))
	r.Post("/{id}"+address.DataReread, s.asOwner(s.rereadDataset))
	r.Post("/{id}"+address.DataDelete, s.asOwner(s.deleteDataset))
}

func (s *Server) deleteDataset(x *exchange, d dataset.Dataset) error {
	ctx := context.WithoutCancel(x.r.Context()) // once begun, it goes on to the rooms
	if err := s.db.DeleteDataset(ctx, d.ID); err != nil {
		return err
	}
	if err := s.rooms.EraseDataset(ctx, d.ID); err != nil {
		return err
	}
	return x.redirect(address.Address{Path: address.DataPath})
}

// openData puts the dataset with that id, if any, in place of the twelve matrices.
func (s *Server) openData(x *exchange, id string) error {
	if id == "" {
		return nil
	}
	d, err := s.db.LoadDataset(x.r.Context(), id)
	if err != nil {
		return err
	}
	if d.Specimens == nil {
		return dataset.ErrUnanswered
	}
	x.Base = address.DataSelection(id, d.Specimens)
	x.Base.DataName = d.Name
	return nil
}

func (s *Server) withDataset(handler func(*exchange, dataset.Dataset) error) http.HandlerFunc {
	return s.handle(func(x *exchange) error {
		d, err := s.db.LoadDataset(x.r.Context(), chi.URLParam(x.r, "id"))
		if err != nil {
			return err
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

// rereadDataset keeps the new options even if they give no reading, since the next click may.
func (s *Server) rereadDataset(x *exchange, d dataset.Dataset) error {
	if _, err := x.readForm(); err != nil {
		return err
	}
	var refusal error
	err := s.withFile(x, d.ID, func(content []byte) (err error) {
		d, err = s.db.LoadDataset(x.r.Context(), d.ID) // as an earlier click, in its turn, has left it
		if err != nil {
			return err
		}
		d.Options, err = address.ParseOptions(x.r.PostForm, d.Options)
		if err != nil {
			return err
		}
		refusal = d.Read(content)
		return s.db.SaveDataset(x.r.Context(), d, content, s.dataQuota)
	})
	switch {
	case err != nil:
		return err
	case wantsWords(x.r): // the page will ask for itself again
		return x.say("")
	case refusal != nil:
		x.status = http.StatusUnprocessableEntity
		return s.showDataset(x, d)
	}
	return x.redirect(address.InData(d.ID, ""))
}

// withFile has use work on a dataset's file, in its turn among the uploads of that size.
func (s *Server) withFile(x *exchange, id string, use func(content []byte) error) error {
	size, err := s.db.DatasetFileSize(x.r.Context(), id)
	if err != nil {
		return err
	}
	return s.uploads.run(x.r.Context(), readingLane(size), func() error {
		content, err := s.db.DatasetFile(x.r.Context(), id)
		if err != nil {
			return err
		}
		return use(content)
	})
}

// showDataset shows the file as it was sent to its owner alone: what was left out of it may be personal.
func (s *Server) showDataset(x *exchange, d dataset.Dataset) error {
	x.w.Header().Set("Cache-Control", "no-store") // or Back would show roles that have since changed
	if !x.owns(d) || d.IsBank() {
		if err := s.openData(x, d.ID); err != nil {
			return err
		}
		return s.showAsItComes(x, func() (view.Page, error) { return x.Dataset(d, x.owns(d)), nil })
	}
	var page view.Page
	err := s.withFile(x, d.ID, func(content []byte) error {
		page = x.OwnTable(d, d.Preview(content), editableText(content))
		return nil
	})
	if err != nil {
		return err
	}
	return x.show(page)
}

func (s *Server) downloadCompleted(x *exchange, d dataset.Dataset) error {
	strategy, format, err := address.ParseCompletion(x.query, x.Offered)
	if err != nil {
		return err
	}
	if d.Specimens == nil {
		return dataset.ErrUnanswered
	}
	table := d.Table()
	var fit estimate.Fit
	if err := s.heavy.run(x.r.Context(), jobs.LaneOf(strategy, table.Matrix), func() (err error) {
		fit, err = strategy.FitContext(x.r.Context(), table.Matrix)
		return err
	}); err != nil {
		return err
	}
	table.Matrix = fit.Completed

	name := x.CompletedFile(d, strategy) + "." + format
	if format == "xlsx" {
		if err := table.FitsWorkbook(); err != nil { // before the reply has begun
			return err
		}
		return x.download(name, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
			func(w io.Writer) error { return matrixfile.WriteXLSX(w, table) })
	}
	return x.downloadForExcel(name, func(w io.Writer) error { return matrixfile.WriteCSV(w, table, x.ListSeparator) })
}

func downloadBank(x *exchange) error {
	state, err := address.ParseTournament(x.query)
	if err != nil {
		return err
	}
	files, err := dataset.ToBank(lab.Specimens(), state.First)
	if err != nil {
		return err
	}
	return x.download(x.BankFile(state.First), "application/zip", func(w io.Writer) error { return matrixfile.Zip(w, files) })
}
