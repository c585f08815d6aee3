package web

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
)

// statesToRender covers every matrix, strategy, panel and stage, and the odd cases.
func statesToRender() []string {
	paths := []string{
		"/guia",
		"/aula",
		"/aula/medias/notas",
		"/aula/posto/notas",
		"/torneio",
		"/torneio?projetar=1",
		"/torneio?sorteio=3",
		"/torneio?sorteios=10",
		"/torneio?grupo=posto-baixo",
		"/desafio?grupo=posto-baixo&conferir=1",
	}
	for _, kind := range lab.Kinds() {
		id := kind.ID
		paths = append(paths,
			"/?matriz="+id,
			"/?estrategia=auto&celula=1-1&matriz="+id,
			"/?estrategia=als&painel=posto&matriz="+id,
			"/?estrategia=svd&painel=fatores&celula=1-1&matriz="+id,
			"/?estrategia=als&passo=1&celula=1-1&projetar=1&matriz="+id,
			"/desafio?matriz="+id,
			"/desafio?conferir=1&matriz="+id,
			"/desafio/folha?matriz="+id,
		)
	}
	for _, e := range lab.Exercises() {
		for _, option := range e.Options {
			path := fmt.Sprintf("/exercicios?%s=%s&%s=1", address.PredictionParam(e), option, address.SolutionParam(e))
			paths = append(paths, path)
		}
	}
	for _, entries := range []string{
		"*1,*2,*3;*4,5,6;*7,9,*1",
		"*1",
		"1",
		"*3,3;3,3",
		"*1,2,3,*4;2,4,6,4;1,2,3,*4;4,4,4,4;3,2,1,2",
	} {
		paths = append(paths, "/desafio?conferir=1&entradas="+entries, "/desafio/folha?entradas="+entries)
		for _, id := range estimate.All().IDs() {
			for _, rest := range []string{
				"celula=1-1&vizinha=1",
				"painel=curva",
				"painel=copiar",
				"painel=posto",
				"painel=fatores&celula=1-1",
				"passo=2&celula=1-1&projetar=1",
				"passo=0&tocar=1&vista=erro",
				"projetar=1&resposta=coberta",
			} {
				paths = append(paths, "/?entradas="+entries+"&estrategia="+id+"&"+rest)
			}
		}
	}
	specimen, _ := lab.Find("coluna-oculta")
	c := specimen.Case(lab.Draw{Share: 70})
	for _, a := range c.Try(estimate.Strategy.Fit, estimate.All()...) {
		base := "/?matriz=coluna-oculta&ocultas=70&estrategia=" + a.Strategy.ID
		paths = append(paths, base+"&painel=curva", base+"&projetar=1&resposta=revelada")
		for step := range min(a.Replay().Last, 20) + 1 {
			paths = append(paths, fmt.Sprint(base, "&passo=", step))
		}
		for _, hole := range c.Observed.Holes()[:12] {
			paths = append(paths, base+"&vizinha=3&celula="+address.CellName(hole))
		}
	}
	return paths
}

func separator(path string) string {
	if strings.Contains(path, "?") {
		return "&"
	}
	return "?"
}

var flaws = regexp.MustCompile(i18n.Missing + `[\w.-]*|<merror>|no value|%!|NaN|Inf\b|−0[.,]0+\b[^.,]|TemplFailed`)

func TestEveryStateRendersInEveryLanguage(t *testing.T) {
	s := newTestServer(t)
	for _, path := range statesToRender() {
		for _, l := range i18n.Languages() {
			w := get(t, s, path+separator(path)+"esperar=1", "Accept-Language", l.Code)
			page := dataURLs.ReplaceAllString(w.Body.String(), "")
			starter := strings.ReplaceAll(l.T("guide.starter"), `"`, "&quot;")
			page = strings.Replace(page, starter, "", 1) // it speaks of NaN on purpose
			if flaw := flaws.FindString(page); w.Code != http.StatusOK || flaw != "" {
				t.Errorf("%s in %s: status %d, flaw %q", path, l.Code, w.Code, flaw)
			}
		}
	}
}

var (
	dataURLs = regexp.MustCompile(`"data:[^"]*"`)
	hrefs    = regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	state    = regexp.MustCompile(`data-state="([^"]*)"`)
)

var busyStates = []string{
	"/?matriz=tabuada&estrategia=vizinhas&ocultas=45&sorteio=2&vista=erro&celula=1-1&vizinha=2" +
		"&ocultar=1-1,3-3&revelar=2-2&c-4-4=-2.5",
	"/?entradas=*1,5%3B1,5&estrategia=efeitos&ocultas=30&sorteio=0&passo=3&tocar=1",
	"/?matriz=soma&estrategia=efeitos&ocultas=30&sorteio=0&projetar=1&resposta=coberta",
	"/desafio?matriz=filmes&ocultas=30&sorteio=0&c-1-1=2,5&conferir=1",
	"/torneio?ocultas=50&sorteio=4&sorteios=10",
	"/exercicios?palpite-soma=um&resposta-soma=1",
	"/aula/medias?matriz=soma&estrategia=efeitos&ocultas=30&sorteio=0&passo=2&slide=4",
}

func TestAStateWritesTheURLThatItWasReadFrom(t *testing.T) {
	s := newTestServer(t)
	for _, path := range busyStates {
		if got := html.UnescapeString(state.FindStringSubmatch(get(t, s, path).Body.String())[1]); got != path {
			t.Errorf("%s came back as %s", path, got)
		}
	}
}

