package main

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/testkit"
)

// syntheticRatings returns ratings from 1 to 5 in the shape of MovieLens 100K, with about
// as many known. As there, a few viewers and a few films have most of them.
func syntheticRatings() (truth, observed matrix.Matrix) {
	const viewers, films, tastes, known = 943, 1682, 12, 100_000
	random := rand.New(rand.NewPCG(1, 0))
	taste := func(_, l int) float64 { return random.NormFloat64() * 0.55 / math.Pow(float64(l+1), 0.4) }
	f := lowrank.Factors{U: matrix.Generate(viewers, tastes, taste), V: matrix.Generate(films, tastes, taste)}
	normal := func(int, int) float64 { return random.NormFloat64() }
	viewer, film := matrix.Generate(viewers, 2, normal), matrix.Generate(films, 2, normal) // effect, activity
	truth = matrix.Generate(viewers, films, func(i, j int) float64 {
		stars := 3.6 + 0.4*viewer.At(i, 0) + 0.45*film.At(j, 0) + f.At(i, j) + 0.85*random.NormFloat64()
		return min(max(math.Round(stars), 1), 5)
	})
	observed = matrix.Generate(viewers, films, func(i, j int) float64 {
		activity := math.Exp(0.8*viewer.At(i, 1) + 1.1*film.At(j, 1) - 0.85) // about 1 on average
		if random.Float64() < activity*known/(viewers*films) {
			return truth.At(i, j)
		}
		return math.NaN()
	})
	return truth, observed
}

// BenchmarkAutoOnSparseRatings times the whole command, and reports its error over all the holes.
func BenchmarkAutoOnSparseRatings(b *testing.B) {
	truth, observed := syntheticRatings()
	var table strings.Builder
	for i := range observed.Rows() {
		var cells []string
		for _, x := range observed.Row(i) {
			cells = append(cells, strconv.FormatFloat(x, 'g', -1, 64))
		}
		table.WriteString(strings.Join(cells, ",") + "\n")
	}
	program, input := build(b), testkit.File(b, b.TempDir(), "ratings.csv", table.String())

	var out []byte
	var cpu float64
	for b.Loop() {
		command := exec.CommandContext(b.Context(), program, "complete", "--strategy", "auto", input)
		var err error
		out, err = command.Output()
		if err != nil {
			b.Fatal(err)
		}
		cpu += (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
	}

	var entries []float64
	for field := range bytes.FieldsFuncSeq(out, func(r rune) bool { return r == ',' || r == '\n' }) {
		x, err := strconv.ParseFloat(string(field), 64)
		if err != nil {
			b.Fatal(err)
		}
		entries = append(entries, x)
	}
	_, _, known := matrix.Moments(observed.Entries())
	score := matrix.NewScorer(truth, observed).Score(matrix.New(truth.Rows(), truth.Cols(), entries))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s")
	b.ReportMetric(cpu/float64(b.N), "cpu-s")
	b.ReportMetric(6, "target-s")
	b.ReportMetric(float64(known), "known")
	b.ReportMetric(score.Typical, "rmse")
}
