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

// ranking has a row's peers, and puts them in order only as far as they are
// read: of hundreds, a row seldom needs more than a dozen.
type ranking struct {
	peers   []peer
	ordered int
}

// shortlist is how many peers are put in order at first.
const shortlist = 20

// at returns the k-th most similar peer, given that those before it have been read.
func (r *ranking) at(k int) peer {
	if k >= r.ordered {
		r.extend()
	}
	return r.peers[k]
}

// extend orders the shortlist, by insertion, or if that has run out, everyone.
func (r *ranking) extend() {
	if r.ordered > 0 || len(r.peers) <= shortlist {
		slices.SortFunc(r.peers[r.ordered:], mostSimilarFirst)
		r.ordered = len(r.peers)
		return
	}
	for k, p := range r.peers {
		place := min(k, shortlist)
		for r.peers[k] = r.peers[place]; place > 0 && mostSimilarFirst(p, r.peers[place-1]) < 0; place-- {
			r.peers[place] = r.peers[place-1]
		}
		r.peers[place] = p
	}
	r.ordered = shortlist
}
