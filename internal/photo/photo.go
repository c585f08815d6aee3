// Package photo treats a picture as matrices: it damages one, has a strategy recover it, and splits it into layers.
package photo

import (
	"math"

	"matrizoculta/internal/matrix"
)

// White is a channel's highest value.
const White = 255

// Photo is one matrix of bytes if it is grey, and three if it is in colour: red, green and blue.
type Photo struct {
	Rows, Cols int
	// Channels have their entries in reading order.
	Channels [][]uint8
}

// FromMatrices returns the photo nearest to one or three matrices of a shape. A hole becomes black.
func FromMatrices(channels ...matrix.Matrix) Photo {
	p := Photo{Rows: channels[0].Rows(), Cols: channels[0].Cols()}
	for _, m := range channels {
		levels := make([]uint8, p.Size())
		for k, x := range m.Entries() {
			if x > 0 {
				levels[k] = uint8(math.Round(min(x, White)))
			}
		}
		p.Channels = append(p.Channels, levels)
	}
	return p
}

// Size returns the number of pixels.
func (p Photo) Size() int { return p.Rows * p.Cols }

// IsGrey reports whether it has one channel.
func (p Photo) IsGrey() bool { return len(p.Channels) == 1 }

// At returns a channel's entry.
func (p Photo) At(channel int, c matrix.Cell) uint8 { return p.Channels[channel][c.Row*p.Cols+c.Col] }

// Matrix returns a channel, with a hole at each pixel that hidden marks. That may be nil.
func (p Photo) Matrix(channel int, hidden Mask) matrix.Matrix {
	m := matrix.Zeros(p.Rows, p.Cols)
	for k, level := range p.Channels[channel] {
		m.Entries()[k] = float64(level)
		if hidden != nil && hidden[k] {
			m.Entries()[k] = math.NaN()
		}
	}
	return m
}

// Matrices returns every channel, as [Photo.Matrix] does.
func (p Photo) Matrices(hidden Mask) []matrix.Matrix {
	all := make([]matrix.Matrix, len(p.Channels))
	for channel := range all {
		all[channel] = p.Matrix(channel, hidden)
	}
	return all
}

// Colour returns a pixel's three levels, which in a grey photo are equal.
func (p Photo) Colour(c matrix.Cell) (red, green, blue uint8) {
	last := len(p.Channels) - 1
	return p.At(0, c), p.At(last/2, c), p.At(last, c)
}

// Luma returns how light a colour looks: 0.299 R + 0.587 G + 0.114 B.
func Luma(red, green, blue uint8) uint8 {
	return uint8((299*int(red) + 587*int(green) + 114*int(blue) + 500) / 1000)
}

// Grey returns the photo's [Luma].
func (p Photo) Grey() Photo {
	if p.IsGrey() {
		return p
	}
	luma := make([]uint8, p.Size())
	for k := range luma {
		luma[k] = Luma(p.Channels[0][k], p.Channels[1][k], p.Channels[2][k])
	}
	return Photo{p.Rows, p.Cols, [][]uint8{luma}}
}

// Window returns the top left corner of the square with that side around a pixel, moved inside the photo.
func (p Photo) Window(around matrix.Cell, side int) matrix.Cell {
	return matrix.Cell{
		Row: max(min(around.Row-side/2, p.Rows-side), 0),
		Col: max(min(around.Col-side/2, p.Cols-side), 0),
	}
}
