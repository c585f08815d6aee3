package e2e

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// round is a room in which Ana has a round in front of her.
type round struct{ host, ana *tab }

func startRound(t *testing.T, site, seconds string) round {
	t.Helper()
	host, code := openRoom(t, site)
	ana := join(t, site, code, "Ana")
	host.do(element("[name=tempo]") + `.add(new Option("", "` + seconds + `", true, true))`)
	host.click("#start")
	ana.click(firstHole)
	return round{host, ana}
}

// seeGuesses waits for an outcome with just those guesses, in reading order.
func (b *tab) seeGuesses(want string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll("td.guess")].map(td => td.firstChild.data).join(" ") === "` + want + `"`)
}

// seeInSight checks that an element is on the screen, and at most that many pixels from another.
func (b *tab) seeInSight(selector, near, pixels string) {
	b.t.Helper()
	b.until(`((a, b) => a.height > 0 && a.top >= 0 && a.bottom <= innerHeight && a.left >= 0 && a.right <= innerWidth &&
		Math.max(a.top - b.bottom, b.top - a.bottom) < ` + pixels + `
	)(...[` + element(selector) + `, ` + element(near) + `].map(e => e.getBoundingClientRect()))`)
}

func TestWhatIsTypedCountsWithNoButton(t *testing.T) {
	r := startRound(t, serve(t), "0")
	r.ana.resize(360, 400) // what a keyboard leaves
	r.ana.press("3", kb.Enter, "2.5", kb.Enter, "4x")
	r.ana.see("#complaint", "Escreva um número")
	r.ana.seeInSight("#complaint", ":focus", "10")
	r.ana.see("#feedback", "recusado")
	r.ana.seeInSight("#feedback", ":focus", "400")
	r.ana.until(`[...document.querySelectorAll("[data-state=saved] input")].map(i => i.value).join(" ") === "3 2,5"`)
	r.ana.reload()
	r.ana.until(element("[aria-invalid]") + `?.value === "4x"`)
	r.host.see("#roster", "Já terminaram: 0 de 1", "1 ainda está preenchendo")
	r.host.click("#reveal")
	r.ana.seeGuesses("3 2,5")
}

func TestAPhoneThatSleepsPastTheDeadlineLosesNothing(t *testing.T) {
	r := startRound(t, serve(t), "5")
	r.ana.press("3", kb.Enter, "4")
	r.ana.setHidden(true)
	r.ana.freeze(true)
	r.host.see("#stage", "Classificação da rodada", "Ana")
	r.ana.freeze(false)
	r.ana.setHidden(false)
	r.ana.seeGuesses("3 4")
}

func TestGuessesTypedOfflineGoInFromAnyPage(t *testing.T) {
	var refusing atomic.Bool
	r := startRound(t, serve(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if refusing.Load() && r.Method == http.MethodPost {
				w.WriteHeader(http.StatusBadGateway)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}), "0")
	r.ana.setOffline(true)
	r.ana.press("3", kb.Enter, "4")
	r.ana.see("#feedback", "Ainda não salvo")
	refusing.Store(true)
	r.ana.setOffline(false)
	r.ana.click(".more summary")
	r.ana.click("#to-guide-folded")
	r.ana.see("main", "notação")
	refusing.Store(false)
	r.host.see("#roster", "1 ainda está preenchendo")

	r.ana.click(`#top a[href="/sala"]`)
	r.ana.click("#joined a")
	r.ana.seeTyped("3")
	r.ana.setOffline(true)
	r.ana.click(firstHole)
	r.ana.press(kb.End, ",5")
	r.host.click("#reveal")
	r.host.see("#stage", "Classificação da rodada")
	r.ana.setOffline(false)
	r.ana.seeGuesses("3 4")
	r.ana.see("#stage", "Nem tudo o que você digitou foi confirmado")
	r.ana.open("/guia").takeErrors() // the browser logged the failed requests
}

