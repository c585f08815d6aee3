package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"matrizoculta/internal/testkit"
)

// Other loopback addresses stand in for the computer's own on two networks.
const wifi, cable = "127.0.0.2", "127.0.0.3"

func newNetworkedServer(t *testing.T, change func(*Config)) *Server {
	t.Helper()
	config := testConfig(t, t.TempDir())
	change(&config)
	s := New(config)
	s.site.Network.LocalAddresses = func() []netip.Addr {
		return []netip.Addr{netip.MustParseAddr(wifi), netip.MustParseAddr(cable)}
	}
	return s
}

func openableRoom(t *testing.T) *testkit.Visitor {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux answers on every loopback address")
	}
	return testkit.OpenRoom(t, start(t, newNetworkedServer(t, func(c *Config) { c.MayOpen = true })))
}

var privateLink = regexp.MustCompile(`(http://[^/]*)/sala/\w+/painel\?chave=`)

func TestTheInvitationSaysWhatKeepsPhonesOut(t *testing.T) {
	proxied := newNetworkedServer(t, func(c *Config) { c.PublicURL = &url.URL{Scheme: "https", Host: "lab.example"} })
	public := testkit.OpenRoom(t, start(t, proxied))
	page := public.Get("/painel").Want(http.StatusOK, "https://lab.example/sala")
	if strings.Contains(page.Body, "só atende") {
		t.Error("a server behind a proxy is said to be closed")
	}

	closed := testkit.OpenRoom(t, start(t, newNetworkedServer(t, func(*Config) {})))
	closed.Get("/painel").Want(http.StatusOK,
		"só atende este computador", "as outras opções", "matriz-oculta --addr :", wifi)
	closed.Post("/rede", nil).Want(http.StatusConflict)
	manage := closed.Get("/gerenciar").Want(http.StatusOK, "só funciona neste computador")
	if site := privateLink.FindStringSubmatch(manage.Body)[1]; site != closed.Site {
		t.Errorf("the private link is at %s, where nothing listens", site)
	}
}

func TestTheButtonOpensEveryNetworkAndTheStreamSaysSo(t *testing.T) {
	host := openableRoom(t)
	at := func(address string) string { return strings.Replace(host.Site, "127.0.0.1", address, 1) }
	testkit.NewVisitor(t, at(wifi), host.Code).Get("").Want(0)
	host.Get("/painel").Want(http.StatusOK, "Abrir para a rede local")

	// This is the phase of a page that was drawn before a restart closed the server again.
	stale := host.Listen("?fase=" + url.QueryEscape("0-false--"+at(wifi)))
	until(t, stale, "Abrir para a rede local")

	host.Post("/rede", nil).Want(http.StatusSeeOther)
	for _, address := range []string{wifi, cable} {
		testkit.NewVisitor(t, at(address), host.Code).Get("").Want(http.StatusOK, "Qual é o seu nome?")
	}
	if page := host.Get("/painel").Body; !strings.Contains(page, `data-phase="0-false--`+at(wifi)+`"`) {
		t.Errorf("an open server's page: %s", page)
	}
	if site := privateLink.FindStringSubmatch(host.Get("/gerenciar").Body)[1]; site != at(wifi) {
		t.Errorf("the private link is at %s", site)
	}
}

// browse follows redirects as a browser does, and returns where it ended.
func browse(t *testing.T, v *testkit.Visitor, address string) (status int, end string) {
	t.Helper()
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	r.Header.Set("Accept", "text/html")
	response, err := (&http.Client{Jar: v.Jar}).Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, response.Request.URL.String()
}

func TestTheHostsPageOpensByAnyOfTheComputersAddresses(t *testing.T) {
	first := openableRoom(t)
	first.Post("/rede", nil).Want(http.StatusSeeOther)
	at := func(address string) string { return strings.Replace(first.Site, "127.0.0.1", address, 1) }
	for _, from := range []string{"127.0.0.1", cable} {
		for _, to := range []string{"127.0.0.1", "localhost", wifi, cable} {
			host := testkit.OpenRoom(t, at(from))
			panel := at(to) + "/sala/" + host.Code + "/painel"
			if status, end := browse(t, host, panel); status != http.StatusOK || end != panel {
				t.Errorf("from %s to %s: status %d at %s", from, to, status, end)
			}
			if status, _ := browse(t, host.Seat("Ana"), panel); status != http.StatusForbidden {
				t.Errorf("a student at %s: status %d", to, status)
			}
		}
	}
	panel := first.Site + "/sala/" + first.Code + "/painel?para=elsewhere.invalid"
	if status, end := browse(t, first, panel); status != http.StatusOK || end != panel {
		t.Errorf("the key went toward %s: status %d", end, status)
	}
}

func TestAContainersOwnAddressIsNoInvitation(t *testing.T) {
	s := newNetworkedServer(t, func(*Config) {})
	room, key, err := s.site.Rooms.Open(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	inside := &net.TCPAddr{IP: net.IPv4(172, 17, 0, 2), Port: 8080}
	ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, inside)
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, "http://localhost:9000/sala/"+room.Code()+"/painel", nil)
	r.AddCookie(&http.Cookie{Name: "host-" + room.Code(), Value: key})
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	wantWords(t, w, http.StatusOK, "contêiner", "--public-url http://ENDEREÇO:9000", room.Code())
	if page := w.Body.String(); strings.Contains(page, wifi) || strings.Contains(page, "QR") {
		t.Errorf("page %s", page)
	}
}
