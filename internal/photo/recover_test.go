package photo_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

func portrait(side int) photo.Photo {
	p, _ := photofile.Sample("retrato")
	return photofile.Reduced(p, side)
}

func halfHidden(p photo.Photo) photo.Case {
	return photo.Case{Truth: p, Hidden: photo.Damage{Kind: photo.Pixels, Share: 50}.Mask(p.Rows, p.Cols)}
}

func recovered(t *testing.T, c photo.Case, s estimate.Strategy, onDraft func(photo.Photo)) photo.Photo {
	t.Helper()
	p, err := c.Recover(t.Context(), s, onDraft)
	if err != nil {
		t.Fatal(err)
	}
	for channel, levels := range p.Channels {
		for k, level := range levels {
			if !c.Hidden[k] && level != c.Truth.Channels[channel][k] {
				t.Fatalf("%s changed the known pixel %d", s.ID, k)
			}
		}
	}
	return p
}

func TestShufflingHurtsOnlyWhatReliesOnNeighbouringPixels(t *testing.T) {
	c := halfHidden(portrait(128).Grey())
	shuffled := c
	shuffled.Shuffled = true
	for _, s := range estimate.All() {
		before := c.Score(recovered(t, c, s, func(photo.Photo) {})).Relative
		after := c.Score(recovered(t, shuffled, s, func(photo.Photo) {})).Relative
		isAuto := s.ID == estimate.Auto.ID
		if isAuto && after < 1.5*before || !isAuto && math.Abs(after-before) > 0.002 {
			t.Errorf("%s went from %.4f to %.4f", s.ID, before, after)
		}
	}
}

func TestDraftsHaveEveryChannelAndGetBetter(t *testing.T) {
	c := halfHidden(portrait(96))
	var scores []float64
	final := recovered(t, c, estimate.Auto, func(draft photo.Photo) {
		scores = append(scores, c.Score(draft).Relative)
	})
	if len(scores) < 2 || scores[0] > 0.3 || c.Score(final).Relative >= scores[0] {
		t.Errorf("the drafts scored %.3f, and the answer %.3f", scores, c.Score(final).Relative)
	}
}

func TestAStrategySeesNoHiddenPixelAndItsFailureComesBack(t *testing.T) {
	c, broken := halfHidden(portrait(32)), errors.New("broken")
	team := estimate.Team("team", "1", func(_ context.Context, m matrix.Matrix) (matrix.Matrix, time.Duration, error) {
		if holes := len(m.Holes()); holes != c.Hidden.Count() {
			t.Errorf("it got %d holes", holes)
		}
		return m, 0, broken
	})
	if _, err := c.Recover(t.Context(), team, func(photo.Photo) {}); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestTheScoreIsOverAllChannelsHiddenPixels(t *testing.T) {
	truth := photo.Photo{Rows: 1, Cols: 2, Channels: [][]uint8{{9, 10}, {9, 20}, {9, 30}}}
	guess := photo.Photo{Rows: 1, Cols: 2, Channels: [][]uint8{{0, 13}, {0, 17}, {0, 33}}}
	got := photo.Case{Truth: truth, Hidden: photo.Mask{false, true}}.Score(guess)
	if got.Typical != 3 || math.Abs(got.Relative-3/math.Sqrt(200.0/3)) > 1e-12 {
		t.Errorf("got %+v", got)
	}
}

func TestEstimatesAreRoundedAndHeldWithinAByte(t *testing.T) {
	got := photo.FromMatrices(matrix.FromRows([]float64{-3, 0.6, 254.4, 300, math.NaN()})).Channels[0]
	if want := []uint8{0, 1, 254, 255, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
