package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lesson"
)

// seeWithinTheScreen waits until a projected page is whole, and fails if it scrolls or had to shrink by much.
func (b *tab) seeWithinTheScreen() {
	b.t.Helper()
	b.until(`!("unfinished" in ` + element("#top") + `.dataset) && document.fonts.status === "loaded"`)
	b.until(nothingScrolls + ` && document.documentElement.style.getPropertyValue("--fit") >= 0.8`)
	b.until(element("#remote") + `.offsetHeight < 40`) // one row
}

func TestAClickerGivesEachLessonWithinTheScreen(t *testing.T) {
	b := newTab(t, serve(t))
	b.resize(1024, 768)
	for _, language := range i18n.Languages() {
		for _, l := range lesson.All() {
			b.open("/aula?idioma=" + language.Code).click("#give-" + l.ID)
			for k := range l.Slides {
				b.see(".question", fmt.Sprint(k+1, "/", len(l.Slides)))
				b.seeWithinTheScreen()
				if k+1 < len(l.Slides) {
					b.press(kb.PageDown)
				}
			}
			b.see("#next-slide", language.T("lessons.end"))
		}
	}
}

func TestEveryIdeaCanBeProjected(t *testing.T) {
	b := newTab(t, serve(t))
	b.resize(1024, 768)
	ideas := []string{".figures", "#narration", ".factor-map", ".layers", "#panel > .chart", "#scores"}
	for _, matrix := range []string{"filmes", "sensores", "imagem"} {
		b.open("/?estrategia=als&posto=4&projetar=1&matriz=" + matrix)
		for _, idea := range ideas {
			b.press("p")
			b.until(element("#idea " + idea))
			b.seeWithinTheScreen()
		}
	}
	b.open("/torneio?sorteios=10").click("#project")
	b.see("#idea", "Linhas vizinhas", "±")
	b.seeWithinTheScreen()
}

func TestLeavingALessonsPathAndComingBack(t *testing.T) {
	b := visit(t, "/aula/medias?slide=7")
	b.press("m")
	b.see("#caption", "Colunas")
	b.see("#previous-slide", "Voltar ao slide")
	b.press(kb.PageUp)
	b.see("#caption", "Listras")
	b.see(".question", "7/19")

	b.press(kb.Escape)
	b.click("#matrix-xadrez")
	b.click("#to-challenge")
	b.see(".challenge #caption", "Xadrez")
	b.click("#to-guide")
	b.see(".guide main", "notação")
	b.resize(1024, 768)
	b.until(`document.documentElement.scrollWidth <= 1024`)
	b.click("#to-lesson")
	b.see(".question", "7/19")
	b.see("#caption", "Listras")
}

func TestASlidesOwnLinkLeadsBack(t *testing.T) {
	b := visit(t, "/aula/medias?slide=2")
	b.click(".question a")
	b.click("#to-lesson")
	b.see(".question", "2/19")
}

func TestBackReturnsToASlideThatPlays(t *testing.T) {
	b := visit(t, "/aula/medias?slide=12")
	b.press(kb.PageDown)
	b.see(".question", "13/19")
	b.do("history.back()")
	b.see(".question", "12/19")
}

func TestTryingADeadClickerAgainSkipsNoSlide(t *testing.T) {
	b := visit(t, "/aula/medias?slide=4")
	b.setOffline(true)
	b.press(kb.PageDown)
	b.until(element("#offline:not([hidden])"))
	b.press(kb.PageDown, kb.PageDown)
	b.setOffline(false)
	b.see(".question", "5/19")
	b.press(kb.PageUp)
	b.see(".question", "4/19")
	b.takeErrors() // the browser logs each failed request
}

func TestTheButtonsFadeWhileThePointerRests(t *testing.T) {
	b := visit(t, "/aula/medias")
	opacity := `getComputedStyle(` + element("#remote") + `).opacity`
	b.until(opacity + ` === "0"`)
	b.click(cell(1, 2))
	b.until(opacity + ` === "1"`)
}

func TestAStudentGoesThroughALessonAlone(t *testing.T) {
	b := visit(t, "/aula")
	run(b, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile))
	b.audit()
	b.click("#study-posto")
	b.click("#slide summary")
	b.see("#slide", "o posto é 1")
	b.audit()
	b.do("scrollTo(0, 100)")
	b.click("#next-slide")
	b.see(".question", "2/")
	b.until(element("#slide details:not([open])") + ` && scrollY === 0 && document.documentElement.scrollWidth <= 360`)
	b.click("#previous-step")
	b.at("passo=")
}

func TestALessonsNotesPrintOnAPage(t *testing.T) {
	b := newTab(t, serve(t))
	for _, language := range i18n.Languages() {
		for _, l := range lesson.All() {
			if pages := b.open("/aula/" + l.ID + "/notas?idioma=" + language.Code).printedPages(); pages != 1 {
				t.Errorf("%s takes %d pages in %s", l.ID, pages, language.Code)
			}
		}
	}
	b.audit()
}

func TestTheMenuTakesOneRowOnAPhone(t *testing.T) {
	b := newTab(t, serve(t))
	b.resize(360, 740)
	for _, language := range i18n.Languages() {
		b.open("/?idioma=" + language.Code)
		b.until(element("#top .tabs") + `.offsetHeight < 40 && document.documentElement.scrollWidth <= 360`)
	}
	b.click(".more summary")
	b.click("#caption h1")
	b.until(element(".more:not([open])"))
	b.click(".more summary")
	b.click("#to-lessons-folded")
	b.until(element("body.lessons .more.current"))
}
