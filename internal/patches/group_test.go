package patches

import (
	"cmp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"matrizoculta/internal/matrix"
)

func patchOf(picture matrix.Matrix, corner matrix.Cell) []float64 {
	patch := matrix.Generate(Side, Side, func(i, j int) float64 { return picture.At(corner.Row+i, corner.Col+j) })
	return patch.Entries()
}

func TestGroupIsTheNearestPatchesInOrder(t *testing.T) {
	picture := noise(seeded(1), 60, 70)
	for at, corner := range map[matrix.Cell]matrix.Cell{
		{Row: 30, Col: 35}: {Row: 26, Col: 31},
		{Row: 0, Col: 2}:   {Row: 0, Col: 0},
		{Row: 59, Col: 69}: {Row: 52, Col: 62},
	} {
		var want []matrix.Cell
		for c := range matrix.Zeros(60-Side+1, 70-Side+1).All() {
			if max(c.Row-corner.Row, corner.Row-c.Row, c.Col-corner.Col, corner.Col-c.Col) <= radius {
				want = append(want, c)
			}
		}
		own := patchOf(picture, corner)
		distance := func(c matrix.Cell) float64 { return floats.Distance(patchOf(picture, c), own, 2) }
		slices.SortFunc(want, func(a, b matrix.Cell) int { return cmp.Compare(distance(a), distance(b)) })

		group := GroupAt(picture, at)
		if !slices.Equal(group.Corners, want[:groupSize]) {
			t.Errorf("at %v: the corners are %v, want %v", at, group.Corners, want[:groupSize])
		}
		for k, c := range group.Corners {
			if !slices.Equal(group.Entries.Row(k), patchOf(picture, c)) {
				t.Errorf("at %v: row %d is not the patch at %v", at, k, c)
			}
		}
	}
}

func TestGroupStartsWithItsOwnPatchAmongEquals(t *testing.T) {
	group := GroupAt(matrix.Zeros(40, 40), matrix.Cell{Row: 20, Col: 20})
	if len(group.Corners) != groupSize || slices.Contains(group.Corners[1:], group.Corners[0]) ||
		group.Corners[0] != (matrix.Cell{Row: 16, Col: 16}) {
		t.Errorf("the corners are %v", group.Corners)
	}
}

func TestGroupOfATinyPictureHasAllItsPatches(t *testing.T) {
	for extra := range 3 {
		group := GroupAt(noise(seeded(2), Side, Side+extra), matrix.Cell{})
		if len(group.Corners) != extra+1 || group.Entries.Rows() != extra+1 {
			t.Errorf("%d columns: the corners are %v", Side+extra, group.Corners)
		}
	}
}
