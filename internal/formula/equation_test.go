package formula_test

import (
	"fmt"
	"strings"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/number"
)

func write(q formula.Equation) {
	fmt.Println(strings.Join(q.TeX(number.Format{DecimalMark: ","}, q.Precision(2)), " "))
}

func ExampleEquation_TeX() {
	difference := formula.Sum(formula.Named("x", 3), formula.Minus(formula.Named("m", -1.5)))
	write(formula.Equation{Name: "d", Expr: difference})
	write(formula.Equation{Name: "m", Expr: formula.Quotient(formula.Number(10), formula.Number(3))})
	write(formula.Equation{Name: "y", Expr: formula.Named("m", 2)})
	// Output:
	// d = x - m = 3 - (−1,5) = 4,5
	// m = \frac{10}{3} \approx 3,33
	// y = m = 2
}

// Two decimals of 1/3 would give 9,9, so the operand gets as many as it takes.
func ExampleEquation_Precision() {
	write(formula.Equation{Name: "y", Expr: formula.Product(formula.Number(30), formula.Named("s", 1.0/3))})
	// Output: y = 30 \cdot s \approx 30 \cdot 0,3333 = 10
}
