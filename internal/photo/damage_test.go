package photo_test

import (
	"fmt"
	"hash/fnv"
	"slices"
	"testing"

	"matrizoculta/internal/photo"
)

var drawnKinds = []photo.Kind{photo.Pixels, photo.Scratches, photo.Blocks, photo.WholeRows}

func TestDamageHidesItsShareAndGrowsWithIt(t *testing.T) {
	for _, shape := range [][2]int{{256, 256}, {16, 512}, {200, 16}} {
		rows, cols := shape[0], shape[1]
		for _, kind := range drawnKinds {
			before := make(photo.Mask, rows*cols)
			for _, share := range []int{10, 50, photo.MaxShare} {
				mask := photo.Damage{Kind: kind, Share: share}.Mask(rows, cols)
				if got := 100 * mask.Count() / len(mask); got < share-6 || got > share+7 {
					t.Errorf("%s at %d%% hides %d%% of %v", kind, share, got, shape)
				}
				for k := range mask {
					if before[k] && !mask[k] {
						t.Fatalf("%s at %d%% shows pixel %d again", kind, share, k)
					}
				}
				before = mask
			}
		}
	}
}

// Links and slides depend on these.
func TestADrawKeepsItsHoles(t *testing.T) {
	for kind, want := range map[photo.Kind]uint32{
		photo.Pixels: 2131966451, photo.Scratches: 59606171, photo.Blocks: 48182150, photo.WholeRows: 292737689,
	} {
		mask, hash := photo.Damage{Kind: kind, Share: 30, Draw: 7}.Mask(60, 80), fnv.New32a()
		fmt.Fprint(hash, mask)
		if hash.Sum32() != want {
			t.Errorf("%s: %d", kind, hash.Sum32())
		}
		if slices.Equal(mask, photo.Damage{Kind: kind, Share: 30}.Mask(60, 80)) {
			t.Errorf("%s is the same at another draw", kind)
		}
	}
}

func TestAStrokeHidesAnUnbrokenBandAndATapADisc(t *testing.T) {
	const side = 256
	mask := photo.Damage{Kind: photo.Painted, Strokes: []photo.Stroke{
		{{X: 0, Y: 50}, {X: photo.Canvas, Y: 50}}, {{X: 100, Y: 200}},
	}}.Mask(side, side)
	for k, isHidden := range mask {
		i, j := k/side, k%side
		inDisc := (i-200)*(i-200)+(j-100)*(j-100) <= 33 // the radius is 5.76
		if isHidden != (i >= 45 && i <= 55 || inDisc) {
			t.Fatalf("pixel (%d, %d) is hidden: %t", i, j, isHidden)
		}
	}
}
