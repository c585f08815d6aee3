package e2e

import (
	"testing"

	"matrizoculta/internal/testkit"
)

func TestAStudentsPathInAnOldSafari(t *testing.T) {
	site := serve(t, asOldSafari, inPortuguese)
	session := startWebKit(t)
	t.Run("features", func(t *testing.T) { newWebKit(t, session, site).lacksNewerFeatures() })
	t.Run("lab", func(t *testing.T) { newWebKit(t, session, site).exploreTheLab() })
	t.Run("challenge", func(t *testing.T) { newWebKit(t, session, site).takeTheChallenge() })
	t.Run("room", func(t *testing.T) { newWebKit(t, session, site).playARound() })
}

func (b *webKit) exploreTheLab() {
	b.open("/")
	b.checkLayout("first")
	b.click("#matrix-tabuada")
	b.see("#caption", "Tabuada")
	b.click("#strategy-efeitos")
	b.see("#scores .current", "0,53 7,67")
	b.see(cell(1, 2), "−11,3")
	b.click(cell(1, 2))
	b.see("#panel", "estimada −11,29 verdadeira 2")
	b.checkLayout("cell")
}

func (b *webKit) takeTheChallenge() {
	b.open("/desafio?entradas=*2.5,1,*-1;4,*0.5,6;*7,8,9")
	b.checkLayout("blank")
	b.typeIn("#c-1-1", "2,5")
	b.typeIn("#c-1-3", "-1")
	b.typeIn("#c-2-2", "0,5")
	b.typeIn("#c-3-1", "8") // the one miss, by 1
	b.click("#check")
	b.see("#verdict", "1º lugar entre")
	b.see("#verdict", "Você 0,17 0,50")
	b.checkLayout("ranking")
}

func (b *webKit) playARound() {
	host := testkit.OpenRoom(b.t, b.site)
	b.open("/sala")
	b.typeIn("#codigo", host.Code+enterKey)
	b.typeIn("#nome", "Ana"+enterKey)
	b.see(".room-bar", "Ana")

	host.Start("tabuada")
	b.typeIn(firstHole, "2,5")
	b.see("#feedback", "Palpites salvos")
	b.checkLayout("round")
	b.click("#send")
	b.see("#feedback", "Você terminou")

	host.Reveal()
	b.see("#stage", "lugar entre")
	b.see("#grid", "2,5 verdadeira")
	b.checkLayout("outcome")
}

// checkLayout wants a phone's width, with cells that can be read and tapped and no sideways scroll.
func (b *webKit) checkLayout(moment string) {
	b.t.Helper()
	b.find(cell(1, 1))
	b.screenshot(moment)
	var got struct{ Screen, Page, Width, Height, Font float64 }
	b.evaluate(`(cell => ({
		screen: document.documentElement.clientWidth,
		page: document.documentElement.scrollWidth,
		width: cell.offsetWidth,
		height: cell.offsetHeight,
		font: parseFloat(getComputedStyle(cell).fontSize),
	}))(`+element(cell(1, 1))+`)`, &got)

	const leastCell, leastFont = 20, 8
	if got.Screen != phoneWidth || got.Page > got.Screen {
		b.t.Errorf("%s: the page is %v px wide on a screen of %v", moment, got.Page, got.Screen)
	}
	if min(got.Width, got.Height) < leastCell || got.Font < leastFont {
		b.t.Errorf("%s: a cell is %v × %v px, with text of %v", moment, got.Width, got.Height, got.Font)
	}
}
