package main

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/testkit"
)

// behindNginx starts the program behind the nginx setup in the docs, and returns the proxy's address.
func behindNginx(t *testing.T) string {
	t.Helper()
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		testkit.Lacks(t, "install nginx (Debian: apt install nginx-light)")
	}
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil || free.Close() != nil {
		t.Fatal(err)
	}
	site, dir := "http://"+free.Addr().String(), t.TempDir()
	server := launch(t, build(t), "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--public-url", site)
	docs, err := os.ReadFile("../../docs/rooms.md")
	if err != nil {
		t.Fatal(err)
	}
	setup := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(string(docs))[1]
	config := testkit.File(t, dir, "nginx.conf", fmt.Sprintf(`
		daemon off; master_process off; pid pid; error_log stderr; events {}
		http {
			access_log off; client_body_temp_path .; proxy_temp_path .;
			fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
			server { listen %s; %s }
		}`, free.Addr(), strings.ReplaceAll(setup, "http://127.0.0.1:8080", server.site)))
	proxy := exec.CommandContext(t.Context(), nginx, "-p", dir, "-c", config, "-e", "stderr")
	proxy.Stderr = t.Output()
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = proxy.Wait() }) // the test's context has killed it
	for deadline := time.Now().Add(testkit.Patience); testkit.NewVisitor(t, site, "").Get("").Status == 0; {
		if time.Now().After(deadline) {
			t.Fatal("nginx never answered")
		}
		time.Sleep(10 * time.Millisecond)
	}
	return site
}

func TestTheDocumentedProxyCarriesAFullChallengeAndARoom(t *testing.T) {
	site := behindNginx(t)
	visitor := testkit.NewVisitor(t, site, "")
	query := url.Values{"dados": {visitor.AddTable(patternTable(lab.MaxByHand))}, "ocultas": {"70"}}
	guesses := testkit.Form(visitor.Visit("/desafio?"+query.Encode()).Body, "−1234,56")
	if len(guesses) != 1120 {
		t.Fatalf("%d holes", len(guesses))
	}
	visitor.Visit("/desafio?conferir=1&"+query.Encode()+"&"+guesses.Encode()).Want(http.StatusOK, "lugar entre 6")

	host := testkit.OpenRoom(t, site)
	stream := host.Seat("Ana").Listen("")
	defer stream.Close()
	host.Start("filmes")
	if _, err := stream.Until(`id="send"`); err != nil {
		t.Error(err)
	}
}
