package lab_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
)

// Links and slides depend on every line of the golden file: mend the code, not the file.
func TestMatricesAndDrawsNeverChange(t *testing.T) {
	var got strings.Builder
	for _, s := range lab.Specimens() {
		fmt.Fprintln(&got, s.ID)
		standard := s.Case(lab.Draw{Share: lab.DefaultShare})
		for i := range s.Truth.Rows() {
			var row []string
			for j, x := range s.Truth.Row(i) {
				if standard.Observed.Known(i, j) {
					row = append(row, number.Exact(x))
				} else {
					row = append(row, "["+number.Exact(x)+"]")
				}
			}
			fmt.Fprintln(&got, strings.Join(row, " "))
		}
		others := sha256.New()
		for _, n := range []int{0, 1, 2, 99, lab.MaxDraw} {
			for _, share := range lab.Shares() {
				fmt.Fprint(others, s.Holes(lab.Draw{Share: share, Number: n}))
			}
		}
		fmt.Fprintf(&got, "other draws: %x\n\n", others.Sum(nil))
	}
	want, err := os.ReadFile("testdata/draws.golden")
	if err != nil {
		t.Fatal(err)
	}
	if got.String() != string(want) {
		t.Errorf("the matrices or their draws changed:\n%s", got.String())
	}
}

func TestDrawsNestAndLeaveEveryLineAnEntry(t *testing.T) {
	for _, s := range lab.Specimens() {
		for n := range 60 {
			var fewer []matrix.Cell
			for _, share := range lab.Shares() {
				d := lab.Draw{Share: share, Number: n}
				holes := s.Holes(d)
				if !slices.Equal(holes[:len(fewer)], fewer) {
					t.Fatalf("%s %v: raising the share moved a hole", s.ID, d)
				}
				fewer = holes
				checkDraw(t, s, d)
			}
		}
	}
}

func checkDraw(t *testing.T, s lab.Specimen, d lab.Draw) {
	t.Helper()
	observed := s.Case(d).Observed
	wantHoles, wantCols := int(float64(d.Share*s.Size())/100+0.5), observed.Cols()
	if s.ID == "coluna-oculta" {
		wantHoles, wantCols = max(wantHoles, observed.Rows()), wantCols-1
	}
	rows, cols := map[int]bool{}, map[int]bool{}
	for c := range observed.All() {
		if observed.Known(c.Row, c.Col) {
			rows[c.Row], cols[c.Col] = true, true
		}
	}
	if holes := len(observed.Holes()); holes != wantHoles || len(rows) != observed.Rows() || len(cols) != wantCols {
		t.Fatalf("%s %v: %d holes (want %d), %d rows and %d columns known",
			s.ID, d, holes, wantHoles, len(rows), len(cols))
	}
}

func TestVariantsDifferAndShowTheirExactValues(t *testing.T) {
	for _, kind := range lab.Kinds() {
		seen := map[string]bool{}
		for n := range uint64(100) {
			truth := kind.Variant(n).Truth
			seen[fmt.Sprint(truth.Entries())] = true
			if low, high := truth.Range(); low == high {
				t.Errorf("%s %d is constant", kind.ID, n)
			}
			for c, x := range truth.All() {
				if number.Round(x, 1) != x {
					t.Fatalf("%s %d: %v is %v", kind.ID, n, c, x)
				}
			}
		}
		if len(seen) < 75 {
			t.Errorf("%s has only %d different matrices in 100 variants", kind.ID, len(seen))
		}
	}
}
