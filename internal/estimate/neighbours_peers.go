package estimate

import (
	"math"
	"slices"
)

// peer is another row and its similarity to the row being filled.
type peer struct {
	row        int
	similarity float64
	grade      int64 // the similarity as it is compared
}

func newPeer(row int, similarity float64) peer {
	return peer{row, similarity, int64(math.RoundToEven(similarity * similarityGrain))}
}

func mostSimilarFirst(a, b peer) int {
	if a.grade != b.grade {
		return int(b.grade - a.grade)
	}
	return a.row - b.row
}

// similarRows returns the rows of positive similarity to row i, best first.
func (n *neighbours) similarRows(i int) []peer { return n.mostSimilar(i, n.observed.Rows(), nil) }

// mostSimilar appends to buffer the first of similarRows, up to a limit.
func (n *neighbours) mostSimilar(i, limit int, buffer []peer) []peer {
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
			similarity = n.likeness(i, r)
		}
		if similarity <= floor {
			continue
		}
		if p := newPeer(r, similarity); p.grade > 0 {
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
func (n *neighbours) choose(similar []peer, j int, buffer []peer) []peer {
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
