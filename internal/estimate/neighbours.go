package estimate

import (
	"math"

	"github.com/tphakala/simd/f64"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/parallel"
)

// NeighbourCount is q, the most rows that [Neighbours] consults for an entry.
const NeighbourCount = 3

// Two tolerances keep floating-point noise from choosing the neighbours.
const (
	// A deviation up to this share of its row's largest |x| is zero.
	negligibleDeviation = 1e-12
	// Similarities are compared after rounding to multiples of 1/similarityScale.
	similarityScale = 1e9
)

// neighbours estimates
//
//	x̂ᵢⱼ = mᵢ + Σ s(i,r)·dᵣⱼ / Σ s(i,r), over r in N
//
// where dᵣⱼ = xᵣⱼ − mᵣ is a deviation and s(i,r) is the cosine between the
// deviations of rows i and r on the columns that both know. N is the q most
// similar rows that know column j and have s > 0, ties going to the lower row.
// With N empty the estimate is mᵢ.
type neighbours struct {
	means
	// A hidden entry is 0 in all three, so sums over shared columns are inner products.
	deviation, squared, known matrix.Matrix
	// table, if there is one, has positiveSimilarity(i, r) at i(i−1)/2 + r for every r < i.
	table []float64
}

func fitNeighbours(observed matrix.Matrix) Model {
	rows, cols := observed.Rows(), observed.Cols()
	n := &neighbours{
		means:     newMeans(observed),
		deviation: matrix.Zeros(rows, cols),
		squared:   matrix.Zeros(rows, cols),
		known:     matrix.Zeros(rows, cols),
	}
	forRows(rows, cols, func(i int) {
		var largest float64
		for _, x := range observed.Row(i) {
			if math.Abs(x) > largest { // false for NaN
				largest = math.Abs(x)
			}
		}
		deviation, squared, known := n.deviation.Row(i), n.squared.Row(i), n.known.Row(i)
		for j, x := range observed.Row(i) {
			if !math.IsNaN(x) {
				known[j] = 1
			}
			if d := x - n.row[i]; math.Abs(d) > negligibleDeviation*largest {
				deviation[j], squared[j] = d, d*d
			}
		}
	})
	// For a small matrix a table does not pay, and for a tall one it would outgrow the data.
	if rows > tileRows && rows <= 6*cols {
		n.tabulate()
	}
	return n
}

// tileRows is how many rows stay in the processor's cache while the others go by.
const tileRows = 16

// tabulate works out each pair of rows once instead of twice.
func (n *neighbours) tabulate() {
	rows := n.observed.Rows()
	n.table = make([]float64, rows*(rows-1)/2)
	parallel.For((rows+tileRows-1)/tileRows, func(tile int) {
		first, end := tile*tileRows, min((tile+1)*tileRows, rows)
		for r := range end {
			for i := max(first, r+1); i < end; i++ {
				n.table[i*(i-1)/2+r] = n.positiveSimilarity(i, r)
			}
		}
	})
}

// positiveSimilarity is the similarity of two rows if that is positive, and otherwise 0.
func (n *neighbours) positiveSimilarity(i, r int) float64 {
	if uv := n.innerProduct(i, r); uv > 0 {
		return n.overlap(i, r, uv).similarity()
	}
	return 0
}

// overlap sums over the columns that two rows both know, where their
// deviations form the vectors u and v.
type overlap struct{ columns, uv, uu, vv float64 }

// innerProduct is most of the work, and f64 does it three times as fast as Gonum.
func (n *neighbours) innerProduct(i, r int) float64 {
	return f64.DotProduct(n.deviation.Row(i), n.deviation.Row(r))
}

// overlap completes the sums for rows i and r, given their inner product.
func (n *neighbours) overlap(i, r int, uv float64) overlap {
	knownU, knownV := n.known.Row(i), n.known.Row(r)
	o := overlap{uv: uv, uu: f64.DotProduct(n.squared.Row(i), knownV), vv: f64.DotProduct(n.squared.Row(r), knownU)}
	for k := 0; k < len(knownU) && o.tooShort(); k++ { // only whether there are two matters
		o.columns += knownU[k] * knownV[k]
	}
	return o
}

func (o overlap) tooShort() bool { return o.columns < 2 }

func (o overlap) flat() bool { return o.uu == 0 || o.vv == 0 }

func (o overlap) similarity() float64 {
	if o.tooShort() || o.flat() {
		return 0
	}
	return o.uv / (math.Sqrt(o.uu) * math.Sqrt(o.vv))
}

// shortlist is how many similar rows are nearly always enough for all of a row's holes.
const shortlist = 16

func (n *neighbours) fillRow(i int, row []float64) {
	if int(n.rowCount[i]) == len(row) {
		return
	}
	buffer := make([]similarRow, 0, 2*shortlist) // small enough for the stack
	similar := n.mostSimilar(i, shortlist, buffer)
	mayBeMore := len(similar) == shortlist
	fillWith(row, func(j int) float64 {
		chosen := n.choose(similar, j, make([]similarRow, 0, NeighbourCount))
		if len(chosen) < NeighbourCount && mayBeMore {
			similar, mayBeMore = n.similarRows(i), false
			chosen = n.choose(similar, j, nil)
		}
		var shift, weight float64
		for _, p := range chosen {
			shift += p.similarity * n.deviation.At(p.row, j)
			weight += p.similarity
		}
		if weight == 0 {
			return n.row[i]
		}
		return n.row[i] + shift/weight
	})
}
