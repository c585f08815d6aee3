package static

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestDatastarClientIsTheSDKsOwn(t *testing.T) {
	const sdk = "github.com/starfederation/datastar/sdk/go"
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Module.Dir}}", sdk).Output()
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "bundles", "datastar.js"))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(load().assets["datastar/datastar.js"].plain, want) {
		t.Error("datastar/datastar.js differs from the module's bundle")
	}
}

func TestAssetsAreCompressedAndCachedUnderTheirHash(t *testing.T) {
	get := func(path, encoding string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
		r.Header.Set("Accept-Encoding", encoding)
		Handler(http.NotFoundHandler()).ServeHTTP(w, r)
		return w
	}
	plain, packed := get(URL("app.css"), ""), get(URL("app.css"), "gzip, br")
	reader, err := gzip.NewReader(packed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(reader); err != nil || !bytes.Equal(unpacked, plain.Body.Bytes()) {
		t.Errorf("the compressed stylesheet is not the plain one: %v", err)
	}
	h := packed.Header()
	if !strings.Contains(h.Get("Cache-Control"), "immutable") || !strings.HasPrefix(h.Get("Content-Type"), "text/css") {
		t.Errorf("headers %v", h)
	}
	if stale := get(Prefix+"0123456789ab/app.css", ""); stale.Code != http.StatusNotFound {
		t.Errorf("another hash got status %d", stale.Code)
	}
}
