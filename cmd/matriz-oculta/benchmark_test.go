package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/number"
	"matrizoculta/internal/testkit"
)

func build(t testing.TB) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "matriz-oculta.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%s: %v", out, err)
	}
	return program
}

// peerScript returns the command that runs one of the Python scripts in testdata.
func peerScript(b *testing.B, args ...string) *exec.Cmd {
	b.Helper()
	return exec.CommandContext(b.Context(), testkit.Python(b), append([]string{"-B"}, args...)...)
}

// peerSeconds runs a Python script that prints how long its work took.
func peerSeconds(b *testing.B, args ...string) float64 {
	b.Helper()
	out, err := peerScript(b, args...).CombinedOutput()
	seconds, parseErr := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	if err != nil || parseErr != nil {
		b.Fatalf("%s: %v", out, err)
	}
	return seconds
}

// compareWithPeer times a whole process and reports it beside a peer's time.
func compareWithPeer(b *testing.B, peer float64, program string, args ...string) {
	b.Helper()
	for b.Loop() {
		if err := exec.CommandContext(b.Context(), program, args...).Run(); err != nil {
			b.Fatal(err)
		}
	}
	own := b.Elapsed().Seconds() / float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*own, "ms")
	b.ReportMetric(1000*peer, "peer-ms")
	b.ReportMetric(peer/own, "times-as-fast")
}

// The peer's time leaves out starting Python, importing NumPy and making the cases.
func BenchmarkTournamentCommand(b *testing.B) {
	program := build(b)
	for _, draws := range []int{100, 1000} {
		b.Run("draws="+strconv.Itoa(draws), func(b *testing.B) {
			peer := peerSeconds(b, "testdata/time_baseline.py", writeCases(b, draws))
			compareWithPeer(b, peer, program, "tournament", "--draws", strconv.Itoa(draws))
		})
	}
}

func writeCases(b *testing.B, draws int) (path string) {
	b.Helper()
	var bank []map[string]any
	for _, s := range lab.Specimens() {
		var truth [][]float64
		for i := range s.Truth.Rows() {
			truth = append(truth, s.Truth.Row(i))
		}
		holes := make([][]int, draws)
		for n := range holes {
			for _, c := range s.Holes(lab.Draw{Share: lab.DefaultShare, Number: n}) {
				holes[n] = append(holes[n], c.Row*s.Truth.Cols()+c.Col)
			}
		}
		bank = append(bank, map[string]any{"truth": truth, "draws": holes})
	}
	content, err := json.Marshal(bank)
	path = filepath.Join(b.TempDir(), "cases.json")
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		b.Fatal(err)
	}
	return path
}

// saveTable saves a table with a pattern, noise and 30% of holes.
func saveTable(b *testing.B, rows, cols int) (path string) {
	b.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	table := matrix.Generate(rows, cols, func(i, j int) float64 {
		if random.Float64() < 0.3 {
			return math.NaN()
		}
		return number.Round(math.Sin(float64(i%37*j))+random.NormFloat64(), 4)
	})
	var text strings.Builder
	if err := matrixfile.WriteCSV(&text, matrixfile.Table{Matrix: table}, ','); err != nil {
		b.Fatal(err)
	}
	return testkit.File(b, b.TempDir(), "table.csv", text.String())
}

// The peer's time is for the estimate alone, by the quicker of NumPy and scikit-learn.
func BenchmarkNeighboursCommand(b *testing.B) {
	program := build(b)
	for _, size := range [][2]int{{1000, 500}, {3000, 1500}, {2500, 16}, {10_000, 10}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			path := saveTable(b, size[0], size[1])
			peer := peerSeconds(b, "testdata/time_neighbours.py", path)
			compareWithPeer(b, peer, program, "complete", "--strategy", "vizinhas", path)
		})
	}
}

// byHandSeconds is the best of three whole runs of a NumPy script that does a command's job.
func byHandSeconds(b *testing.B, args ...string) float64 {
	b.Helper()
	best := math.Inf(1)
	for range 3 {
		script := peerScript(b, append([]string{"testdata/by_hand.py"}, args...)...)
		start := time.Now()
		if err := script.Run(); err != nil {
			b.Fatal(err)
		}
		best = min(best, time.Since(start).Seconds())
	}
	return best
}

func BenchmarkCompleteCommand(b *testing.B) {
	program := build(b)
	for _, side := range []int{40, 400} {
		for _, id := range estimate.All().Simple().IDs() {
			b.Run(fmt.Sprintf("%dx%[1]d/%s", side, id), func(b *testing.B) {
				path := saveTable(b, side, side)
				compareWithPeer(b, byHandSeconds(b, "complete", id, path), program, "complete", "--strategy", id, path)
			})
		}
	}
}

func BenchmarkBankCommand(b *testing.B) {
	program := build(b)
	for _, copies := range []int{1, 10} {
		b.Run(fmt.Sprint("matrices=", 32*copies), func(b *testing.B) {
			bank := b.TempDir()
			for n := range 32 * copies {
				for _, part := range []string{"gabarito", "observada", "mascara"} {
					content, err := os.ReadFile(fmt.Sprintf("testdata/practice/%s_%02d.npy", part, n%32+1))
					if err != nil {
						b.Fatal(err)
					}
					testkit.File(b, bank, fmt.Sprintf("%s_%03d.npy", part, n+1), string(content))
				}
			}
			compareWithPeer(b, byHandSeconds(b, "bank", bank), program, "tournament", "--bank", bank)
		})
	}
}

// The twelve matrices have one size. The peer is a script that only starts, since there is no other way to make them.
func BenchmarkExportCommand(b *testing.B) {
	compareWithPeer(b, byHandSeconds(b, "bank", b.TempDir()), build(b), "export", b.TempDir())
}
