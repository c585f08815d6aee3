package main

import (
	"encoding/json"
	"runtime"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

// inpainting is a damaged picture, with OpenCV's answer and the time that it took.
type inpainting struct {
	Name          string
	Truth, Answer [][]float64
	Holes         []matrix.Cell
	Seconds       float64
}

// BenchmarkPictures sets auto beside OpenCV's FSR_FAST, on scikit-image's pictures in grey at 256 × 256.
// The last line of each set has the geometric means of auto's figures over OpenCV's.
func BenchmarkPictures(b *testing.B) {
	const four = "astronaut,chelsea,coffee,brick"
	for _, set := range []struct{ name, damages, pictures string }{
		{"four", "50,80", four},
		// These played no part in choosing the model's constants.
		{"held-aside", "50,80", "rocket,grass,moon,page,retina,hubble_deep_field,clock,cell"},
		{"90", "90", four},
		{"scratches", "scratches", four},
		{"blocks", "blocks", four},
		{"rows", "rows", four},
		{"strokes", "strokes", four},
	} {
		b.Run(set.name, func(b *testing.B) {
			out, err := peerScript(b, "testdata/inpaint_pictures.py", set.damages, set.pictures).Output()
			if err != nil {
				b.Fatalf("inpaint_pictures.py, which needs scikit-image and OpenCV with xphoto: %v", err)
			}
			var cases []inpainting
			if err := json.Unmarshal(out, &cases); err != nil {
				b.Fatal(err)
			}
			compareWithOpenCV(b, cases)
		})
	}
}

func compareWithOpenCV(b *testing.B, cases []inpainting) {
	b.Helper()
	var errorRatios, timeRatios, oneCoreRatios []float64
	for _, c := range cases {
		b.Run(c.Name, func(b *testing.B) {
			truth := matrix.FromRows(c.Truth...)
			observed := truth.Hide(c.Holes...)
			completed, seconds := timeAuto(b, observed, runtime.GOMAXPROCS(0))
			_, oneCoreSeconds := timeAuto(b, observed, 1) // OpenCV's method uses only one
			scorer := matrix.NewScorer(truth, observed)
			own := scorer.Score(completed).Relative
			peer := scorer.Score(matrix.FromRows(c.Answer...)).Relative
			errorRatios = append(errorRatios, own/peer)
			timeRatios = append(timeRatios, seconds/c.Seconds)
			oneCoreRatios = append(oneCoreRatios, oneCoreSeconds/c.Seconds)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(own, "error")
			b.ReportMetric(peer, "peer-error")
			b.ReportMetric(1000*seconds, "ms")
			b.ReportMetric(1000*oneCoreSeconds, "one-core-ms")
			b.ReportMetric(1000*c.Seconds, "peer-ms")
		})
	}
	b.Run("all", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(stat.GeometricMean(errorRatios, nil), "error-ratio")
		b.ReportMetric(stat.GeometricMean(timeRatios, nil), "time-ratio")
		b.ReportMetric(stat.GeometricMean(oneCoreRatios, nil), "one-core-ratio")
	})
}

func timeAuto(b *testing.B, observed matrix.Matrix, processors int) (completed matrix.Matrix, seconds float64) {
	b.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
	start := time.Now()
	fit, err := estimate.Auto.FitContext(b.Context(), observed)
	if err != nil {
		b.Fatal(err)
	}
	return fit.Completed, time.Since(start).Seconds()
}
