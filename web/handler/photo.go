package handler

import (
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/photofile"
	"matrizoculta/internal/secret"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
	"matrizoculta/web/problem"
)

// findPhoto returns the state that a query names, with its picture: a sample, or a visitor's.
func (s *Site) findPhoto(x *exchange.Exchange) (address.Photo, error) {
	id := address.PhotoID(x.Query)
	if sample, ok := photofile.Sample(id); ok {
		return address.NewPhoto(id, sample, x.Pages.Offered).Parse(x.Query)
	}
	d, err := s.DB.LoadDataset(x.Context(), id)
	if errors.Is(err, dataset.ErrNotFound) || err == nil && !d.IsPicture() {
		return address.Photo{}, problem.ErrNoPhoto
	} else if err != nil {
		return address.Photo{}, err
	}
	state := address.NewPhoto(id, d.Photo, x.Pages.Offered)
	state.Name = d.Name
	return state.Parse(x.Query)
}

func (s *Site) showPhoto(x *exchange.Exchange) error { return s.showPhotoWith(x, "") }

func (s *Site) showPhotoWith(x *exchange.Exchange, complaint string) error {
	state, err := s.findPhoto(x)
	if err != nil {
		return err
	}
	isTable := func(d dataset.Dataset) bool { return !d.IsPicture() }
	visit := present.PhotoVisit{Own: slices.DeleteFunc(s.ownDatasets(x), isTable), Complaint: complaint}
	return s.Slow.Show(x, func(batch *jobs.Batch) present.Draw { return x.Pages.Photo(batch, state, visit) })
}

func (s *Site) addPhoto(x *exchange.Exchange) error {
	x.Identify()
	d := dataset.Dataset{ID: secret.New(), Owner: secret.Digest(x.Token)}
	err := s.receive(x, func() error {
		content, err := readPicture(x, &d)
		if err != nil {
			return err
		}
		return s.savePicture(x, &d, content)
	})
	if err == nil {
		return x.Redirect(address.InPhoto(d.ID))
	}
	p := problem.Describe(x.Language, err)
	_, isUnreadable := errors.AsType[*i18n.Error](err)
	switch {
	case errors.Is(err, problem.ErrTooLarge):
		p.Text = x.Pages.Unreadable(photofile.TooLarge())
	case isUnreadable:
		p.Text = x.Pages.Unreadable(err)
	case p.Status >= http.StatusInternalServerError:
		return err
	}
	x.Status = p.Status
	return s.showPhotoWith(x, p.Text)
}

// readPicture returns the file that was sent, and gives d its name.
func readPicture(x *exchange.Exchange, d *dataset.Dataset) ([]byte, error) {
	if _, err := x.ReadForm(); err != nil {
		return nil, err
	}
	file, header, err := x.Request.FormFile(address.FileParam)
	if err != nil {
		return nil, &i18n.Error{ID: "photo-file.nothing"}
	}
	defer file.Close()
	d.Name = dataset.NameOf(header.Filename)
	return io.ReadAll(file)
}

// savePicture stores only the reduced pixels of a file.
func (s *Site) savePicture(x *exchange.Exchange, d *dataset.Dataset, content []byte) error {
	if err := s.Limiter.AllowStoring(x.Request); err != nil {
		return err
	}
	pixels, err := d.ReadPicture(content)
	if err != nil {
		return err
	}
	return s.store(x, d, pixels)
}

// showImage serves one of the pictures of a state.
func (s *Site) showImage(x *exchange.Exchange) error {
	state, err := s.findPhoto(x)
	if err != nil {
		return err
	}
	batch := s.Slow.NewBatch()
	which, isDraft := address.Image(chi.URLParam(x.Request, "image")), x.Query[address.DraftParam] != ""
	draw, ok := x.Pages.Image(batch, state, which, isDraft)
	if !ok {
		return problem.ErrNotFound
	}
	var file []byte
	err = s.Slow.Await(x, batch, func() (err error) {
		file, err = draw()
		return err
	})
	if err != nil {
		return err
	}
	if x.Query[address.DownloadParam] != "" {
		return x.Download(x.Pages.PhotoFile(state, which), "image/png", func(w io.Writer) error {
			_, err := w.Write(file)
			return err
		})
	}
	if isDraft {
		x.NoStore()
	}
	return x.SendImage(file)
}
