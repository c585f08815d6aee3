package matrix_test

import (
	"fmt"

	"matrizoculta/internal/matrix"
)

func ExampleScorer() {
	truth := matrix.FromRows([]float64{1, 2}, []float64{3, 5})
	observed := truth.Hide(matrix.Cell{Row: 0, Col: 0}, matrix.Cell{Row: 1, Col: 1})
	guess := matrix.FromRows([]float64{2, 2}, []float64{3, 4})

	fmt.Printf("%+v\n", matrix.NewScorer(truth, observed).Score(guess))
	// Output: {Typical:1 Relative:0.5}
}

func ExampleScorer_undefined() {
	constant := matrix.FromRows([]float64{7, 7})
	guess := matrix.FromRows([]float64{9, 7})

	fmt.Printf("%+v\n", matrix.NewScorer(constant, constant.Hide(matrix.Cell{})).Score(guess))
	fmt.Printf("%+v\n", matrix.NewScorer(guess, guess).Score(guess)) // nothing hidden
	// Output:
	// {Typical:2 Relative:NaN}
	// {Typical:NaN Relative:NaN}
}

func ExampleMatrix_Hide() {
	truth := matrix.FromRows([]float64{1, 5}, []float64{2, 3})
	observed := truth.Hide(matrix.Cell{Row: 0, Col: 1})

	fmt.Println(truth.Entries(), observed.Entries(), observed.Holes())
	fmt.Println(observed.Range())
	// Output:
	// [1 5 2 3] [1 NaN 2 3] [{0 1}]
	// 1 3
}
