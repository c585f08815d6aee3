package main

import (
	"encoding/json"
	"math"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// means returns the mean of relative errors, and their geometric mean with each floored at 0.01.
func means(errors []float64) (arithmetic, geometric float64) {
	for _, e := range errors {
		arithmetic += e / float64(len(errors))
		geometric += math.Log(max(e, 0.01)) / float64(len(errors))
	}
	return arithmetic, math.Exp(geometric)
}

// play returns a strategy's relative errors on a bank, and its mean time in milliseconds.
func play(t testing.TB, bank, strategy string) (errors []float64, ms float64) {
	t.Helper()
	var all []record
	out := succeed(t, "tournament", "--bank", bank, "--strategies", strategy, "--format", "json")
	if err := json.Unmarshal([]byte(out), &all); err != nil {
		t.Fatal(err)
	}
	for _, r := range all {
		errors, ms = append(errors, float64(r.Relative)), ms+float64(r.MS)/float64(len(all))
	}
	return errors, ms
}

func TestAutoReachesItsMarkOnThePracticeBank(t *testing.T) {
	errors, _ := play(t, "testdata/practice", "auto")
	if mean, geometric := means(errors); len(errors) != 32 || mean > 0.190 || geometric > 0.066 {
		t.Errorf("%d matrices: mean %.4f, geometric mean %.4f", len(errors), mean, geometric)
	}
}

// BenchmarkAccuracy scores the strategies and scikit-learn's imputers on the
// practice bank, and on one of real tables and patterns whose seed played no
// part in the making of auto.
func BenchmarkAccuracy(b *testing.B) {
	python := func(args ...string) []byte {
		out, err := peerScript(b, args...).Output()
		if err != nil {
			b.Fatalf("%s, which needs scikit-learn and Pillow: %v", args[0], err)
		}
		return out
	}
	varied := filepath.Join(b.TempDir(), "varied")
	python("testdata/make_bank.py", varied, "2027")
	report := func(b *testing.B, errors []float64) {
		b.Helper()
		mean, geometric := means(errors)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(mean, "mean")
		b.ReportMetric(geometric, "geometric")
	}

	for _, bank := range []string{"testdata/practice", varied} {
		for strategy := range strings.FieldsSeq("vizinhas svd als auto") {
			b.Run(filepath.Base(bank)+"/"+strategy, func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the time is CPU time
				errors, ms := play(b, bank, strategy)
				report(b, errors)
				b.ReportMetric(ms, "cpu-ms")
			})
		}
		var peers map[string][]float64
		if err := json.Unmarshal(python("testdata/score_peers.py", bank), &peers); err != nil {
			b.Fatal(err)
		}
		for name, errors := range peers {
			b.Run(filepath.Base(bank)+"/"+name, func(b *testing.B) { report(b, errors) })
		}
	}
}
