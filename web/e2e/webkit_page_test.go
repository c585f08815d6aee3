package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"matrizoculta/internal/testkit"
)

// enterKey is how WebDriver writes the Enter key.
const enterKey = "\uE007"

// webKit is a student's page in WebKit. Any script error fails the test.
type webKit struct {
	t       *testing.T
	session webDriver
	site    string
}

func newWebKit(t *testing.T, session webDriver, site string) *webKit {
	t.Helper()
	b := &webKit{t, session, site}
	t.Cleanup(func() {
		var errors string
		b.evaluate(`sessionStorage.errors ?? ""`, &errors)
		b.evaluate(`sessionStorage.clear()`, nil)
		if errors != "" {
			t.Errorf("script errors:\n%s", errors)
		}
		b.screenshot("end")
	})
	return b
}

// inPortuguese stands in for the browser's own setting, which needs that locale to be installed.
func inPortuguese(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Accept-Language", "pt-BR")
		next.ServeHTTP(w, r)
	})
}

func (b *webKit) post(path string, parameters fields, result any) {
	b.t.Helper()
	if err := b.session.send(http.MethodPost, path, parameters, result); err != nil {
		b.t.Fatal(err)
	}
}

func (b *webKit) open(path string) {
	b.t.Helper()
	b.post("/url", fields{"url": b.site + path}, nil)
}

// tryEvaluate returns its error, since a page that is loading cannot answer.
func (b *webKit) tryEvaluate(expression string, result any) error {
	script := fields{"script": "return " + expression, "args": []any{}}
	return b.session.send(http.MethodPost, "/execute/sync", script, result)
}

func (b *webKit) evaluate(expression string, result any) {
	b.t.Helper()
	if err := b.tryEvaluate(expression, result); err != nil {
		b.t.Fatal(err)
	}
}

func (b *webKit) until(condition string) {
	b.t.Helper()
	var holds bool
	if !eventually(func() bool { return b.tryEvaluate("Boolean("+condition+")", &holds) == nil && holds }) {
		b.t.Fatalf("never true: %s", condition)
	}
}

// see waits until an element's text has a phrase.
func (b *webKit) see(selector, phrase string) {
	b.t.Helper()
	var text string
	hasPhrase := func() bool { return b.tryEvaluate(textOf(selector), &text) == nil && strings.Contains(text, phrase) }
	if !eventually(hasPhrase) {
		b.t.Fatalf("%s reads %q, want %q", selector, text, phrase)
	}
}

// find scrolls to an element, clear of the bars at the screen's edges, and returns its path in the session.
func (b *webKit) find(selector string) string {
	b.t.Helper()
	b.until(element(selector) + ` && document.readyState === "complete" && document.fonts.status === "loaded"`)
	b.evaluate(element(selector)+`.scrollIntoView({block: "center", inline: "center", behavior: "instant"})`, nil)
	var found map[string]string
	b.post("/element", fields{"using": "css selector", "value": selector}, &found)
	return "/element/" + found["element-6066-11e4-a52e-4f735466cecf"] // the standard's key
}

func (b *webKit) click(selector string) {
	b.t.Helper()
	b.post(b.find(selector)+"/click", fields{}, nil)
}

func (b *webKit) typeIn(selector, text string) {
	b.t.Helper()
	b.post(b.find(selector)+"/value", fields{"text": text}, nil)
}

// screenshot saves what is in sight in the folder that SCREENSHOTS names, if it is set.
func (b *webKit) screenshot(name string) {
	b.t.Helper()
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		return
	}
	var png []byte
	if err := b.session.send(http.MethodGet, "/screenshot", nil, &png); err != nil {
		b.t.Fatal(err)
	}
	testkit.File(b.t, folder, filepath.Base(b.t.Name())+"-"+name+".png", string(png))
}
