package heat

import (
	"encoding/base64"
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"
	"strings"

	"matrizoculta/internal/matrix"
)

// thumbnailSide is the most pixels that a thumbnail has along a side.
const thumbnailSide = 50

// Picture returns a thumbnail of m. Hidden entries are grey.
func (s Scale) Picture(m matrix.Matrix) string {
	rows, cols := min(m.Rows(), thumbnailSide), min(m.Cols(), thumbnailSide)
	return Mosaic(rows, cols, func(i, j int) string {
		if x := m.At(i*m.Rows()/rows, j*m.Cols()/cols); !math.IsNaN(x) {
			return s.Class(x)
		}
		return ""
	})
}

// Mosaic returns the data URL of an image with a pixel of each [Scale.Class]. Any
// other class is grey. It is a GIF because at these sizes a PNG's compressor
// costs more to set up than the rest of the page does to draw.
func Mosaic(rows, cols int, class func(i, j int) string) string {
	picture := image.NewPaletted(image.Rect(0, 0, cols, rows), nil)
	slots := map[string]uint8{} // only the shades in use go in the file
	for k := range picture.Pix {
		name := class(k/cols, k%cols)
		slot, ok := slots[name]
		if !ok {
			slot = uint8(len(picture.Palette))
			slots[name], picture.Palette = slot, append(picture.Palette, shadeOf(name))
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

func shadeOf(class string) color.Color {
	for _, r := range []*ramp{sequential(), diverging()} {
		if k := slices.Index(r.classes, class); k >= 0 {
			return r.shades[k]
		}
	}
	return color.Gray{0xcc}
}
