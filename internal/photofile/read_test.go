package photofile_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

func encoded(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func turnedFiles(t testing.TB) map[string][]byte {
	t.Helper()
	names, _ := filepath.Glob("testdata/turned-*")
	if len(names) == 0 {
		t.Fatal("no pictures")
	}
	files := map[string][]byte{}
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = content
	}
	return files
}

func TestEveryFormatAndOrientationComesOutUpright(t *testing.T) {
	quarters := map[matrix.Cell][3]bool{
		{Row: 8, Col: 12}: {true, false, false}, {Row: 8, Col: 36}: {false, true, false},
		{Row: 24, Col: 12}: {false, false, true}, {Row: 24, Col: 36}: {true, true, true},
	}
	for name, content := range turnedFiles(t) {
		whole, _, errWhole := photofile.Read(content, photofile.MaxPixels)
		reduced, errReduced := photofile.ReadReduced(content)
		for _, p := range []photo.Photo{whole, reduced} {
			if errWhole != nil || errReduced != nil || p.Rows != 32 || p.Cols != 48 {
				t.Fatalf("%s is %d × %d: %v, %v", name, p.Rows, p.Cols, errWhole, errReduced)
			}
			for at, want := range quarters {
				if r, g, b := p.Colour(at); [3]bool{r > 127, g > 127, b > 127} != want {
					t.Errorf("%s has %d, %d, %d at %v", name, r, g, b, at)
				}
			}
		}
	}
}

func TestALargePictureIsReducedOnWhite(t *testing.T) {
	stripes := image.NewNRGBA(image.Rect(0, 0, 2048, 1000))
	for y := range 1000 {
		for x := 0; x < 2048; x += 2 {
			stripes.Set(x, y, color.Black)
		}
	}
	p, err := photofile.ReadReduced(encoded(t, stripes))
	if err != nil || p.Rows != 250 || p.Cols != 512 || !p.IsGrey() {
		t.Fatalf("%d × %d × %d, %v", p.Rows, p.Cols, len(p.Channels), err)
	}
	if level := p.At(0, matrix.Cell{Row: 100, Col: 100}); level < 120 || level > 135 {
		t.Errorf("fine stripes of black and nothing became %d", level)
	}
}

func TestAPhotoAndItsHolesSurviveTheirFileButNotWhatTheyHid(t *testing.T) {
	p := photo.Photo{Rows: 1, Cols: 3, Channels: [][]uint8{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}}
	got, hidden, err := photofile.Read(photofile.PNG(p, photo.Mask{false, true, false}), 3)
	want := [][]uint8{{1, 0, 3}, {4, 0, 6}, {7, 0, 9}}
	if err != nil || !reflect.DeepEqual(got.Channels, want) || hidden.Count() != 1 || !hidden[1] {
		t.Errorf("got %v, %v, %v", got, hidden, err)
	}
}

// claiming returns a PNG file whose header says that it has that width and height.
func claiming(t *testing.T, width, height uint32) []byte {
	t.Helper()
	file := encoded(t, image.NewGray(image.Rect(0, 0, 1, 1)))
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestARefusalNamesItsCause(t *testing.T) {
	jpeg := turnedFiles(t)[filepath.Join("testdata", "turned-6.jpg")]
	for cause, content := range map[string][]byte{
		"60000 × 60000 pixels": claiming(t, 60_000, 60_000),
		"export it as JPEG":    []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"),
		"not a JPEG":           []byte("1,2\n3,4\n"),
		"incomplete":           jpeg[:len(jpeg)-60],
		"too thin":             encoded(t, image.NewGray(image.Rect(0, 0, 4000, 100))),
	} {
		if _, err := photofile.ReadReduced(content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestEverySampleIsThere(t *testing.T) {
	for _, id := range photofile.SampleIDs() {
		if p, ok := photofile.Sample(id); !ok || p.FullRank() < 100 || p.IsGrey() != (id == "tijolos") {
			t.Errorf("%s is %d × %d × %d", id, p.Rows, p.Cols, len(p.Channels))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range turnedFiles(f) {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		p, hidden, err := photofile.Read(content, 100_000)
		if err == nil && (len(hidden) != p.Size() || len(p.Channels[0]) != p.Size()) {
			t.Errorf("%d × %d, with %d in its mask", p.Rows, p.Cols, len(hidden))
		}
	})
}
