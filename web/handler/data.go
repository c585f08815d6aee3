package handler

import (
	"context"
	"io"
	"net/http"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/view"
)

func (s *Site) deleteDataset(x *exchange.Exchange, d dataset.Dataset) error {
	ctx := context.WithoutCancel(x.Context()) // once begun, it goes on to the rooms
	if err := s.DB.DeleteDataset(ctx, d.ID); err != nil {
		return err
	}
	if err := s.Rooms.EraseDataset(ctx, d.ID); err != nil {
		return err
	}
	if d.IsPicture() {
		return x.Redirect(address.Address{Path: address.PhotoPath})
	}
	return x.Redirect(address.Address{Path: address.DataPath})
}

// rereadDataset keeps the new options even if they give no reading, since the next click may.
func (s *Site) rereadDataset(x *exchange.Exchange, d dataset.Dataset) error {
	if _, err := x.ReadForm(); err != nil {
		return err
	}
	var refusal error
	err := s.withFile(x, d.ID, func(content []byte) (err error) {
		d, err = s.DB.LoadDataset(x.Context(), d.ID) // as an earlier click, in its turn, has left it
		if err != nil {
			return err
		}
		d.Options, err = address.ParseOptions(x.Request.PostForm, d.Options)
		if err != nil {
			return err
		}
		refusal = d.Read(content)
		return s.DB.SaveDataset(x.Context(), d, content, s.DataQuota)
	})
	if err != nil {
		return err
	}
	if refusal != nil && !exchange.WantsPlainText(x.Request) { // an open page will ask for itself again
		x.Status = http.StatusUnprocessableEntity
		return s.showDataset(x, d)
	}
	return x.Acknowledge("", address.InData(d.ID, ""))
}

// withFile has use work on a dataset's file, in its turn among the uploads of that size.
func (s *Site) withFile(x *exchange.Exchange, id string, use func(content []byte) error) error {
	size, err := s.DB.DatasetFileSize(x.Context(), id)
	if err != nil {
		return err
	}
	return s.Uploads.Run(x.Context(), readingLane(size), func() error {
		content, err := s.DB.DatasetFile(x.Context(), id)
		if err != nil {
			return err
		}
		return use(content)
	})
}

// showDataset shows the file as it was sent to its owner alone: what was left out of it may be personal.
func (s *Site) showDataset(x *exchange.Exchange, d dataset.Dataset) error {
	x.NoStore() // or Back would show roles that have since changed
	if !owns(x, d) || d.IsBank() {
		if err := useDataset(x, d); err != nil {
			return err
		}
		return s.Slow.ShowNow(x, func() (view.Page, error) { return x.Pages.Dataset(d, owns(x, d)), nil })
	}
	var page view.Page
	err := s.withFile(x, d.ID, func(content []byte) error {
		page = x.Pages.OwnTable(d, d.Preview(content), editableText(content))
		return nil
	})
	if err != nil {
		return err
	}
	return x.Show(page)
}

func (s *Site) downloadCompleted(x *exchange.Exchange, d dataset.Dataset) error {
	strategy, format, err := address.ParseCompletion(x.Query, x.Pages.Offered)
	if err != nil {
		return err
	}
	if d.Specimens == nil {
		return dataset.ErrUnanswered
	}
	table := d.Table()
	var fit estimate.Fit
	err = s.Slow.Gate.Run(x.Context(), jobs.LaneOf(strategy, table.Matrix), func() (err error) {
		fit, err = strategy.FitContext(x.Context(), table.Matrix)
		return err
	})
	if err != nil {
		return err
	}
	table.Matrix = fit.Completed

	name := x.Pages.CompletedFile(d, strategy) + "." + format
	if format == "xlsx" {
		if err := table.FitsWorkbook(); err != nil { // before the reply has begun
			return err
		}
		return x.Download(name, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
			func(w io.Writer) error { return matrixfile.WriteXLSX(w, table) })
	}
	return x.DownloadForExcel(name, func(w io.Writer) error {
		return matrixfile.WriteCSV(w, table, x.Language.ListSeparator)
	})
}

func downloadBank(x *exchange.Exchange) error {
	state, err := address.ParseTournament(x.Query)
	if err != nil {
		return err
	}
	files, err := dataset.ToBank(lab.Specimens(), state.First)
	if err != nil {
		return err
	}
	return x.Download(x.Pages.BankFile(state.First), "application/zip", func(w io.Writer) error {
		return matrixfile.Zip(w, files)
	})
}
