package patches

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"matrizoculta/internal/matrix"
)

// The reference follows the doc comments of fit and condition, with Gonum in double precision.
func TestConditionalMeanAgreesWithGonum(t *testing.T) {
	const noiseVariance = 0.01
	random := seeded(1)
	picture := matrix.Generate(30, 30, func(int, int) float64 { return random.NormFloat64() })
	s := newStrips(30, 30)
	s.load(scale{0, 1}.standardise(picture))
	group := GroupAt(picture, matrix.Cell{Row: 15, Col: 15})
	d := new(normal)
	d.fit(s, group.Corners, noiseVariance)

	n := float64(len(group.Corners))
	samples := mat.NewDense(len(group.Corners), area, group.Entries.Entries())
	var scatter mat.SymDense
	stat.CovarianceMatrix(&scatter, samples, nil)
	scatter.ScaleSym((n-1)/n, &scatter)
	covariance := func(p, q int) float64 {
		c := scatter.At(p, q) + float64(smoothShare*smoothCorrelation[p][q])*scatter.Trace()/area
		if p == q {
			c += noiseVariance
		}
		return c
	}
	mean := func(p int) float64 { return stat.Mean(mat.Col(nil, p, samples), nil) }

	for _, count := range []int{area - 1, 1, 33, 16, 5} { // up and down, since the solver keeps its memory
		known := random.Perm(area)[:count]
		slices.Sort(known)
		a, b := mat.NewDense(count, count, nil), mat.NewVecDense(count, nil)
		for i, p := range known {
			b.SetVec(i, samples.At(0, p)-mean(p))
			for j, q := range known {
				a.Set(i, j, covariance(p, q))
			}
		}
		var x mat.VecDense
		if err := x.SolveVec(a, b); err != nil {
			t.Fatal(err)
		}
		var got [area]float32
		d.condition(&got, s.patch(group.Corners[0]), known)
		for p := range area {
			want := mean(p)
			for i, q := range known {
				want += covariance(p, q) * x.AtVec(i)
			}
			if !(math.Abs(float64(got[p])-want) < 1e-3) {
				t.Fatalf("%d known: entry %d is %v, want %v", count, p, got[p], want)
			}
		}
	}
}
