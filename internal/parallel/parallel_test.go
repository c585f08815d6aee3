package parallel_test

import (
	"fmt"
	"strings"

	"matrizoculta/internal/parallel"
)

func ExampleFor() {
	squares := make([]int, 5)
	defer func() { fmt.Println(squares, strings.HasPrefix(recover().(string), "four")) }()
	parallel.For(len(squares), func(k int) {
		squares[k] = k * k
		if k == 4 {
			panic("four")
		}
	})
	// Output: [0 1 4 9 16] true
}
