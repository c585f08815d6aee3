package photo

import (
	"math"
	"slices"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/patches"
)

// Group is some patches of a photo, by their top left corners.
type Group struct {
	of      Photo
	Corners []matrix.Cell
}

// GroupAt returns the patch around a pixel and those most like it, as the model of patches groups them in grey.
func (p Photo) GroupAt(c matrix.Cell) Group {
	return Group{p, patches.GroupAt(p.Grey().Matrix(0, nil), c).Corners}
}

// AsMatrix returns the picture that has a patch in each row.
func (g Group) AsMatrix() Photo {
	return g.arranged(len(g.Corners), patches.Side*patches.Side, func(patch, i, j int) (row, col int) {
		return patch, i*patches.Side + j
	})
}

// Mosaic returns the patches side by side, a white line apart.
func (g Group) Mosaic() Photo {
	const pitch = patches.Side + 1
	across := int(math.Ceil(math.Sqrt(float64(len(g.Corners)))))
	down := (len(g.Corners) + across - 1) / across
	return g.arranged(down*pitch-1, across*pitch-1, func(patch, i, j int) (row, col int) {
		return patch/across*pitch + i, patch%across*pitch + j
	})
}

// arranged returns a white picture with each patch's pixels where place puts them.
func (g Group) arranged(rows, cols int, place func(patch, i, j int) (row, col int)) Photo {
	p := Photo{Rows: rows, Cols: cols}
	for channel := range g.of.Channels {
		levels := slices.Repeat([]uint8{White}, rows*cols)
		for patch, corner := range g.Corners {
			for k := range patches.Side * patches.Side {
				i, j := k/patches.Side, k%patches.Side
				row, col := place(patch, i, j)
				levels[row*cols+col] = g.of.At(channel, matrix.Cell{Row: corner.Row + i, Col: corner.Col + j})
			}
		}
		p.Channels = append(p.Channels, levels)
	}
	return p
}
