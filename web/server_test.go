package web

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"matrizoculta/web/exchange"
	"matrizoculta/web/view"
)

func TestWrongParametersAreNamed(t *testing.T) {
	s := newTestServer(t)
	for path, name := range map[string]string{
		"/?matriz=nenhuma":               "matriz",
		"/?estrategia=x":                 "estrategia",
		"/?ocultas=33":                   "ocultas",
		"/?ocultas=0":                    "ocultas",
		"/?sorteio=-1":                   "sorteio",
		"/?sorteio=99999999999999999999": "sorteio",
		"/?vista=x":                      "vista",
		"/?idioma=fr":                    "idioma",
		"/?celula=9-1":                   "celula",
		"/?vizinha=9":                    "vizinha",
		"/?passo=3":                      "passo",
		"/?ocultar=1-1,x":                "ocultar",
		"/?c-1-1=x":                      "c-1-1",
		"/?entradas=1,2;3":               "entradas",
		"/?posto=7":                      "posto",
		"/?grupo=x":                      "grupo",
		"/desafio?c-0-1=2":               "c-0-1",
		"/desafio?conferir=x":            "conferir",
		"/torneio?sorteios=7":            "sorteios",
		"/torneio.csv?ocultas=x":         "ocultas",
		"/exercicios?palpite-soma=x":     "palpite-soma",

		"/?entradas=" + strings.Repeat("1,", 20) + "1": "entradas",
		"/desafio?c-1-1=" + strings.Repeat("1", 25):    "c-1-1",
	} {
		w := get(t, s, path)
		wantWords(t, w, http.StatusBadRequest, "“"+name+"”")
		if !strings.Contains(w.Body.String(), `href="/">Ir para o laboratório`) {
			t.Errorf("%s has no way back", path)
		}
	}
	wantWords(t, get(t, s, "/?matriz=%zz"), http.StatusBadRequest, "cortado")
	wantWords(t, get(t, s, "/desafio?matriz=&ocultas=&sorteio="), http.StatusOK, "14 de 48")
	wantWords(t, get(t, s, "/nada"), http.StatusNotFound, "Página não encontrada")
}

func TestNoParameterGivesAServerError(t *testing.T) {
	s := newTestServer(t)
	names := strings.Fields(`matriz entradas estrategia ocultas sorteio sorteios vista celula vizinha painel passo
		tocar dados v posto grupo esperar novo-1-1 ocultar revelar c-1-1 c- projetar resposta conferir idioma
		palpite-soma resposta-soma`)
	values := []string{
		"0", "1", "-1", "2", "1-1", "1-", "-", "*", "*1", ";", ",", "1e999", "NaN", "999999999",
		"\x00", "\xff", "\r<b>", strings.Repeat("9", 5000),
	}
	for _, page := range []string{
		"/?",
		"/?estrategia=vizinhas&celula=1-1&",
		"/desafio?conferir=1&",
		"/desafio/folha?",
		"/torneio?",
		"/exercicios?",
	} {
		for _, name := range names {
			for _, value := range values {
				w := get(t, s, page+name+"="+url.QueryEscape(value))
				if w.Code >= 500 || strings.Contains(w.Body.String(), "\r<b>") {
					t.Errorf("%s%s=%.20q: status %d", page, name, value, w.Code)
				}
			}
		}
	}
}

func TestLanguageIsChosenAndRemembered(t *testing.T) {
	s := newTestServer(t)
	wantWords(t, get(t, s, "/"), http.StatusOK, "Média global 1,14 1,46")
	wantWords(t, get(t, s, "/", "Accept-Language", "en-US"), http.StatusOK, "Global mean 1.14 1.46")

	cookie, _, _ := strings.Cut(get(t, s, "/guia?idioma=en").Header().Get("Set-Cookie"), ";")
	wantWords(t, get(t, s, "/", "Accept-Language", "pt-BR", "Cookie", cookie), http.StatusOK, "Global mean")
	wantWords(t, get(t, s, "/?idioma=pt", "Cookie", cookie), http.StatusOK, "Média global")
	if got := get(t, s, "/?idioma=pt", asFragments...).Header().Get("Set-Cookie"); got != "" {
		t.Errorf("a page that was already open set %s", got)
	}
}

func TestGuards(t *testing.T) {
	s := newTestServer(t)
	post := func(body, site string) *httptest.ResponseRecorder {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/guia", strings.NewReader(body))
		w := httptest.NewRecorder()
		r.Header.Set("Sec-Fetch-Site", site)
		s.ServeHTTP(w, r)
		return w
	}
	wantWords(t, post("", "cross-site"), http.StatusForbidden, "outro site")
	tooLong := strings.Repeat("x", exchange.MaxBodyBytes+1)
	wantWords(t, post(tooLong, "same-origin"), http.StatusRequestEntityTooLarge, "grande demais")
	wantWords(t, post("", "same-origin"), http.StatusMethodNotAllowed)
	policy := get(t, s, "/").Header().Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'self'") {
		t.Errorf("policy %q", policy)
	}
}

func TestAPanicBecomesAPageAndALogLine(t *testing.T) {
	var log strings.Builder
	config := testConfig(t, t.TempDir())
	config.Log = slog.New(slog.NewTextHandler(&log, nil))
	panics := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("secret") })
	w := get(t, recoverPanics(New(config).site.Adapter)(panics), "/")
	wantWords(t, w, http.StatusInternalServerError, "Algo deu errado")
	if strings.Contains(w.Body.String(), "secret") || !strings.Contains(log.String(), "secret") {
		t.Errorf("the cause belongs in the log alone: %s", log.String())
	}
}

func TestACarriageReturnCannotForgeAnEvent(t *testing.T) {
	forged := templ.Raw("<p id=a>x\r\revent: datastar-execute-script\rdata: script alert(1)\r\n</p>")
	send := func(x *exchange.Exchange) error { return x.SendFragments([]view.Fragment{{Content: forged}}) }
	w := get(t, newTestServer(t).site.Adapter.Handle(send), "/")
	wantWords(t, w, http.StatusOK, "alert(1)")
	if body := w.Body.String(); strings.Contains(body, "\r") || strings.Contains(body, "\nevent:") {
		t.Errorf("stream %q", body)
	}
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- newTestServer(t).Serve(ctx, listener) }()

	site := "http://" + listener.Addr().String()
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, site+"/torneio?sorteios=1000", nil)
	r.Header.Set(asFragments[0], asFragments[1])
	response, err := http.DefaultClient.Do(r) // returns with the first report of progress
	stop()
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(body), "Sorteios 0 a 999") {
		t.Errorf("the stream was cut short: %v", err)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}
