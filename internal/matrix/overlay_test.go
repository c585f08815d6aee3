package matrix_test

import (
	"math"
	"slices"
	"testing"

	"matrizoculta/internal/matrix"
)

func TestOverlaidTakesOnlyKnownEntriesAndCopies(t *testing.T) {
	m := matrix.FromRows([]float64{1, 2, 3})
	got := m.Overlaid(matrix.FromRows([]float64{7, math.NaN(), 9}))
	if !slices.Equal(got.Entries(), []float64{7, 2, 9}) || !slices.Equal(m.Entries(), []float64{1, 2, 3}) {
		t.Errorf("got %v, and the matrix is now %v", got, m)
	}
}
