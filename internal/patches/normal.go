package patches

import (
	"math"

	"github.com/tphakala/simd/f32"

	"matrizoculta/internal/matrix"
)

var (
	smoothShare       float32 = 0.15
	correlationLength         = 4.0
	relNoise          float32 = 0.001
)

// smoothCorrelation is the correlation between the entries of a patch of which nothing else is known.
var smoothCorrelation = makeCorrelation()

func makeCorrelation() (r [area][area]float32) {
	for p := range area {
		for q := range area {
			distance := math.Hypot(float64(p/Side-q/Side), float64(p%Side-q%Side))
			r[p][q] = float32(math.Exp(-distance / correlationLength))
		}
	}
	return r
}

// normal is a normal distribution over patches.
type normal struct {
	covariance [area][area]float32
	deviations [area][128]float32 // from the mean, one patch to a column
	mean       [area]float32
	variance   float32
	system     system
}

// fit sets the distribution to that of a group.
func (n *normal) fit(s *strips, group []matrix.Cell, noise float32) {
	share := 1 / float32(len(group))
	clear(n.mean[:])
	for _, corner := range group {
		f32.AddScaled(n.mean[:], share, s.patch(corner))
	}
	for k, corner := range group {
		for p, x := range s.patch(corner)[:area] {
			n.deviations[p][k] = x - n.mean[p]
		}
	}
	var rows [area][]float32
	for p := range rows {
		rows[p] = n.deviations[p][:len(group)]
	}
	var variance float32
	for p := range area {
		count := min(roundUp(p+1, batch), area)
		f32.DotProductBatch(n.covariance[p][:count], rows[:count], rows[p])
		variance += share * n.covariance[p][p] / area
	}
	for p := range area {
		row := n.covariance[p][:]
		for q := p + 1; q < area; q++ {
			row[q] = n.covariance[q][p]
		}
	}
	for p := range area {
		row := n.covariance[p][:]
		f32.Scale(row, row, share)
		f32.AddScaled(row, smoothShare*variance, smoothCorrelation[p][:])
		row[p] += noise + relNoise*variance
	}
	n.variance = variance
}

// condition sets expected to the mean of a patch, given its entries at the places that are known.
func (n *normal) condition(expected, patch []float32, known []int) {
	for i, p := range known {
		row, from := &n.system.rows[i], &n.covariance[p]
		for j, q := range known[:i+1] {
			row[j] = from[q]
		}
		n.system.rows[len(known)][i] = patch[p] - n.mean[p]
	}
	copy(expected, n.mean[:])
	for i, weight := range n.system.solve(len(known)) {
		f32.AddScaled(expected, weight, n.covariance[known[i]][:])
	}
}
