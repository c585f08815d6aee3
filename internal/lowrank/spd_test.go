package lowrank_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
)

func TestInvertAgreesWithGonum(t *testing.T) {
	for _, n := range []int{1, 2, 3, 10, 32, 33, 60} { // above 32, Invert's buffer is on the heap
		b := lowrank.Dense(normal(seeded(n), 2*n, n))
		var spd, want mat.Dense
		spd.Mul(b.T(), b)
		if err := want.Inverse(&spd); err != nil {
			t.Fatal(err)
		}
		upper := matrix.Generate(n, n, func(i, j int) float64 {
			if j < i {
				return math.NaN() // must not be read
			}
			return spd.At(i, j)
		})
		if !lowrank.Invert(upper.Entries(), n) {
			t.Fatalf("side %d: refused", n)
		}
		wantClose(t, fmt.Sprint("side ", n), upper.Entries(), want.RawMatrix().Data, 1e-10)
	}
}

func TestInvertRefusesWhatIsNotPositiveDefinite(t *testing.T) {
	for name, a := range map[string][]float64{
		"zero":       {0, 0, 0, 0},
		"singular":   {1, 2, 2, 4},
		"indefinite": {1, 2, 2, 1},
		"negative":   {-1, 0, 0, -1},
		"NaN":        {1, math.NaN(), 0, 1},
	} {
		if lowrank.Invert(a, 2) {
			t.Errorf("%s: inverted to %v", name, a)
		}
	}
}

func ExampleAddOuter() {
	a := []float64{100, 100, 100, 100}
	lowrank.AddOuter(a, []float64{2, 3})
	fmt.Println(a)
	// Output: [104 106 100 109]
}
