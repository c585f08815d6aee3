package photofile

import (
	"bytes"
	"image"
	"net/http"

	"github.com/bep/imagemeta"
)

// orientationOf returns a file's EXIF orientation, from 1 to 8, or 1 if it has none that can be read.
func orientationOf(content []byte) int {
	formats := map[string]imagemeta.ImageFormat{
		"image/jpeg": imagemeta.JPEG, "image/png": imagemeta.PNG, "image/webp": imagemeta.WebP,
	}
	orientation := 1
	// Broken metadata is no reason to refuse the pixels.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(content),
		ImageFormat:     formats[http.DetectContentType(content)],
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if value, ok := tag.Value.(uint16); ok && value >= 1 && value <= 8 {
				orientation = int(value)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return orientation
}

// turns says, for each orientation, how to get from the stored pixels to the upright ones.
var turns = [...]struct{ mirror, flip, transpose bool }{
	2: {mirror: true},
	3: {mirror: true, flip: true},
	4: {flip: true},
	5: {transpose: true},
	6: {flip: true, transpose: true},
	7: {mirror: true, flip: true, transpose: true},
	8: {mirror: true, transpose: true},
}

func upright(stored *image.NRGBA, orientation int) *image.NRGBA {
	turn, size := turns[orientation], stored.Rect.Size()
	turned := image.NewNRGBA(stored.Rect)
	if turn.transpose {
		turned = image.NewNRGBA(image.Rect(0, 0, size.Y, size.X))
	}
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if turn.mirror {
				to.X = size.X - 1 - x
			}
			if turn.flip {
				to.Y = size.Y - 1 - y
			}
			if turn.transpose {
				to = image.Pt(to.Y, to.X)
			}
			turned.SetNRGBA(to.X, to.Y, stored.NRGBAAt(x, y))
		}
	}
	return turned
}
