// Package static serves the stylesheet, scripts and fonts that are embedded in
// the program, compressed once and cached for ever.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"matrizoculta/internal/heat"
)

//go:embed css js datastar fonts/*.woff2 fonts/*.txt
var files embed.FS

//go:embed icon.png
var icon []byte

// Prefix starts the path of every asset.
const Prefix = "/static/"

// Types are fixed here because on Windows package mime takes them from the registry.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

type asset struct{ plain, gzipped []byte }

// bundle is every asset under one hash. With the hash as a folder, assets can
// refer to each other by their plain relative names.
type bundle struct {
	root   string
	assets map[string]asset
}

var load = sync.OnceValue(func() bundle {
	contents := map[string][]byte{"app.css": []byte(heat.Stylesheet() + shapeClasses())}
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error { // embedded files cannot fail
		if !entry.IsDir() {
			content, _ := files.ReadFile(name)
			if path.Dir(name) == "css" {
				name = "app.css"
			}
			contents[name] = append(contents[name], content...)
		}
		return nil
	})

	hash := sha256.New()
	assets := map[string]asset{}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		hash.Write(contents[name])
		a := asset{plain: contents[name]}
		if path.Ext(name) != ".woff2" { // compressed already
			a.gzipped = compress(a.plain)
		}
		assets[name] = a
	}
	return bundle{fmt.Sprintf("%s%x/", Prefix, hash.Sum(nil)[:6]), assets}
})

// shapeClasses tell the stylesheet a grid's rows, columns, longest number, longest name and rank.
func shapeClasses() string {
	var css strings.Builder
	for n := 1; n <= 40; n++ {
		fmt.Fprintf(&css, ".r%d{--rows:%[1]d}.c%[1]d{--cols:%[1]d}.w%[1]d{--chars:%[1]d}.n%[1]d{--letters:%[1]d}", n)
		fmt.Fprintf(&css, ".k%d{--layers:%[1]d}\n", n)
	}
	return css.String()
}

func compress(content []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // the level is valid and a Buffer does not fail
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}

// URL returns the path of an asset. All stylesheets are served as one, app.css.
func URL(name string) string { return load().root + name }

// Icon returns the site's icon as a data URL. Chromium loads it again at every
// change of address, which for a file or an SVG would slow each click.
func Icon() string { return "data:image/png;base64," + base64.StdEncoding.EncodeToString(icon) }

// onlyFor has the modules that most pages do without, and the classes of the pages that need each.
var onlyFor = map[string][]string{
	"answers.js":   {"challenge", "student"},
	"clock.js":     {"host", "student"},
	"commands.js":  {"data", "host"},
	"data.js":      {"data"},
	"drafts.js":    {"challenge", "exercises", "host"},
	"paint.js":     {"photo", "projector"},
	"photo.js":     {"photo", "projector"},
	"drop.js":      {"data", "photo"},
	"projector.js": {"projector"},
	"room.js":      {"host", "student"},
	"round.js":     {"student"},
}

// Scripts returns the paths of the modules for a page with those classes. A page
// that names them all has no need to wait for one before it learns of the next.
func Scripts(classes ...string) (paths []string) {
	names, _ := fs.Glob(files, "*/*.js")
	for _, name := range names {
		pages, isSpecial := onlyFor[path.Base(name)]
		if !isSpecial || slices.ContainsFunc(pages, func(page string) bool { return slices.Contains(classes, page) }) {
			paths = append(paths, URL(name))
		}
	}
	return paths
}

// Handler serves the assets, and passes any other request to notFound.
func Handler(notFound http.Handler) http.Handler {
	b := load()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, b.root)
		a, ok := b.assets[name]
		if !ok {
			notFound.ServeHTTP(w, r)
			return
		}
		header, body := w.Header(), a.plain
		if a.gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body = a.gzipped
		}
		header.Set("Content-Type", contentTypes[path.Ext(name)])
		header.Set("Content-Length", strconv.Itoa(len(body)))
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
		header.Set("Vary", "Accept-Encoding")
		_, _ = w.Write(body) // a visitor who left needs no answer
	})
}
