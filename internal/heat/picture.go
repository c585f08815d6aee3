package heat

import (
	"encoding/base64"
	"image"
	"image/gif"
	"math"
	"strings"

	"matrizoculta/internal/matrix"
)

// thumbnailSide is the most pixels that a thumbnail has along a side.
const thumbnailSide = 50

// Picture returns a thumbnail of m. Hidden entries are grey.
func (s Scale) Picture(m matrix.Matrix) string {
	rows, cols := min(m.Rows(), thumbnailSide), min(m.Cols(), thumbnailSide)
	pixels := make([]Shade, rows*cols)
	for k := range pixels {
		i, j := k/cols, k%cols
		if x := m.At(i*m.Rows()/rows, j*m.Cols()/cols); !math.IsNaN(x) {
			pixels[k] = s.Shade(x)
		}
	}
	return Image(pixels, cols)
}

// Image returns a picture of m with a pixel for each entry.
func (s Scale) Image(m matrix.Matrix) string {
	pixels := make([]Shade, len(m.Entries()))
	for k, x := range m.Entries() {
		pixels[k] = s.Shade(x)
	}
	return Image(pixels, m.Cols())
}

// Image returns the data URL of an image, given its pixels row by row. It is a
// GIF because at these sizes a PNG's compressor costs more to set up than the
// rest of the page does to draw.
func Image(pixels []Shade, width int) string {
	picture := image.NewPaletted(image.Rect(0, 0, width, len(pixels)/width), nil)
	slots := map[Shade]uint8{} // only the shades in use go in the file
	for k, shade := range pixels {
		slot, ok := slots[shade]
		if !ok {
			slot = uint8(len(picture.Palette))
			slots[shade] = slot
			picture.Palette = append(picture.Palette, swatches()[shade].colour)
		}
		picture.Pix[k] = slot
	}

	var url strings.Builder
	url.WriteString("data:image/gif;base64,")
	encoder := base64.NewEncoder(base64.StdEncoding, &url)
	_ = gif.Encode(encoder, picture, nil) // a Builder does not fail, and the picture is small
	_ = encoder.Close()
	return url.String()
}
