package ensemble

import (
	"context"
	"math"
	"slices"

	"matrizoculta/internal/matrix"
)

// Every model sees the entries centred and scaled, which is why the estimates
// follow any scaling and shifting of the data.

// transform maps an entry x of column j to another scale.
type transform func(j int, x float64) float64

// transformed returns inverse(complete(forward(m))).
func transformed(ctx context.Context, m matrix.Matrix, complete completer, forward, inverse transform) matrix.Matrix {
	apply := func(m matrix.Matrix, f transform) matrix.Matrix {
		return matrix.Generate(m.Rows(), m.Cols(), func(i, j int) float64 { return f(j, m.At(i, j)) })
	}
	return apply(complete(ctx, apply(m, forward)), inverse)
}

func rescaled(ctx context.Context, observed matrix.Matrix, complete completer, centre, unit []float64) matrix.Matrix {
	return transformed(ctx, observed, complete,
		func(j int, x float64) float64 { return (x - centre[j]) / unit[j] },
		func(j int, x float64) float64 { return centre[j] + x*unit[j] })
}

func perColumn(m matrix.Matrix, value float64) []float64 {
	return slices.Repeat([]float64{value}, m.Cols())
}

// standardised gives complete entries of mean 0 and deviation 1.
func standardised(complete completer) completer {
	return func(ctx context.Context, m matrix.Matrix) matrix.Matrix {
		mean, deviation, _ := matrix.Moments(m.Entries())
		return rescaled(ctx, m, complete, perColumn(m, mean), perColumn(m, deviation))
	}
}

// aboutOrigin is standardised, with [origin] in place of the mean.
func aboutOrigin(complete completer) completer {
	return func(ctx context.Context, m matrix.Matrix) matrix.Matrix {
		_, deviation, _ := matrix.Moments(m.Entries())
		return rescaled(ctx, m, complete, perColumn(m, origin(m)), perColumn(m, deviation))
	}
}

// byColumn standardises each column, for tables whose columns have units of their own.
func byColumn(complete completer) completer {
	return func(ctx context.Context, m matrix.Matrix) matrix.Matrix {
		centre, unit := columnScales(m)
		return rescaled(ctx, m, complete, centre, unit)
	}
}

// columnScales returns each column's mean and deviation. A column with too few
// entries to tell takes the whole matrix's.
func columnScales(m matrix.Matrix) (centre, unit []float64) {
	mean, deviation, _ := matrix.Moments(m.Entries())
	centre, unit = perColumn(m, mean), perColumn(m, deviation)
	columns := m.Transposed()
	for j := range centre {
		own, spread, count := matrix.Moments(columns.Row(j))
		if count > 0 {
			centre[j] = own
		}
		if count > 1 {
			unit[j] = math.Max(spread, 1e-9*deviation)
		}
	}
	return centre, unit
}
