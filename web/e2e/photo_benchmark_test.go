package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

// timeNextPicture sets painted to a promise of the time from the next click or key to the frame after the main
// picture has loaded from a new URL that holds some text.
const timeNextPicture = `window.painted = new Promise(done => {
	let start;
	for (const type of ["click", "keydown"]) addEventListener(type, e => start ??= e.timeStamp, {capture: true});
	const image = () => document.querySelector(%q);
	const before = image().getAttribute("href");
	document.addEventListener("arrived", () => {
		const href = image().getAttribute("href");
		if (!start || href === before || !href.includes(%q)) return;
		const paint = () => requestAnimationFrame(() => done(performance.now() - start));
		image().decode().then(paint, () => {}); // it fails if a later draft overtakes it
	});
})`

// doubled returns a photo at twice its size, as large as a visitor's can be.
func doubled(p photo.Photo) photo.Photo {
	var channels []matrix.Matrix
	for _, m := range p.Matrices(nil) {
		channels = append(channels, matrix.Generate(2*p.Rows, 2*p.Cols, func(i, j int) float64 {
			return (m.At(i/2, j/2) + m.At(min((i+1)/2, p.Rows-1), min((j+1)/2, p.Cols-1))) / 2
		}))
	}
	return photo.FromMatrices(channels...)
}

func BenchmarkPhotoToPaint(b *testing.B) {
	sample, _ := photofile.Sample("cafe")
	for _, p := range []photo.Photo{sample, doubled(sample)} {
		path := filepath.Join(b.TempDir(), "own.png")
		if err := os.WriteFile(path, photofile.PNG(p, nil), 0o600); err != nil {
			b.Fatal(err)
		}
		measure := func(name, image string, target float64, prepare, act func(*tab)) {
			b.Run(fmt.Sprint(p.Rows, "/", name), func(b *testing.B) {
				page := visit(b, "/foto?painel=retalhos").dropPaths(path)
				page.see("#caption", "own")
				page.until(element("#scores .best"))
				prepare(page)
				var times []float64
				for b.Loop() {
					time.Sleep(400 * time.Millisecond)
					page.do(fmt.Sprintf(timeNextPicture, mainPicture+" image", image) + "; null")
					act(page)
					times = append(times, eval[float64](page, "painted"))
				}
				reportTimes(b, times, target)
			})
		}
		measure("first-recovery", "recuperada", 300, func(*tab) {}, func(page *tab) { page.click("#another-draw") })
		measure("rank", "camadas", 100, func(page *tab) {
			page.click("#tab-posto")
			page.until(element("#spectrum .figures"))
			page.focus("#rank")
		}, func(page *tab) { page.press(kb.ArrowRight) })
	}
}