func TestASlowRequestNeitherHoldsUpNorUndoesALaterOne(t *testing.T) {
	slow := make(chan func(), 100)
	r := startRound(t, serve(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(body))
			if strings.HasSuffix(r.URL.Path, "/celulas") && strings.HasSuffix(string(body), "=7") {
				release, done := make(chan struct{}), make(chan struct{})
				defer close(done)
				slow <- func() {
					close(release)
					<-done
				}
				<-release
			}
			next.ServeHTTP(w, r)
		})
	}), "0")
	r.ana.press("7")
	r.ana.await(func() bool { return len(slow) > 0 })
	r.ana.press(kb.Backspace, "2")
	r.ana.see("#feedback", "Palpites salvos")
	for len(slow) > 0 {
		(<-slow)()
	}
	r.host.click("#reveal")
	r.ana.seeGuesses("2")
	r.ana.open("/guia").takeErrors() // the browser logged the refusal
}

func TestTwoTabsAddUp(t *testing.T) {
	r := startRound(t, serve(t), "0")
	older := r.ana.sibling().open(eval[string](r.ana, "location.pathname"))
	r.ana.press("3")
	older.seeTyped("3")
	older.focus(firstHole)
	older.press(kb.Enter, "5")
	older.click("#send")
	r.ana.see("#feedback", "Você terminou")
	r.host.see("#roster", "Já terminaram: 1 de 1")
	r.host.click("#reveal")
	r.ana.seeGuesses("3 5")
}

func TestARoundGetsBackTheTimeOfARestart(t *testing.T) {
	const limit = 6 * time.Second
	s := newServer(t, nil)
	r := startRound(t, s.site(), "6")
	r.ana.press("3")
	s.stop()
	r.ana.until("!" + element("#offline") + ".hidden")
	r.ana.press(",5")
	r.ana.see("#feedback", "Ainda não salvo")
	time.Sleep(limit)

	s.start()
	r.ana.see("#feedback", "Palpites salvos")
	r.host.click("#add-time")
	r.ana.see("#clock", "1:0")
	r.host.click("#reveal")
	r.ana.seeGuesses("3,5")
	for _, b := range []*tab{r.host, r.ana} {
		b.open("/guia").takeErrors() // the browser logged the failed connections
	}
}

func TestAStudentComesBackFromAnotherBrowser(t *testing.T) {
	site := serve(t)
	r := startRound(t, site, "0")
	r.ana.press("3")
	r.ana.see("#feedback", "Palpites salvos")
	code := r.host.text("#code")
	r.host.click("#manage")
	r.host.click("#students summary")
	r.host.click("#students .release")
	r.host.see("#students", "Lugar de Ana liberado")

	join(t, site, code, "Ana").seeTyped("3")
	r.ana.see("#stage", "passou para outro navegador")
}

func TestANewSeatStartsClean(t *testing.T) {
	r := startRound(t, serve(t), "0")
	r.ana.press("meio")
	r.ana.click("#send")
	r.ana.see("#feedback", "recusado")
	r.host.click("#manage")
	r.host.click("#students summary")
	r.host.click(`#students [action$="/remover"] button`)

	r.ana.click("#rejoin")
	r.ana.click("#nome")
	r.ana.press("Ana", kb.Enter)
	r.ana.see("#feedback", "Cada palpite é salvo")
	r.ana.seeTyped("")
}

func TestARefusalWaitsForANumberAndFollowsTheLanguage(t *testing.T) {
	r := startRound(t, serve(t), "0")
	r.ana.press("-")
	r.ana.until(element("#feedback.untouched") + ` && !localStorage[Object.keys(localStorage)[0]].includes("saving")`)
	r.ana.press("meio", kb.Enter)
	r.ana.see("#complaint", "Linha")
	r.ana.click("[hreflang=en]")
	r.ana.see("#complaint", "Row")
}

func TestTheClockRunsOnWhileAPhoneIsOffline(t *testing.T) {
	s := newServer(t, nil)
	r := startRound(t, s.site(), "600")
	s.stop()
	r.ana.until("!" + element("#offline") + ".hidden")
	r.ana.until(textOf("#clock") + " !== " + strconv.Quote(r.ana.text("#clock")))
	s.start()
	for _, b := range []*tab{r.host, r.ana} {
		b.open("/guia").takeErrors() // the browser logged the failed connections
	}
}
