package heat

import (
	"encoding/base64"
	"image"
	"image/color"
	"image/gif"
	"math"
	"strings"

	"matrizoculta/internal/matrix"
)

// Picture returns m as a data URL of an image with a pixel for each entry.
// Hidden entries are grey. It is a GIF because at these sizes a PNG's
// compressor costs more to set up than the rest of the page does to draw.
func (s Scale) Picture(m matrix.Matrix) string {
	palette := color.Palette{color.Gray{0xcc}}
	slot := make([]uint8, len(s.ramp.shades)) // only the shades in use go in the file
	picture := image.NewPaletted(image.Rect(0, 0, m.Cols(), m.Rows()), nil)
	for k, x := range m.Entries() {
		if math.IsNaN(x) {
			continue
		}
		shade := s.shade(x)
		if slot[shade] == 0 {
			slot[shade] = uint8(len(palette))
			palette = append(palette, s.ramp.shades[shade])
		}
		picture.Pix[k] = slot[shade]
	}
	picture.Palette = palette

	var url strings.Builder
	url.WriteString("data:image/gif;base64,")
	encoder := base64.NewEncoder(base64.StdEncoding, &url)
	_ = gif.Encode(encoder, picture, nil) // a Builder does not fail, and the picture is small
	_ = encoder.Close()
	return url.String()
}
