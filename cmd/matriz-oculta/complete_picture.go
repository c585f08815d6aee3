package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

func (cmd completeCommand) writesPicture() bool {
	return strings.EqualFold(filepath.Ext(cmd.Output), ".png")
}

// completePicture fills a picture's transparent pixels, and those that the mask hides.
func (cmd completeCommand) completePicture(ctx context.Context, c console, strategy estimate.Strategy, in input) error {
	if !cmd.writesPicture() {
		return fmt.Errorf("%s is a picture; name the result with --output FILE.png", in.name)
	}
	picture, hidden, err := in.picture()
	if err != nil {
		return err
	}
	if cmd.Mask == "" && hidden.Count() == 0 {
		return fmt.Errorf("%s has no transparent pixels; say which to fill with --mask, where they are black", in.name)
	}
	channels, err := cmd.masked(c, picture.Matrices(hidden)...)
	if err != nil {
		return err
	}
	if err := cmd.checkRank(channels[0]); err != nil {
		return err
	}
	progress := showProgress(c, "Estimating", -1)
	completed, err := photo.Complete(ctx, strategy, channels, nil)
	progress.finish()
	if err != nil {
		return err
	}
	return os.WriteFile(cmd.Output, photofile.PNG(photo.FromMatrices(completed...), nil), 0o644)
}

func (in input) picture() (photo.Photo, photo.Mask, error) {
	picture, hidden, err := photofile.Read(in.content, matrixfile.CommandLine.Entries)
	if err != nil {
		return picture, nil, fmt.Errorf("%s: %w", in.name, err)
	}
	return picture, hidden, nil
}

// pictureMask returns 0 for each pixel that is nearer to black than to white, and 1 for the rest.
// What is transparent counts as white, as on a layer with only black strokes.
func (in input) pictureMask() (matrix.Matrix, error) {
	picture, transparent, err := in.picture()
	if err != nil {
		return matrix.Matrix{}, err
	}
	mask := picture.Grey().Matrix(0, transparent).Filled(photo.White)
	_, white := mask.Range() // which is 1 in a mask saved from an array
	for k, level := range mask.Entries() {
		mask.Entries()[k] = math.Round(level / max(white, 1))
	}
	return mask, nil
}
