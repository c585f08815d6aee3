package web

import (
	"net/http"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
)

// chooseLanguage goes by the URL, then by the remembered choice, then by the browser.
func (s *Server) chooseLanguage(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		language := i18n.Preferred(r.Header.Get("Accept-Language"))
		if remembered, ok := i18n.Find(cookieValue(r, present.LanguageParam)); ok {
			language = remembered
		}
		code := r.URL.Query().Get(present.LanguageParam)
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
			s.fail(w, r, address.NotAmong(present.LanguageParam, code, codes))
			return
		}
		// An open page names its language in every request; that is no new choice.
		if known && !wantsFragments(r) && !wantsWords(r) {
			http.SetCookie(w, &http.Cookie{
				Name: present.LanguageParam, Value: language.Code, Path: "/",
				MaxAge: yearInSeconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
			})
		}
		next.ServeHTTP(w, r)
	})
}
