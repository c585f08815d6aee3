package patches

import "matrizoculta/internal/matrix"

// Group is a patch and those most like it nearby.
type Group struct {
	// Corners are the patches' top left cells: the patch itself first, then by likeness.
	Corners []matrix.Cell
	// Entries has one patch to a row, in reading order.
	Entries matrix.Matrix
}

// GroupAt returns the group that the model forms for the patch centred on a cell, or for the
// nearest patch inside the picture. The picture must have no holes, and sides of at least [Side].
func GroupAt(picture matrix.Matrix, at matrix.Cell) Group {
	s := newStrips(picture.Rows(), picture.Cols())
	s.load(scaleOf(picture).standardise(picture))
	corners := new(finder).find(s, matrix.Cell{
		Row: min(max(at.Row-Side/2, 0), picture.Rows()-Side),
		Col: min(max(at.Col-Side/2, 0), picture.Cols()-Side),
	})
	return Group{corners, matrix.Generate(len(corners), area, func(k, p int) float64 {
		return picture.At(corners[k].Row+p/Side, corners[k].Col+p%Side)
	})}
}
