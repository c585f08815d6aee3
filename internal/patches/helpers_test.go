package patches

import (
	"math"
	"math/rand/v2"

	"matrizoculta/internal/matrix"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func noise(random *rand.Rand, rows, cols int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(int, int) float64 { return 255 * random.Float64() })
}

// rings has sharp edges in every direction, and no low rank.
func rings(rows, cols int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(i, j int) float64 {
		return 128 + 100*math.Tanh(3*math.Sin(math.Hypot(float64(i+9), float64(j+20))/2))
	})
}

// hide hides each entry with that probability.
func hide(random *rand.Rand, m matrix.Matrix, share float64) matrix.Matrix {
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 {
		if random.Float64() < share {
			return math.NaN()
		}
		return m.At(i, j)
	})
}
