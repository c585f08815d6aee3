package photofile

import (
	"embed"
	"sync"

	"matrizoculta/internal/photo"
)

//go:embed samples/*.png
var sampleFiles embed.FS

// SampleIDs returns the names, as in a URL, of the pictures that come with the program.
func SampleIDs() []string { return []string{"retrato", "gato", "cafe", "tijolos", "bandeira"} }

// Sample returns one of them, which all callers share.
func Sample(id string) (photo.Photo, bool) {
	p, ok := samples()[id]
	return p, ok
}

var samples = sync.OnceValue(func() map[string]photo.Photo {
	all := map[string]photo.Photo{}
	for _, id := range SampleIDs() {
		content, _ := sampleFiles.ReadFile("samples/" + id + ".png") // a test reads each one
		all[id], _, _ = Read(content, MaxPixels)
	}
	return all
})
