package estimate

import (
	"math"
	"slices"
)

// similarRow is another row and its similarity to the row being filled.
type similarRow struct {
	row        int
	similarity float64
	rounded    int64 // the similarity as it is compared
}

func newSimilarRow(row int, similarity float64) similarRow {
	return similarRow{row, similarity, int64(math.RoundToEven(similarity * similarityScale))}
}

func mostSimilarFirst(a, b similarRow) int {
	if a.rounded != b.rounded {
		return int(b.rounded - a.rounded)
	}
	return a.row - b.row
}

// similarRows returns the rows of positive similarity to row i, best first.
func (n *neighbours) similarRows(i int) []similarRow { return n.mostSimilar(i, n.observed.Rows(), nil) }

// mostSimilar appends to buffer the first of similarRows, up to a limit.
func (n *neighbours) mostSimilar(i, limit int, buffer []similarRow) []similarRow {
	if n.rowCount[i] < 2 { // it shares two columns with no row
		return buffer
	}
	var floor float64 // a row that is no more similar than this cannot be among them
	for r := range n.observed.Rows() {
		var similarity float64
		switch low, high := min(i, r), max(i, r); {
		case r == i:
		case n.table != nil:
			similarity = n.table[high*(high-1)/2+low]
		default:
			similarity = n.positiveSimilarity(i, r)
		}
		if similarity <= floor {
			continue
		}
		if p := newSimilarRow(r, similarity); p.rounded > 0 {
			buffer = append(buffer, p)
		}
		if len(buffer) == 2*limit {
			slices.SortFunc(buffer, mostSimilarFirst)
			buffer, floor = buffer[:limit], buffer[limit-1].similarity // a later row would lose a tie
		}
	}
	slices.SortFunc(buffer, mostSimilarFirst)
	return buffer[:min(len(buffer), limit)]
}

// choose appends to buffer N, the first q of similar that know column j.
func (n *neighbours) choose(similar []similarRow, j int, buffer []similarRow) []similarRow {
	for _, p := range similar {
		if n.observed.Known(p.row, j) {
			buffer = append(buffer, p)
			if len(buffer) == NeighbourCount {
				break
			}
		}
	}
	return buffer
}
