package web

import (
	"net/http"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
)

// chooseLanguage goes by the URL, then by the remembered choice, then by the browser.
func chooseLanguage(adapter exchange.Adapter) wrapper {
	return wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		language := i18n.Preferred(r.Header.Get("Accept-Language"))
		if remembered, ok := i18n.Find(exchange.CookieValue(r, address.LanguageParam)); ok {
			language = remembered
		}
		code := r.URL.Query().Get(address.LanguageParam)
		asked, known := i18n.Find(strings.ToLower(code))
		if known {
			language = asked
		}
		r = r.WithContext(i18n.NewContext(r.Context(), language))

		if code != "" && !known {
			var codes []string
			for _, l := range i18n.Languages() {
				codes = append(codes, l.Code)
			}
			adapter.Fail(w, r, address.NotAmong(address.LanguageParam, code, codes))
			return
		}
		// An open page names its language in every request; that is no new choice.
		if known && !exchange.WantsFragments(r) && !exchange.WantsPlainText(r) {
			http.SetCookie(w, &http.Cookie{
				Name: address.LanguageParam, Value: language.Code, Path: "/",
				MaxAge: exchange.CookieSeconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
			})
		}
		next.ServeHTTP(w, r)
	})
}
