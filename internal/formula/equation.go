package formula

import (
	"math"
	"slices"

	"matrizoculta/internal/number"
)

// Equation gives a name, in TeX, to an expression.
type Equation struct {
	Name string
	Expr Expr
}

// Result returns the equation's value under its name, for use in another.
func (q Equation) Result() Expr { return Named(q.Name, q.Expr.Value()) }

// Precision is how many decimals an equation's numbers are written with.
type Precision struct{ Operands, Result int }

// Precision returns the fewest decimals with which a calculator, fed the
// operands as written, gives the result as written, to at least that many
// decimals. The result gets more only when it sits on a rounding boundary.
func (q Equation) Precision(decimals int) Precision {
	const spare = 6
	value := q.Expr.Value()
	var p Precision
	for p.Result = decimals; ; p.Result++ {
		for p.Operands = p.Result; p.Operands <= p.Result+spare; p.Operands++ {
			typed := q.Expr.evaluate(func(x float64) float64 { return number.Round(x, p.Operands) })
			if number.Round(typed, p.Result) == number.Round(value, p.Result) {
				return p
			}
		}
		if p.Result == decimals+spare {
			return p
		}
	}
}

// TeX writes "name = formula = formula with numbers ≈ result", leaving out any
// part that would repeat the one before it. A line may break between pieces.
func (q Equation) TeX(format number.Format, p Precision) (pieces []string) {
	figure := func(e Expr) string { return format.Short(e.value, p.Operands) }
	symbol := func(e Expr) string {
		if e.name == "" {
			return figure(e)
		}
		return e.name
	}
	pieces = []string{q.Name}
	var last []string
	add := func(relation string, part []string) {
		if !slices.Equal(part, last) {
			pieces = append(append(pieces, relation+part[0]), part[1:]...)
			last = part
		}
	}

	value := q.Expr.Value()
	add("= ", q.Expr.pieces(symbol))
	if q.Expr.op != leaf {
		rounded := false
		figures := q.Expr.pieces(func(e Expr) string {
			rounded = rounded || !fits(e.value, p.Operands)
			return figure(e)
		})
		add(relation(!rounded), figures)
	}
	add(relation(fits(value, p.Result)), []string{format.Short(value, p.Result)})
	return pieces
}

func fits(x float64, decimals int) bool { return math.Abs(number.Round(x, decimals)-x) < 1e-9 }

func relation(exact bool) string {
	if exact {
		return "= "
	}
	return `\approx `
}
