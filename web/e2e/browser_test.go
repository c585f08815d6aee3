// Package e2e drives the pages in a real Chromium.
package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/testkit"
)

// patience is how long a test waits for something that should happen at once.
const patience = 20 * time.Second

// browser is the one Chromium that all tests open tabs in, or nil if there is none.
var browser context.Context

func TestMain(m *testing.M) {
	if path := findChromium(); path != "" {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path),
			chromedp.Flag("accept-lang", "pt-BR"),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-quic", true),
		)
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		defer stop()
		var closeBrowser func()
		browser, closeBrowser = chromedp.NewContext(allocator)
		defer closeBrowser()
		if err := chromedp.Do(browser); err != nil {
			panic(fmt.Sprint("starting ", path, ": ", err))
		}
	}
	m.Run()
}

func findChromium() string {
	for _, name := range []string{
		os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// tab is a visitor with cookies of their own. Any console error fails the test.
type tab struct {
	t    testing.TB
	ctx  context.Context
	site string

	mu     sync.Mutex
	errors []string
}

func newTab(t testing.TB, site string) *tab {
	t.Helper()
	if browser == nil {
		testkit.Lacks(t, "install Chromium or Chrome (Debian: apt install chromium), or set CHROMIUM to its path")
	}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	return attach(ctx, t, site, closeTab)
}

// sibling opens another tab with the same cookies and storage.
func (b *tab) sibling() *tab {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	return attach(ctx, b.t, b.site, closeTab)
}

func attach(ctx context.Context, t testing.TB, site string, closeTab func()) *tab {
	t.Helper()
	b := &tab{t: t, ctx: ctx, site: site}
	t.Cleanup(func() {
		if errors := b.takeErrors(); len(errors) > 0 {
			t.Errorf("console errors: %q", errors)
		}
		closeTab()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error") {
				b.mu.Lock()
				b.errors = append(b.errors, m.String())
				b.mu.Unlock()
			}
		}
	}()
	b.resize(1366, 768)
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return b
}

// visit opens path on a server of its own.
func visit(t testing.TB, path string) *tab {
	t.Helper()
	return newTab(t, serve(t)).open(path)
}

func (b *tab) takeErrors() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	errors := b.errors
	b.errors = nil
	return errors
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

func eval[T any](b *tab, script string) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func (b *tab) do(script string) {
	b.t.Helper()
	eval[bool](b, "{"+script+"\n}; true")
}

func (b *tab) open(path string) *tab {
	b.t.Helper()
	run(b, chromedp.Navigate(b.site+path))
	return b
}

func (b *tab) reload() {
	b.t.Helper()
	run(b, chromedp.Reload())
}

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	run(b, chromedp.EmulateViewport(width, height))
}

func (b *tab) prefer(feature, value string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: feature, Value: value}}
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

func (b *tab) setOffline(offline bool) {
	b.t.Helper()
	rule := &network.Conditions{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}
	call(b, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{rule},
	})
}

// setHidden is what a page sees when its phone is locked or unlocked.
func (b *tab) setHidden(hidden bool) {
	b.t.Helper()
	b.do(fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %t, configurable: true});
		document.dispatchEvent(new Event("visibilitychange"))`, hidden))
}

// freeze stops the page's timers, as a phone does soon after it is locked.
func (b *tab) freeze(frozen bool) {
	b.t.Helper()
	state := page.SetWebLifecycleStateStateActive
	if frozen {
		state = page.SetWebLifecycleStateStateFrozen
	}
	call(b, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: state})
}

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

// cursor selects the cell that the Tab key comes to.
const cursor = `#grid [tabindex="0"]`

// cell selects an entry of the grid, counting from 1.
func cell(row, col int) string {
	return fmt.Sprintf("#grid tbody tr:nth-child(%d) td:nth-of-type(%d)", row, col)
}

// centre scrolls to an element and returns where its middle is.
func (b *tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	b.until(element(selector) + " !== null && document.readyState === 'complete'")
	// A formula's font moves what is below it.
	b.until(`document.body.offsetHeight && document.fonts.status === "loaded"`)
	at := eval[[]float64](b, `{
		const e = `+element(selector)+`;
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const r = e.getClientRects()[0];
		[r.x + r.width / 2, r.y + r.height / 2]
	}`)
	return at[0], at[1]
}

func (b *tab) click(selector string) {
	b.t.Helper()
	run(b, chromedp.MouseClickXY(b.centre(selector)))
}

func (b *tab) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		if key != kb.Enter {
			run(b, chromedp.KeyEvent(key))
			continue
		}
		// KeyEvent sends the character on its own, so a page could not cancel it as it can a real key's.
		enter := input.DispatchKeyEventParams{
			Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13,
		}
		call(b, input.DispatchKeyEvent, enter)
		enter.Type, enter.Text = input.DispatchKeyEventTypeKeyUp, ""
		call(b, input.DispatchKeyEvent, enter)
	}
}

func (b *tab) focus(selector string) {
	b.t.Helper()
	b.do(element(selector) + ".focus()")
}

// poll evaluates script until accept takes its result. It outlasts a page load.
func poll[T any](b *tab, script string, accept func(T) bool) (last T, ok bool) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		var err error
		last, err = chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
		if err == nil && accept(last) {
			return last, true
		}
	}
	return last, false
}

func (b *tab) until(condition string) {
	b.t.Helper()
	if _, ok := poll(b, "Boolean("+condition+")", func(holds bool) bool { return holds }); !ok {
		b.t.Fatalf("never true: %s\nat %s", condition, eval[string](b, "location.href"))
	}
}

// await waits for a condition on the server's side.
func (b *tab) await(condition func() bool) {
	b.t.Helper()
	if _, ok := poll(b, "true", func(bool) bool { return condition() }); !ok {
		b.t.Fatal("the server never got there")
	}
}

func textOf(selector string) string {
	return element(selector) + `.innerText.replace(/\s+/g, " ").trim()`
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, textOf(selector))
}

// see waits until an element's text has every one of phrases.
func (b *tab) see(selector string, phrases ...string) {
	b.t.Helper()
	hasAll := func(text string) bool {
		return !slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(text, p) })
	}
	if text, ok := poll(b, textOf(selector), hasAll); !ok {
		b.t.Fatalf("%s reads %q, want %q", selector, text, phrases)
	}
}

// at waits until the page has settled on a URL that holds part.
func (b *tab) at(part string) {
	b.t.Helper()
	b.until(`location.href.includes(` + strconv.Quote(part) + `) && document.readyState === "complete" &&
		new URL(document.getElementById("top").dataset.state, location).search === location.search`)
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return eval[int](b, "document.querySelectorAll("+strconv.Quote(selector)+").length")
}
