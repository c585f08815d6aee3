// Package photofile reads and writes pictures, and has the ones that come with the program.
package photofile

import (
	"bytes"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // likewise
	"net/http"
	"slices"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/photo"
)

// Limits on a picture that a visitor sends: those of a phone's camera, and what it is reduced to.
const (
	MaxBytes  = 20_000_000
	MaxPixels = 52_000_000
	MaxSide   = 512
	MinSide   = 16
)

// IsPicture reports whether a file starts as a picture does, even one in a format that cannot be read.
func IsPicture(content []byte) bool {
	return isReadable(content) || isHEIC(content) || http.DetectContentType(content) == "image/gif"
}

func isReadable(content []byte) bool {
	return slices.Contains([]string{"image/jpeg", "image/png", "image/webp"}, http.DetectContentType(content))
}

// isHEIC knows the brands of the ISO container that hold still pictures.
func isHEIC(content []byte) bool {
	brands := []string{"ftypheic", "ftypheix", "ftyphevc", "ftypmif1", "ftypmsf1", "ftypavif"}
	return len(content) >= 12 && slices.Contains(brands, string(content[4:12]))
}

func refusal(cause string, args i18n.Args) *i18n.Error {
	return &i18n.Error{ID: "photo-file." + cause, Args: args}
}

// TooLarge is the error for a file of more than [MaxBytes].
func TooLarge() error { return refusal("too-large", i18n.Args{"Megabytes": MaxBytes / 1_000_000}) }

// decode refuses a picture of more than maxPixels by its header alone.
func decode(content []byte, maxPixels int) (image.Image, error) {
	if isHEIC(content) {
		return nil, refusal("heic", nil)
	}
	if !isReadable(content) {
		return nil, refusal("format", nil)
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, refusal("damaged", nil)
	}
	if size.Width > maxPixels/size.Height {
		args := i18n.Args{"Width": size.Width, "Height": size.Height, "Millions": maxPixels / 1e6}
		return nil, refusal("too-many", args)
	}
	picture, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, refusal("damaged", nil)
	}
	return picture, nil
}

// Read returns a picture the right way up and at its own size, with a mask of the pixels that are mostly transparent.
func Read(content []byte, maxPixels int) (photo.Photo, photo.Mask, error) {
	picture, err := decode(content, maxPixels)
	if err != nil {
		return photo.Photo{}, nil, err
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Copy(pixels, image.Point{}, picture, picture.Bounds(), draw.Src, nil)
	p, hidden := toPhoto(upright(pixels, orientationOf(content)))
	return p, hidden, nil
}

// ReadReduced returns a visitor's picture the right way up, on white, with at most [MaxSide] pixels a side.
func ReadReduced(content []byte) (photo.Photo, error) {
	picture, err := decode(content, MaxPixels)
	if err != nil {
		return photo.Photo{}, err
	}
	size := fitted(picture.Bounds().Size(), MaxSide)
	if min(size.X, size.Y) < MinSide {
		return photo.Photo{}, refusal("too-thin", i18n.Args{"Side": MinSide, "Longest": MaxSide})
	}
	p, _ := toPhoto(upright(scaled(picture, size), orientationOf(content)))
	return p, nil
}

// Reduced returns a photo with at most that many pixels a side.
func Reduced(p photo.Photo, side int) photo.Photo {
	reduced, _ := toPhoto(scaled(toImage(p, nil), fitted(image.Pt(p.Cols, p.Rows), side)))
	return reduced
}

func fitted(size image.Point, side int) image.Point {
	if longer := max(size.X, size.Y); longer > side {
		return size.Mul(side).Div(longer)
	}
	return size
}

// scaled returns a picture at another size, on white.
func scaled(picture image.Image, size image.Point) *image.NRGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	draw.Copy(pixels, image.Point{}, image.White, pixels.Bounds(), draw.Src, nil)
	draw.BiLinear.Scale(pixels, pixels.Bounds(), picture, picture.Bounds(), draw.Over, nil)
	return (*image.NRGBA)(pixels) // with no transparency, the two are alike
}

// toPhoto keeps one channel if every visible pixel is grey.
func toPhoto(pixels *image.NRGBA) (photo.Photo, photo.Mask) {
	p := photo.Photo{Rows: pixels.Rect.Dy(), Cols: pixels.Rect.Dx(), Channels: make([][]uint8, 3)}
	hidden, isGrey := make(photo.Mask, 0, p.Size()), true
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		for k := range p.Channels {
			p.Channels[k] = append(p.Channels[k], pixel[k])
		}
		isHidden := pixel[3] < 128
		hidden = append(hidden, isHidden)
		isGrey = isGrey && (isHidden || pixel[0] == pixel[1] && pixel[1] == pixel[2])
	}
	if isGrey {
		p.Channels = p.Channels[:1]
	}
	return p, hidden
}
