package lab

// The hidden share is a percentage of the entries.
const (
	MinShare     = 10
	MaxShare     = 70
	ShareStep    = 5
	DefaultShare = 30
)

// MaxDraw is the highest draw number on offer.
const MaxDraw = 999_999_999

// drawSeed was chosen so that the guide's claims about draw 0 hold. Changing it
// moves every hole in every link and slide.
const drawSeed uint64 = 20

// Shares returns every share on offer, from least to greatest.
func Shares() []int {
	var shares []int
	for share := MinShare; share <= MaxShare; share += ShareStep {
		shares = append(shares, share)
	}
	return shares
}

// Draw is a choice of hidden positions. Number 0 is the standard draw.
type Draw struct{ Share, Number int }
