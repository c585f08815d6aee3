package photofile

import (
	"bytes"
	"image"
	"image/png"

	"matrizoculta/internal/photo"
)

// PNG returns a file with a photo's pixels and nothing else. Those that hidden marks, if it is not nil, are
// transparent, and their values are left out.
func PNG(p photo.Photo, hidden photo.Mask) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, toImage(p, hidden)) // the picture is not empty, and a Buffer does not fail
	return file.Bytes()
}

func toImage(p photo.Photo, hidden photo.Mask) image.Image {
	bounds := image.Rect(0, 0, p.Cols, p.Rows)
	if p.IsGrey() && hidden == nil {
		return &image.Gray{Pix: p.Channels[0], Stride: p.Cols, Rect: bounds}
	}
	pixels := image.NewNRGBA(bounds)
	for k := range p.Size() {
		if hidden != nil && hidden[k] {
			continue
		}
		for channel := range 3 {
			pixels.Pix[4*k+channel] = p.Channels[channel%len(p.Channels)][k]
		}
		pixels.Pix[4*k+3] = photo.White
	}
	return pixels
}
