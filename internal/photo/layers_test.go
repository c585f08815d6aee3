package photo_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/patches"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

func TestTheLayersAddUpToThePhoto(t *testing.T) {
	p := portrait(64)
	layers := photo.Decompose(p)
	if !reflect.DeepEqual(layers.First(p.FullRank()), p) || layers.TypicalError(p.FullRank()) != 0 {
		t.Error("the full rank is not the photo")
	}
	all := photo.Case{Truth: p, Hidden: slices.Repeat(photo.Mask{true}, p.Size())}
	if measured, want := all.Score(layers.First(10)).Typical, layers.TypicalError(10); math.Abs(measured-want) > 0.5 {
		t.Errorf("ten layers miss by %v, and the singular values say %v", measured, want)
	}
	if !reflect.DeepEqual(layers.Layer(1), layers.First(1)) {
		t.Error("the first layer is not shown as it is")
	}
}

func TestTheFlagHasRankThree(t *testing.T) {
	flag, _ := photofile.Sample("bandeira")
	layers := photo.Decompose(flag)
	isWholeAt := func(rank int) bool { return reflect.DeepEqual(layers.First(rank), flag) }
	if !isWholeAt(3) || isWholeAt(2) || layers.Rank() != 3 {
		t.Errorf("its singular values start with %v", layers.Sizes[:4])
	}
	if got, want := flag.NumbersAt(3), 3*3*(162+243); got != want {
		t.Errorf("it takes %d numbers", got)
	}
}

func TestAGroupIsDrawnFromItsOwnPatches(t *testing.T) {
	p := portrait(64)
	for _, at := range []matrix.Cell{{}, {Row: 30, Col: 41}, {Row: 63, Col: 63}} {
		g := p.GroupAt(at)
		if g.Corners[0] != p.Window(at, patches.Side) {
			t.Errorf("the patch at %v starts at %v", at, g.Corners[0])
		}
		second := matrix.Cell{Row: g.Corners[1].Row + 2, Col: g.Corners[1].Col + 3}
		inMatrix := g.AsMatrix().At(1, matrix.Cell{Row: 1, Col: 2*patches.Side + 3})
		inMosaic := g.Mosaic().At(1, matrix.Cell{Row: 2, Col: patches.Side + 1 + 3})
		if want := p.At(1, second); inMatrix != want || inMosaic != want {
			t.Errorf("at %v: %d and %d, want %d", at, inMatrix, inMosaic, want)
		}
	}
}
