package e2e

import (
	"context"
	"net"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const firstHole = ".answers td input"

func openRoom(t testing.TB, site string) (host *tab, code string) {
	t.Helper()
	host = newTab(t, site).open("/sala")
	host.click("#open-room")
	host.see("#roster", "Ninguém entrou")
	return host, host.text("#code")
}

func join(t *testing.T, site, code, name string) *tab {
	t.Helper()
	b := newTab(t, site).open("/sala")
	b.resize(360, 740)
	b.click("#codigo")
	b.press(strings.ToLower(code), kb.Enter)
	b.click("#nome")
	b.press(name, kb.Enter)
	b.see(".room-bar", name)
	return b
}

func (b *tab) seeTyped(want string) {
	b.t.Helper()
	b.until(element(firstHole) + `?.value === "` + want + `"`)
}

func TestAClassPlaysTwoRounds(t *testing.T) {
	site := serve(t)
	host, code := openRoom(t, site)
	ana := join(t, site, code, "<b>Ana")
	host.see("#roster", "<b>Ana")
	host.audit()
	ana.audit()

	host.click("#start")
	ana.click(firstHole)
	ana.press("2,")
	bia := join(t, site, code, "Bia") // in mid-round, while Ana is typing
	bia.click(firstHole)
	bia.press("4")
	bia.click("#send")
	bia.see("#feedback", "Palpites enviados")
	host.see("#roster", "Já enviaram: 1 de 2")
	ana.press("5")
	ana.seeTyped("2,5")
	for range 3 {
		ana.reload()
		ana.seeTyped("2,5")
		ana.see("#feedback", "ainda não enviados")
	}
	ana.click("#send")
	host.see("#roster", "Já enviaram: 2 de 2")
	host.reload()
	host.audit()
	ana.audit()

	host.click("#reveal")
	ana.see("#stage", "lugar entre 8", "A turma (mediana)")
	host.see("#stage", "Classificação da rodada", "Bia", "mediana da turma: 3,25")
	host.click("#grid td.blank")
	host.at("celula=")
	host.until(element("#grid td.blank[aria-selected]"))
	host.click("#names")
	host.until("!" + textOf("#stage") + `.includes("Bia") && ` + element("#grid td.blank[aria-selected]"))
	host.audit()
	ana.audit()

	host.do(element("[name=tempo]") + `.value = "300"`)
	host.click("#start")
	ana.see("#caption", "Rodada 2")
	ana.seeTyped("")
	host.click("#reveal")
	bia.see("#stage", "terminou sem os seus palpites", "Classificação geral")
	host.click("#standings-tab")
	host.see("#stage", "Rodada sem palpites conta")
	host.until(element("[name=tempo]") + `.value === "300"`)
	host.audit()
	host.click("#start")
	host.click("#reveal")
	host.see("#stage", "Rodada 3", "Ninguém enviou palpites nesta rodada")

	host.click("#manage")
	host.click("#students summary")
	host.audit()
	host.click("#students .danger")
	ana.see("#stage", "Você não está nesta sala")
	ana.click("#rejoin")
	ana.see("main", "Qual é o seu nome?")
	newTab(t, site).open("/sala").audit()
	newTab(t, site).open("/sala/" + code).audit()
}

func TestUnsentGuessesGoInWhenTimeRunsOut(t *testing.T) {
	site := serve(t)
	host, code := openRoom(t, site)
	ana := join(t, site, code, "Ana")
	host.do(element("[name=tempo]") + `.add(new Option("", "6", true, true))`)
	host.click("#start")
	ana.click(firstHole)
	ana.press("3")
	ana.see("#clock", "0:0")
	ana.see("#feedback", "Palpites enviados")
	ana.press(",5", kb.Tab, "99999999999") // still typing, and one guess is beyond the limit
	ana.see("#stage", "lugar entre 7")
	ana.see("#grid td.guess", "3,5")
}

func TestASleepingPhoneWakesToThePresent(t *testing.T) {
	site := serve(t)
	host, code := openRoom(t, site)
	ana := join(t, site, code, "Ana")
	host.click("#start")
	ana.click(firstHole)
	ana.press("7")
	setHidden := func(hidden string) {
		ana.do(`Object.defineProperty(document, "hidden", {value: ` + hidden + `, configurable: true}); document.dispatchEvent(new Event("visibilitychange"))`)
	}

	setHidden("true")
	host.click("#reveal")
	host.click("#start")
	host.see("#caption", "Rodada 2")
	ana.see("#caption", "Rodada 1")
	setHidden("false")
	ana.see("#caption", "Rodada 2")
	ana.seeTyped("")
}

func TestOpenPagesOutliveARestart(t *testing.T) {
	data, addr := t.TempDir(), "127.0.0.1:0"
	boot := func() (stop func()) {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", addr)
		if err != nil {
			t.Fatal(err)
		}
		addr = listener.Addr().String()
		ctx, cancel := context.WithCancel(t.Context())
		server, ended := newServer(t, data), make(chan struct{})
		go func() {
			defer close(ended)
			if err := server.Serve(ctx, listener); err != nil {
				t.Error(err)
			}
		}()
		stop = func() { cancel(); <-ended }
		t.Cleanup(stop)
		return stop
	}
	stop := boot()
	host, code := openRoom(t, "http://"+addr)
	ana := join(t, "http://"+addr, code, "Ana")
	host.click("#start")
	ana.click(firstHole)
	ana.press("3")

	stop()
	ana.until("!" + element("#offline") + ".hidden")
	ana.do(element("#send") + ".click()")
	ana.see("#feedback", "não confirmou")
	boot()
	ana.until(element("#offline") + ".hidden")
	ana.press(",5")
	ana.seeTyped("3,5")
	ana.click("#send")
	host.see("#roster", "Já enviaram: 1 de 1")

	for _, b := range []*tab{host, ana} {
		b.open("/guia").takeErrors() // the browser logged the failed connections
	}
}
