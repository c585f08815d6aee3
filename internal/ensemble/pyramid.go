package ensemble

import (
	"context"
	"math"

	"matrizoculta/internal/matrix"
)

// multigridPlate is [thinPlate] for a picture, whose holes may be wide. A step of conjugate gradients
// reaches only two entries further into a hole, so it starts from the surface of the picture at half the size.
func multigridPlate(ctx context.Context, m matrix.Matrix) matrix.Matrix {
	if m.Blank() || hiddenShare(m) == 0 {
		return m.Filled(0)
	}
	return thinPlateFrom(ctx, m, filledFromHalf(m, multigridPlate(ctx, halved(m))))
}

// halved has an entry for each 2 × 2 block of m: the mean of its known entries, or a hole if it has none.
func halved(m matrix.Matrix) matrix.Matrix {
	return matrix.Generate((m.Rows()+1)/2, (m.Cols()+1)/2, func(i, j int) float64 {
		var sum, count float64
		for r := 2 * i; r < min(2*i+2, m.Rows()); r++ {
			for _, x := range m.Row(r)[2*j : min(2*j+2, m.Cols())] {
				if !math.IsNaN(x) {
					sum += x
					count++
				}
			}
		}
		return sum / count
	})
}

// filledFromHalf fills m's holes from a completion of halved(m), by bilinear interpolation.
func filledFromHalf(m, half matrix.Matrix) matrix.Matrix {
	// An entry's centre is a quarter of the way from that of its block to that of the next on its side.
	next := func(k, length int) int { return min(max(k/2+k%2*2-1, 0), length-1) }
	return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 {
		across := func(row []float64) float64 { return 0.75*row[j/2] + 0.25*row[next(j, half.Cols())] }
		return 0.75*across(half.Row(i/2)) + 0.25*across(half.Row(next(i, half.Rows())))
	}).Overlaid(m)
}

func hiddenShare(m matrix.Matrix) float64 {
	_, _, known := matrix.Moments(m.Entries())
	return 1 - float64(known)/float64(len(m.Entries()))
}
