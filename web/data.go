package web

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"net/http"

	"matrizoculta/internal/solver"
	"matrizoculta/web/view"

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

func (s *Server) dataRoutes(r chi.Router) {
	r.Get("/", s.handle(func(x *exchange) error { return s.showUpload(x, present.Upload{}) }))
	r.Post("/", s.handle(s.addDataset))
	r.Get("/{id}", s.withDataset(func(x *exchange, d dataset.Dataset) error { return s.showDataset(x, d, nil) }))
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
	if err == nil {
		x.Base = address.DataSelection(id, d.Specimens)
		x.Base.DataName = d.Name
	}
	return err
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
		return err
	}
	err = s.uploads.run(x.r.Context(), readingLane(int64(len(content))), func() error {
		if err := again.Read(content); err != nil {
			return err
		}
		return s.db.SaveDataset(x.r.Context(), again, content, s.dataQuota)
	})
	if _, isRefusal := errors.AsType[*i18n.Error](err); isRefusal {
		x.status = http.StatusUnprocessableEntity
		return s.showDataset(x, d, err)
	} else if err != nil {
		return err
	}
	return x.redirect(address.InData(d.ID, ""))
}

func (s *Server) showDataset(x *exchange, d dataset.Dataset, refusal error) error {
	x.Base = address.DataSelection(d.ID, d.Specimens)
	return s.showAsItComes(x, func() (view.Page, error) { return x.Dataset(d, x.owns(d), refusal), nil })
}

func (s *Server) downloadCompleted(x *exchange, d dataset.Dataset) error {
	strategy, format, err := address.ParseCompletion(x.query, x.Offered)
	if err != nil {
		return err
	}
	table := d.Table()
	var fit estimate.Fit
	if err := s.heavy.run(x.r.Context(), solver.LaneOf(strategy, len(table.Entries())), func() (err error) {
		fit, err = strategy.FitContext(x.r.Context(), table.Matrix)
		return err
	}); err != nil {
		return err
	}
	table.Matrix = fit.Completed

	name := x.CompletedFile(d, strategy) + "." + format
	if format == "xlsx" {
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
	return x.download(x.BankFile(state.First), "application/zip", func(w io.Writer) error {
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
