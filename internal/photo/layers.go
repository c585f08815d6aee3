package photo

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// Layers is the singular value decomposition of each channel of a photo:
//
//	X = Σₗ σₗ·uₗ·vₗᵀ, with σ₁ ≥ σ₂ ≥ …
type Layers struct {
	// channels have the σₗ in their U.
	channels []lowrank.Factors
	// Sizes has each layer's σ. In colour, that is the root of the sum of the three squares.
	Sizes []float64
}

// FullRank returns how many layers a photo has.
func (p Photo) FullRank() int { return min(p.Rows, p.Cols) }

// NumbersAt returns how many numbers it takes to store that many layers.
func (p Photo) NumbersAt(rank int) int { return len(p.Channels) * rank * (p.Rows + p.Cols) }

// Decompose returns a photo's layers.
func Decompose(p Photo) Layers {
	l := Layers{make([]lowrank.Factors, len(p.Channels)), make([]float64, p.FullRank())}
	sizes := make([][]float64, len(p.Channels))
	parallel.AtOnce(len(p.Channels), func(k int) { l.channels[k], sizes[k] = lowrank.Decompose(p.Matrix(k, nil)) })
	for _, ofChannel := range sizes {
		for layer, size := range ofChannel {
			l.Sizes[layer] = math.Hypot(l.Sizes[layer], size)
		}
	}
	return l
}

// Rank returns how many layers are not zero, but for rounding.
func (l Layers) Rank() int {
	rank := len(l.Sizes)
	for rank > 0 && l.Sizes[rank-1] <= 1e-10*l.Sizes[0] {
		rank--
	}
	return rank
}

// Entries returns how many numbers the layers keep.
func (l Layers) Entries() int {
	return len(l.channels) * (len(l.channels[0].U.Entries()) + len(l.channels[0].V.Entries()))
}

// sum returns, for each channel, the sum of the layers from one index up to another.
func (l Layers) sum(from, to int) []matrix.Matrix {
	sums := make([]matrix.Matrix, len(l.channels))
	parallel.For(len(sums), func(k int) {
		f := l.channels[k]
		part := func(m matrix.Matrix) mat.Matrix { return lowrank.Dense(m).Slice(0, m.Rows(), from, to) }
		sums[k] = matrix.Zeros(f.U.Rows(), f.V.Rows())
		lowrank.Dense(sums[k]).Mul(part(f.U), part(f.V).T())
	})
	return sums
}

// First returns the photo that the first layers make.
func (l Layers) First(rank int) Photo { return FromMatrices(l.sum(0, rank)...) }

// Layer returns one layer, counted from 1. The first is shown as it is. The others
// have both signs, so 0 is a middle grey and their contrast is stretched.
func (l Layers) Layer(number int) Photo {
	channels := l.sum(number-1, number)
	if number == 1 {
		return FromMatrices(channels...)
	}
	reach := 0.5 // less than this is rounding
	for _, m := range channels {
		low, high := m.Range()
		reach = max(reach, -low, high)
	}
	for _, m := range channels {
		for k, x := range m.Entries() {
			m.Entries()[k] = White * (1 + x/reach) / 2
		}
	}
	return FromMatrices(channels...)
}

// TypicalError returns the root mean square of what the layers after that rank add.
func (l Layers) TypicalError(rank int) float64 {
	var squares float64
	for _, size := range l.Sizes[rank:] {
		squares += size * size
	}
	f := l.channels[0]
	return math.Sqrt(squares / float64(len(l.channels)*f.U.Rows()*f.V.Rows()))
}
