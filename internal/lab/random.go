package lab

import (
	"hash/fnv"
	"math/rand/v2"
)

// random is a seeded source whose output is fixed for good: links and slides
// depend on it. It therefore takes only raw PCG words from the standard
// library, and the generators use whole numbers, which no processor rounds.
type random struct{ words *rand.PCG }

func newRandom(purpose string, number uint64) random {
	hash := fnv.New64a()
	hash.Write([]byte(purpose))
	// An odd multiplier sets consecutive numbers far apart in PCG's state.
	return random{rand.NewPCG(hash.Sum64(), number*0x9E3779B97F4A7C15)}
}

// between returns a whole number from low to high, both included.
func (r random) between(low, high int) int {
	return low + int(r.words.Uint64()%uint64(high-low+1))
}

// noise returns a bell-shaped whole number from −2·size to 2·size.
func (r random) noise(size int) int { return r.between(-size, size) + r.between(-size, size) }

// list returns n numbers from low to high.
func (r random) list(n, low, high int) []int {
	numbers := make([]int, n)
	for k := range numbers {
		numbers[k] = r.between(low, high)
	}
	return numbers
}

// distinct returns n different numbers from low to high, in random order.
func (r random) distinct(n, low, high int) []int {
	numbers := make([]int, high-low+1)
	for k := range numbers {
		numbers[k] = low + k
	}
	for k := len(numbers) - 1; k > 0; k-- {
		other := r.between(0, k)
		numbers[k], numbers[other] = numbers[other], numbers[k]
	}
	return numbers[:n]
}
