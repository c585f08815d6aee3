// Package formula holds arithmetic as a tree that can be both evaluated and
// written out, so that the working shown to a student is working that adds up.
package formula

import (
	"math"
	"strings"
)

type operator int

const (
	leaf operator = iota
	sum
	negation // only as a term of a sum
	product
	quotient
	root
)

// Expr is an arithmetic expression over numbers, some of which have names.
type Expr struct {
	op       operator
	operands []Expr
	name     string
	value    float64
}

// Number is a number with no name.
func Number(value float64) Expr { return Expr{value: value} }

// Named is a number with a name, in TeX.
func Named(name string, value float64) Expr { return Expr{name: name, value: value} }

// Sum adds terms; wrap a term in [Minus] to subtract it.
func Sum(terms ...Expr) Expr { return Expr{op: sum, operands: terms} }

// Minus marks a term of a [Sum], other than the first, as subtracted.
func Minus(term Expr) Expr { return Expr{op: negation, operands: []Expr{term}} }

// Product multiplies factors, none of which may be a sum.
func Product(factors ...Expr) Expr { return Expr{op: product, operands: factors} }

// Quotient is a fraction.
func Quotient(above, below Expr) Expr { return Expr{op: quotient, operands: []Expr{above, below}} }

// Root is a square root.
func Root(radicand Expr) Expr { return Expr{op: root, operands: []Expr{radicand}} }

// Value evaluates the expression.
func (e Expr) Value() float64 { return e.evaluate(func(x float64) float64 { return x }) }

// evaluate computes the expression with every number passed through read.
func (e Expr) evaluate(read func(float64) float64) float64 {
	switch e.op {
	case sum:
		total := 0.0
		for _, term := range e.operands {
			total += term.evaluate(read)
		}
		return total
	case product:
		total := 1.0
		for _, factor := range e.operands {
			total *= factor.evaluate(read)
		}
		return total
	case negation:
		return -e.operands[0].evaluate(read)
	case quotient:
		return e.operands[0].evaluate(read) / e.operands[1].evaluate(read)
	case root:
		return math.Sqrt(e.operands[0].evaluate(read))
	default:
		return read(e.value)
	}
}

// pieces writes the expression in TeX, cut where a line may break: after each
// sign of an outermost sum, so that no line looks finished when it is not.
func (e Expr) pieces(spell func(Expr) string) []string {
	if e.op != sum {
		return []string{e.tex(spell)}
	}
	pieces := []string{e.operands[0].tex(spell)}
	for _, term := range e.operands[1:] {
		sign := " +"
		if term.op == negation {
			sign, term = " -", term.operands[0]
		}
		pieces[len(pieces)-1] += sign
		pieces = append(pieces, bracketNegative(term.tex(spell)))
	}
	return pieces
}

func (e Expr) tex(spell func(Expr) string) string {
	switch e.op {
	case sum:
		return strings.Join(e.pieces(spell), " ")
	case product:
		factors := make([]string, len(e.operands))
		for k, factor := range e.operands {
			factors[k] = bracketNegative(factor.tex(spell))
		}
		return strings.Join(factors, ` \cdot `)
	case quotient:
		return `\frac{` + e.operands[0].tex(spell) + `}{` + e.operands[1].tex(spell) + `}`
	case root:
		return `\sqrt{` + e.operands[0].tex(spell) + `}`
	default:
		return spell(e)
	}
}

func bracketNegative(tex string) string {
	if strings.HasPrefix(tex, "−") {
		return "(" + tex + ")"
	}
	return tex
}
