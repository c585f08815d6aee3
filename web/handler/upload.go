package handler

import (
	"errors"
	"net/http"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/photofile"
	"matrizoculta/internal/secret"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
	"matrizoculta/web/problem"
)

func (s *Site) showUploadForm(x *exchange.Exchange) error {
	x.Identify()
	return s.showUpload(x, present.Upload{})
}

func (s *Site) showUpload(x *exchange.Exchange, form present.Upload) error {
	form.Own = s.ownDatasets(x)
	return x.Show(x.Pages.Upload(form))
}

// ownDatasets lists what the browser has added. A page is of use without that, so a failure is only logged.
func (s *Site) ownDatasets(x *exchange.Exchange) []dataset.Dataset {
	if x.Token == "" {
		return nil
	}
	own, err := s.DB.DatasetsOf(x.Context(), secret.Digest(x.Token))
	if err != nil {
		s.Log.Error("listing datasets", "error", err)
	}
	return own
}

func (s *Site) addDataset(x *exchange.Exchange) error {
	x.Identify()
	d := dataset.Dataset{ID: secret.New(), Owner: secret.Digest(x.Token)}
	var text string
	err := s.receive(x, func() error {
		content, err := readUpload(x, &d)
		if err == nil {
			err = s.readAndSave(x, &d, content)
		}
		if err != nil {
			text = editableText(content)
		}
		return err
	})
	switch {
	case err == nil && d.IsPicture():
		return x.Redirect(address.InPhoto(d.ID))
	case err == nil && d.Specimens == nil: // the file is kept, for the question to be answered on its page
		x.Status = http.StatusUnprocessableEntity
		x.Writer.Header().Set("Content-Location", address.InData(d.ID, "").String())
		return s.showDataset(x, d)
	case err == nil:
		return x.Redirect(address.InData(d.ID, ""))
	}
	return s.refuseUpload(x, text, err)
}

// refuseUpload brings what was sent back in the form, so that it can be mended or sent again there.
func (s *Site) refuseUpload(x *exchange.Exchange, text string, err error) error {
	p := problem.Describe(x.Language, err)
	_, isUnreadable := errors.AsType[*i18n.Error](err)
	switch {
	case errors.Is(err, problem.ErrTooLarge):
		p.Text = x.Pages.Unreadable(matrixfile.Browser.TooLarge())
	case isUnreadable:
		p.Text = x.Pages.Unreadable(err)
	case text == "" || p.Status == http.StatusInternalServerError:
		return err
	case errors.Is(err, sqlite.ErrStorage):
		s.Log.Error("storing a dataset", "error", err)
	}
	x.Status = p.Status
	return s.showUpload(x, present.Upload{Text: text, Complaint: p.Text})
}

// editableText returns a file's content if it is text, and short enough to mend in a box.
func editableText(content []byte) string {
	if len(content) >= 1<<20 {
		return ""
	}
	text, _ := matrixfile.Text(content)
	return text
}

// readAndSave stores a file that has a reading or a question, or the pixels of a picture.
func (s *Site) readAndSave(x *exchange.Exchange, d *dataset.Dataset, content []byte) error {
	if photofile.IsPicture(content) {
		return s.savePicture(x, d, content)
	}
	if err := s.Limiter.AllowStoring(x.Request); err != nil {
		return err
	}
	err := d.Read(content)
	if _, isQuestion := errors.AsType[*matrixfile.Question](err); err != nil && !isQuestion {
		return err
	}
	if err := s.store(x, d, content); err != nil {
		return err
	}
	replaced, err := s.DB.LoadDataset(x.Context(), x.Request.PostFormValue(address.ReplacesParam))
	isUnanswered := replaced.Specimens == nil && !replaced.IsPicture()
	if err == nil && owns(x, replaced) && isUnanswered && replaced.ID != d.ID {
		return s.DB.DeleteDataset(x.Context(), replaced.ID)
	}
	return nil
}

// store saves a dataset with its file. If that was just stored, d becomes that one.
func (s *Site) store(x *exchange.Exchange, d *dataset.Dataset, file []byte) error {
	ctx := x.Context()
	twinID, err := s.DB.TwinOf(ctx, *d, file)
	if err != nil {
		return err
	}
	if twin, err := s.DB.LoadDataset(ctx, twinID); err == nil && twin.Holds(d.Table()) {
		*d = twin
		return nil
	}
	if err := s.DB.SaveDataset(ctx, *d, file, s.DataQuota); err != nil {
		return err
	}
	s.Limiter.CountStored(x.Writer, x.Request, d.StoredSize(file))
	return nil
}
