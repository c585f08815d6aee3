package estimate

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARankingGivesPeersInSortedOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count := range 5 * shortlist {
		var r ranking
		for row := range count {
			r.peers = append(r.peers, newPeer(row, float64(random.IntN(30))/30)) // with ties
		}
		for k, want := range slices.SortedFunc(slices.Values(r.peers), mostSimilarFirst) {
			if got := r.at(k); got != want {
				t.Fatalf("peer %d of %d is %v, want %v", k, count, got, want)
			}
		}
	}
}
