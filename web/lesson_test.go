package web

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lesson"
)

func TestEverySlideOpensInEveryLanguage(t *testing.T) {
	s := newTestServer(t)
	for _, l := range lesson.All() {
		for k := range l.Slides {
			for _, language := range i18n.Languages() {
				path := fmt.Sprintf("/aula/%s?slide=%d&sozinho=1&esperar=1&idioma=%s", l.ID, k+1, language.Code)
				w := get(t, s, path)
				page := dataURLs.ReplaceAllString(w.Body.String(), "")
				isOnPath := !strings.Contains(page, language.T("lessons.return"))
				if flaw := flaws.FindString(page); w.Code != http.StatusOK || flaw != "" || !isOnPath {
					t.Errorf("%s: status %d, flaw %q, on the path: %t", path, w.Code, flaw, isOnPath)
				}
			}
		}
	}
}

// A slide's words are written, and its numbers are computed. These are the numbers that the words rely on.
func TestSlidesShowWhatTheirWordsClaim(t *testing.T) {
	s := newTestServer(t)
	tags := regexp.MustCompile(`(<[^>]*>|\s)+`)
	for name, pattern := range map[string]string{
		"medias/stripes-answer": `Média da linha ★ [^0-9]*0,00`,
		"medias/chess-answer":   `Média da linha 1,05`,
		"medias/equal-rows":     `5,00 .* 3,00`,
		"medias/sum-answer":     `Efeitos de linha e coluna ★ [^0-9]*0,00`,
		"medias/cosine":         `Gabi\) s = 0,94`,
		"medias/tournament":     `Notas de filmes [\d,]+ ★ .* inteira oculta( [\d,]+){5} ★`,
		"medias/luck":           `Notas de filmes( [\d,]+ ± [\d,]+){5} ★ .* inteira oculta( [\d,]+ ± [\d,]+){4} ★`,
		"posto/photo-holes":     `alternados 0,2\d .* automática ★ [^0-9]*0,0\d`,
		"posto/shuffle":         `alternados 0,2\d .* automática ★ [^0-9]*0,[12]\d`,
		"posto/patches":         `nos retalhos \d,\d na foto inteira [3-9]\d`,
		"posto/refill":          `Rodada 3: .* entra a camada 2`,
		"medias/times-table":    `Efeitos de linha e coluna ★ [^0-9]*0,53`,
		"posto/rank-one":        `1,00 2,00 3,00 4,00 5,00 6,00 7,00 8,00`,
		"posto/sparse-answer":   `Mínimos quadrados alternados ★ [^0-9]*0,00`,
		"posto/layers":          `104 8,2 0 0 0`,
		"posto/spectrum":        `27 16 1 0,8`,
		"posto/row-system":      `\(Bruno\) .* ≈ \( 4 3 2 1 2 \) .* λ = 0,0`,
		"posto/overfit":         ` 2 0,[0-4]\d 0,[0-4]\d .* 5 0,00 1,\d\d`,
		"posto/lost-column":     `Mínimos quadrados alternados 0,[1-9]\d .* automática ★ [^0-9]*0,00`,
	} {
		id, slide, _ := strings.Cut(name, "/")
		l, _ := lesson.Find(id)
		k := slices.IndexFunc(l.Slides, func(s lesson.Slide) bool { return s.ID == slide })
		page := get(t, s, fmt.Sprintf("/aula/%s?slide=%d&esperar=1", id, k+1)).Body.String()
		if text := tags.ReplaceAllString(page, " "); !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("%s does not match %s: %s", name, pattern, text)
		}
	}
}

func TestALessonOrASlideThatDoesNotExist(t *testing.T) {
	s := newTestServer(t)
	wantWords(t, get(t, s, "/aula/posto?slide=99"), http.StatusBadRequest, "slide", "21")
	wantWords(t, get(t, s, "/aula/outra"), http.StatusNotFound)
	wantWords(t, get(t, s, "/aula/outra/notas"), http.StatusNotFound)
}
