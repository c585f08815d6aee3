package e2e

import (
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
	bia.see("#feedback", "Você terminou")
	host.see("#roster", "Já terminaram: 1 de 2")
	ana.press("5")
	ana.seeTyped("2,5")
	for range 3 {
		ana.reload()
		ana.seeTyped("2,5")
		ana.see("#feedback", "Palpites salvos")
	}
	ana.click("#send")
	host.see("#roster", "Já terminaram: 2 de 2")
	host.reload()
	host.audit()
	ana.audit()

	host.click("#reveal")
	ana.see("#stage", "lugar entre 8", "A turma (mediana)")
	host.see("#stage", "Classificação da rodada", "Bia", "mediana da turma: 3,25")
	host.click("#grid td.blank")
	host.at("celula=")
	host.until(element("#grid td.blank[aria-selected]"))
	for range 4 {
		host.press(kb.ArrowDown)
		host.until(`document.activeElement.matches("td.blank[aria-selected]")`)
	}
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
	host.see("#stage", "Rodada 3", "Ninguém deu palpites nesta rodada")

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

func TestASleepingPhoneWakesToThePresent(t *testing.T) {
	site := serve(t)
	host, code := openRoom(t, site)
	ana := join(t, site, code, "Ana")
	host.click("#start")
	ana.click(firstHole)
	ana.press("7")
	ana.setHidden(true)
	host.click("#reveal")
	host.click("#start")
	host.see("#caption", "Rodada 2")
	ana.see("#caption", "Rodada 1")
	ana.setHidden(false)
	ana.see("#caption", "Rodada 2")
	ana.seeTyped("")
}

func TestTheNextRoundsChoicesStay(t *testing.T) {
	site := serve(t)
	host, code := openRoom(t, site)
	ana := join(t, site, code, "Ana")
	host.click("#start")
	ana.click(firstHole)
	ana.press("3")
	host.see("#roster", "preenchendo")
	host.click("#reveal")
	host.see("#stage", "Classificação da rodada")
	host.focus("[name=matriz]")
	host.press("Xa")
	host.click("#names")
	host.see("#names", "Mostrar nomes")
	host.click("#grid td.blank")
	host.at("celula=")
	host.click("#manage")
	host.click("main .primary")
	host.click("#start")
	host.see("#caption", "Rodada 2: Xadrez")
}
