package present

import (
	"errors"
	"fmt"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
	"matrizoculta/web/address"
)

const thumbnailSide = 96

// DrawImage returns a PNG file, once its jobs are done.
type DrawImage func() ([]byte, error)

// Image adds the jobs that one of a state's images needs to batch, and returns what draws it, if there is
// such an image. A draft is the recovered photo as it stands, and needs no job unless there is none yet.
func (p Presenter) Image(batch *jobs.Batch, state address.Photo, which address.Image, isDraft bool) (DrawImage, bool) {
	whole := func(picture func() photo.Photo) DrawImage {
		return func() ([]byte, error) { return photofile.PNG(picture(), nil), nil }
	}
	truth := state.Truth()
	switch which {
	case address.Thumbnail:
		return whole(func() photo.Photo { return photofile.Reduced(truth, thumbnailSide) }), true
	case address.Original:
		return whole(func() photo.Photo { return truth }), true
	case address.Damaged:
		return func() ([]byte, error) { return photofile.PNG(state.Case().Seen()), nil }, true
	case address.Recovered:
		return p.recoveredImage(batch, state, isDraft), true
	case address.Layers:
		decomposition := askForLayers(batch, state)
		return whole(func() photo.Photo { return decomposition.Layers().First(state.Rank) }), true
	case address.LastLayer:
		decomposition := askForLayers(batch, state)
		return whole(func() photo.Photo { return decomposition.Layers().Layer(state.Rank) }), true
	case address.Group:
		return whole(func() photo.Photo { return truth.GroupAt(state.Pixel()).Mosaic() }), true
	case address.GroupMatrix:
		return whole(func() photo.Photo { return truth.GroupAt(state.Pixel()).AsMatrix() }), true
	default:
		return nil, false
	}
}

func (p Presenter) recoveredImage(batch *jobs.Batch, state address.Photo, isDraft bool) DrawImage {
	recovery := p.askForRecovery(batch, state, state.Case(), state.Strategy)
	recovered := recovery.Get()
	isAtHand := isDraft && recovered.Channels != nil
	if isAtHand {
		batch.Abandon()
	}
	return func() ([]byte, error) {
		if !isAtHand {
			recovered = recovery.Get()
		}
		switch {
		case errors.Is(recovered.Err, estimate.ErrNothingKnown):
			return nil, &i18n.Error{ID: "photo.nothing-known"}
		case failed(recovered.Err):
			return nil, &i18n.Error{ID: "photo.failed", Args: i18n.Args{"Cause": recovered.Err}}
		default:
			return photofile.PNG(recovered.Photo, nil), nil
		}
	}
}

func askForLayers(batch *jobs.Batch, state address.Photo) jobs.Decomposition {
	return batch.AddLayers(state.Image(address.Original).String(), state.Truth())
}

// PhotoFile names the file that has one of a state's images.
func (p Presenter) PhotoFile(state address.Photo, which address.Image) string {
	detail := state.Strategy
	if which == address.Layers {
		detail = fmt.Sprint(p.T("rank.name"), "-", state.Rank)
	}
	return fmt.Sprint(p.photoName(state.ID, state.Name), "-", detail, ".png")
}
