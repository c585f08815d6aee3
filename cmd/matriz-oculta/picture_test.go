package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

// pictureFiles writes a whole picture, the same with transparent holes, and a mask of those, to the working folder.
func pictureFiles(t *testing.T) photo.Case {
	t.Helper()
	t.Chdir(t.TempDir())
	cat, _ := photofile.Sample("gato")
	c := photo.Case{Truth: photofile.Reduced(cat, 72)}
	c.Hidden = photo.Damage{Kind: photo.Pixels, Share: 50}.Mask(72, 72)
	mask := func(white float64) []byte {
		m := photo.FromMatrices(c.Truth.Matrix(0, c.Hidden))
		for k, isHidden := range c.Hidden {
			if !isHidden {
				m.Channels[0][k] = uint8(white)
			}
		}
		return photofile.PNG(m, nil)
	}
	for name, content := range map[string][]byte{
		"whole.png": photofile.PNG(c.Truth, nil), "holes.png": photofile.PNG(c.Truth, c.Hidden),
		"mask.png": mask(photo.White), "ones.png": mask(1), "table.csv": []byte("1,?\n3,4\n"),
		"small.png": photofile.PNG(photofile.Reduced(cat, 20), nil), "heic.png": []byte("\x00\x00\x00\x18ftypheic"),
	} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func TestCompleteFillsAPicturesTransparentOrMaskedPixels(t *testing.T) {
	c := pictureFiles(t)
	var first []byte
	for _, input := range []string{"holes.png", "whole.png --mask mask.png", "whole.png --mask ones.png"} {
		output := filepath.Join(t.TempDir(), "out.PNG")
		succeed(t, append(strings.Fields("complete --strategy auto "+input), "--output", output)...)
		content, _ := os.ReadFile(output)
		got, hidden, err := photofile.Read(content, photofile.MaxPixels)
		if err != nil {
			t.Fatal(err)
		}
		if score := c.Score(got).Relative; hidden.Count() > 0 || score == 0 || score > 0.3 {
			t.Errorf("%s: %d holes, relative error %v", input, hidden.Count(), score)
		}
		if first == nil {
			first = content
		} else if string(content) != string(first) {
			t.Errorf("%s gave another picture", input)
		}
	}
}

func TestAPicturesFailuresNameTheirCause(t *testing.T) {
	pictureFiles(t)
	for args, cause := range map[string]string{
		"holes.png":                                 "--output FILE.png",
		"holes.png --output out.csv":                "--output FILE.png",
		"holes.png --output holes.png":              "would replace",
		"whole.png --output out.png":                "no transparent pixels",
		"whole.png --mask small.png --output a.png": "20 × 20",
		"table.csv --output out.png":                "not a picture",
		"heic.png --output out.png":                 "export it as JPEG",
	} {
		_, err := command(t, "", strings.Fields("complete --strategy efeitos "+args)...)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", args, err, cause)
		}
	}
}
