package web

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func TestAnOpenPageHasWhatDoesNotFitMended(t *testing.T) {
	s := newTestServer(t)
	const usual = "/?matriz=filmes&amp;estrategia=vizinhas&amp;ocultas=30&amp;sorteio=0"
	for query, want := range map[string]string{
		"celula=8-8&ocultar=9-9&c-9-1=2": usual,
		"celula=3-3&novo-1-2=dez":        usual + "&amp;celula=3-3",
		"passo=59&posto=12":              usual + "&amp;posto=6&amp;passo=18",
	} {
		path := "/?estrategia=vizinhas&" + query
		wantWords(t, get(t, s, path), http.StatusBadRequest)
		if body := get(t, s, path, asFragments...).Body.String(); !strings.Contains(body, `data-state="`+want+`"`) {
			t.Errorf("%s is not drawn as %s", path, want)
		}
	}
}

func TestAShelfThatThePageHasIsNotSentAgain(t *testing.T) {
	s := newTestServer(t)
	digest := regexp.MustCompile(`data-signals-shelf="&#39;(\w+)`).FindStringSubmatch(get(t, s, "/").Body.String())[1]
	has := "&datastar=" + url.QueryEscape(`{"shelf":"`+digest+`"}`)
	for path, want := range map[string]int{
		"/?estrategia=efeitos&celula=1-1":         0,
		"/?sorteio=3&ocultas=50":                  0,
		"/?matriz=tabuada":                        1,
		"/?resposta=coberta":                      1,
		"/?matriz=ruido&estrategia=als&sorteio=7": 1, // though the page is sent more than once
	} {
		body := get(t, s, path+has, asFragments...).Body.String()
		if got := strings.Count(body, `id="intro"`); got != want || !strings.Contains(body, `id="matrix-xadrez"`) {
			t.Errorf("%s has the shelf %d times, want %d", path, got, want)
		}
	}
}
