package e2e

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
)

// newerWords are the parts of CSS and HTML that Safari 15.4 lacks. A script cannot take them
// away, but a browser treats a misspelt word as one that it does not know, in @supports too.
var newerWords = regexp.MustCompile(`(\dcq)(w|h|i|b|min|max)\b|(@)(property|container)\b|` +
	`\b(container-)(type|name)\b|\b(pop)(over|overtarget)\b`)

const oldSafariScript = "/old-safari.js"

// asOldSafari is middleware that leaves a current WebKit without what Safari 15.4 lacks.
func asOldSafari(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isPage := strings.HasPrefix(r.Header.Get("Accept"), "text/html")
		extension := path.Ext(r.URL.Path)
		switch {
		case r.URL.Path == oldSafariScript:
			http.ServeFile(w, r, "testdata"+oldSafariScript)
		case isPage || extension == ".css" || extension == ".js":
			serveAged(w, r, next)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func serveAged(w http.ResponseWriter, r *http.Request, next http.Handler) {
	r.Header.Del("Accept-Encoding")
	reply := httptest.NewRecorder()
	next.ServeHTTP(reply, r)

	body := newerWords.ReplaceAllString(reply.Body.String(), "${1}${3}${5}${7}unknown${2}${4}${6}${8}")
	// The content security policy allows a script from the site, but not one within the page.
	body = strings.Replace(body, "<head>", `<head><script src="`+oldSafariScript+`"></script>`, 1)
	maps.Copy(w.Header(), reply.Header())
	w.Header().Del("Content-Length")
	w.WriteHeader(reply.Code)
	_, _ = w.Write([]byte(body)) // a browser that left needs no answer
}

// lacksNewerFeatures makes sure that the other tests do not pass for want of the middleware.
func (b *webKit) lacksNewerFeatures() {
	b.open("/desafio")
	b.until(`!AbortSignal.timeout && !AbortSignal.any && !document.forms[0].requestSubmit`)
	b.until(`!document.body.showPopover`)
	b.until(`(button => !new FormData(button.form, button).has(button.name))(` + element("#check") + `)`)

	var css string
	b.evaluate(`[...document.styleSheets[0].cssRules].map(rule => rule.cssText).join("\n")`, &css)
	if !strings.Contains(css, "cqunknownw") {
		b.t.Error("the stylesheet's container units were not renamed")
	}
	if left := regexp.MustCompile(`\dcqw|@property|container-type|:popover-open`).FindString(css); left != "" {
		b.t.Errorf("the stylesheet still has %s", left)
	}
}