func TestEveryLinkLeadsSomewhereHere(t *testing.T) {
	s := newTestServer(t)
	for _, from := range append(busyStates, "/guia", "/aula", "/aula/medias/notas", "/aula/posto/notas") {
		page := dataURLs.ReplaceAllString(get(t, s, from).Body.String(), "")
		for _, match := range hrefs.FindAllStringSubmatch(page, -1) {
			path, anchor, _ := strings.Cut(html.UnescapeString(match[1]), "#")
			if path == "" {
				path = from
			}
			if !strings.HasPrefix(path, "/") {
				t.Errorf("%s needs the internet for %s", from, path)
				continue
			}
			w := get(t, s, path)
			if w.Code != http.StatusOK || anchor != "" && !strings.Contains(w.Body.String(), `id="`+anchor+`"`) {
				t.Errorf("%s links to %s: status %d", from, match[1], w.Code)
			}
		}
	}
}

func TestFragmentsAreTheirPagesOwnParts(t *testing.T) {
	s := newTestServer(t)
	for _, path := range busyStates {
		page, stream := get(t, s, path).Body.String(), get(t, s, path, asFragments...)
		fragments := regexp.MustCompile(`(?m)^data: fragments (.*)$`).FindAllStringSubmatch(stream.Body.String(), -1)
		if stream.Header().Get("Content-Type") != "text/event-stream" || len(fragments) < 2 {
			t.Errorf("%s: %d fragments", path, len(fragments))
		}
		for _, fragment := range fragments {
			if !strings.Contains(page, fragment[1]) {
				t.Errorf("%s: the page lacks %.80s", path, fragment[1])
			}
		}
	}
}

// Two matrices that differ only in a hidden value must give the same page, but
// for the links, which here carry the matrix itself.
func TestWithheldTruthLeavesNoTrace(t *testing.T) {
	s := newTestServer(t)
	carried := regexp.MustCompile(`\*(7|9000\.25),`)
	for path, withheld := range map[string]bool{
		"/desafio?":                                 true,
		"/desafio?conferir=1&c-1-1=x&":              true,
		"/desafio?conferir=1&":                      false,
		"/?projetar=1&resposta=coberta&":            true,
		"/?projetar=1&resposta=coberta&vista=erro&": true,
		"/?projetar=1&resposta=coberta&vista=verdadeira&celula=1-1&passo=1&": true,
		"/?projetar=1&resposta=revelada&":                                    false,
		"/?resposta=coberta&":                                                true,
		"/?resposta=coberta&vista=verdadeira&celula=1-1&":                    true,
		"/?resposta=coberta&vista=erro&painel=curva&":                        true,
		"/?resposta=coberta&painel=copiar&":                                  true,
	} {
		page := func(hidden string) string {
			return carried.ReplaceAllString(get(t, s, path+"entradas=*"+hidden+",2;3,4").Body.String(), "")
		}
		if same := page("7") == page("9000.25"); same != withheld {
			t.Errorf("%s: the pages are the same: %v", path, same)
		}
	}
}

func TestCasesWithNothingToScoreAreExplained(t *testing.T) {
	s := newTestServer(t)
	wantWords(t, get(t, s, "/?entradas=*1,*2"), http.StatusOK, "Nenhuma entrada é conhecida", "Média global — —")
	wantWords(t, get(t, s, "/?entradas=*1,2&revelar=1-1"), http.StatusOK,
		"Nenhuma entrada está oculta", "Média global — —")
	wantWords(t, get(t, s, "/?entradas=*2,2"), http.StatusOK, "fica indefinido", "Média global — 0,00")
	wantWords(t, get(t, s, "/?entradas=*1,5;1,5"), http.StatusOK, "σ = 0")
	wantWords(t, get(t, s, "/?celula=2-2&c-2-2=1.5&novo-2-2=dez"), http.StatusUnprocessableEntity,
		"Use um número", "Bruno 4 1,5")
}

func TestFallbacksAreExplainedInWords(t *testing.T) {
	s := newTestServer(t)
	for rest, phrase := range map[string]string{
		"media-linha&celula=1-2":  "não tem média própria",
		"media-coluna&celula=2-1": "A coluna 1 não tem",
		"efeitos&celula=1-1":      "os dois efeitos ficam em 0",
		"vizinhas&celula=1-2":     "não há como compará-la",
		"vizinhas&celula=2-1":     "Sem vizinhas",
	} {
		wantWords(t, get(t, s, "/?entradas=*1,*2;*3,4&estrategia="+rest), http.StatusOK, phrase)
	}
}

func TestChallengeRanksTiesAsTies(t *testing.T) {
	wantWords(t, get(t, newTestServer(t), "/desafio?conferir=1"), http.StatusOK,
		"Você empatou em 2º lugar entre 6", "2º Você empate 1,14", "2º Média global empate", "4º Média da coluna")
}

func BenchmarkLabFragments(b *testing.B) {
	s := newTestServer(b)
	for b.Loop() {
		get(b, s, "/?matriz=imagem&estrategia=vizinhas", "Datastar-Request", "true", "Accept-Encoding", "gzip")
	}
}

// Instructors have these in their own slides.
func TestPublishedLinksWork(t *testing.T) {
	s := newTestServer(t)
	for link, words := range map[string]string{
		"/?matriz=filmes&vista=observada&projetar=1&resposta=coberta":             "Revelar",
		"/?matriz=filmes&estrategia=media-global&celula=1-1":                      "Por que 2,6",
		"/?entradas=*1,5%3B1,5&estrategia=efeitos&passo=0":                        "0 de 60",
		"/?matriz=filmes&estrategia=vizinhas&celula=1-1&vizinha=7":                "0,943",
		"/?matriz=tabuada&estrategia=efeitos&vista=erro&projetar=1":               "−17,3",
		"/?matriz=ruido&estrategia=als&posto=1&painel=posto&projetar=1&esperar=1": "Posto 1",
	} {
		wantWords(t, get(t, s, link), http.StatusOK, words)
	}
}
