package e2e

import (
	_ "embed"
	"testing"
)

//go:embed testdata/axe-core/axe.min.js
var axe string

// audit checks the open page in light at laptop size and in dark on a phone.
func (b *tab) audit() {
	b.t.Helper()
	eval[bool](b, axe+"\n;true")
	for _, setting := range []struct {
		scheme        string
		width, height int64
	}{{"light", 1366, 768}, {"dark", 360, 740}} {
		b.prefer("prefers-color-scheme", setting.scheme)
		b.resize(setting.width, setting.height)
		violations := eval[[]string](b, `document.fonts.ready
			.then(() => Promise.allSettled(document.getAnimations().map(a => a.finished)))
			.then(() => axe.run({resultTypes: ["violations"]}))
			.then(r => r.violations.map(v =>
				v.id + " (" + v.impact + "): " + v.nodes.slice(0, 3).map(n => n.target + " " + n.failureSummary)))`)
		where := eval[string](b, "location.pathname + location.search")
		for _, v := range violations {
			b.t.Errorf("%s, %s: %s", where, setting.scheme, v)
		}
		if eval[bool](b, "document.documentElement.scrollWidth > innerWidth") {
			b.t.Errorf("%s scrolls sideways at %d px", where, setting.width)
		}
	}
}

func TestEveryPageIsAccessibleAndFitsAPhone(t *testing.T) {
	b := newTab(t, serve(t))
	for _, path := range []string{
		"/",
		"/?matriz=sensores&estrategia=vizinhas&celula=1-2&vizinha=2&c-1-1=20",
		"/?matriz=imagem&estrategia=efeitos&passo=3&vista=erro",
		"/?matriz=ruido&painel=curva&vista=observada&idioma=en",
		"/?painel=copiar&vista=verdadeira&idioma=pt",
		"/?entradas=*1,*2",
		"/?projetar=1&resposta=revelada",
		"/desafio?matriz=imagem&c-1-1=x",
		"/desafio?conferir=1&c-1-1=2",
		"/desafio/folha",
		"/torneio?sorteios=10",
		"/exercicios?palpite-soma=um&resposta-soma=1",
		"/guia",
		"/guia?idioma=en",
	} {
		b.open(path).audit()
	}
	if errors := b.takeErrors(); len(errors) > 0 {
		t.Errorf("console errors: %q", errors)
	}

	b.open("/?matriz=x").audit()
	if len(b.takeErrors()) == 0 {
		t.Error("the browser logs a 400, so console errors are not being seen")
	}
}

func TestReducedMotionIsRespected(t *testing.T) {
	b := visit(t, "/")
	b.prefer("prefers-reduced-motion", "reduce")
	b.click("#strategy-efeitos")
	b.until(element("#grid.filling"))
	delay := "getComputedStyle(" + element("td.estimate") + ").transitionDelay"
	b.until(delay + ` === "0s"`)
	b.prefer("prefers-reduced-motion", "no-preference")
	b.until(delay + `.startsWith("0.06s")`)
}
