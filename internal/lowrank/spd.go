package lowrank

// Invert replaces a symmetric positive-definite n × n matrix, of which only the
// upper triangle is read, with the whole of its inverse. It reports false, and
// leaves a in no useful state, if a is not positive definite.
//
// The matrices here are tiny and inverted by the hundred thousand, where Gonum's
// Cholesky spends most of its time on calls and checks. This is the sweep
// operator: Gauss–Jordan elimination that keeps the symmetry.
func Invert(a []float64, n int) bool {
	var buffer [32]float64
	column := buffer[:min(n, len(buffer))]
	if n > len(buffer) {
		column = make([]float64, n)
	}
	for k := range n {
		for i := range k {
			column[i] = a[i*n+k]
		}
		copy(column[k:], a[k*n+k:(k+1)*n])
		if !(column[k] > 0) {
			return false
		}
		pivot := 1 / column[k]
		for i, x := range column {
			row, rest := a[i*n+i:(i+1)*n], column[i:]
			x *= pivot
			for j, y := range rest[:len(row)] {
				row[j] -= x * y
			}
			a[min(i, k)*n+max(i, k)] = x
		}
		a[k*n+k] = -pivot
	}
	for i := range n {
		for j := i; j < n; j++ {
			a[i*n+j] = -a[i*n+j]
			a[j*n+i] = a[i*n+j]
		}
	}
	return true
}

// AddOuter adds x·xᵀ to the upper triangle of a.
func AddOuter(a, x []float64) {
	for p, xp := range x {
		row := a[p*len(x)+p : (p+1)*len(x)]
		for q, xq := range x[p:] {
			row[q] += xp * xq
		}
	}
}
