package markup

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Math turns TeX into inline MathML. It knows what the lab's formulas use:
// groups, scripts, \frac, \sqrt, \hat, \bar, \text, \pmatrix and the symbols
// below. Anything else becomes an <merror>.
//
// A comma between digits is a decimal mark, so a list needs a space: (1, 5).
// A hyphen subtracts; a negative number starts with a true minus sign.
func Math(tex string) string { return "<math>" + convert(tex) + "</math>" }

// LargeMath is [Math] with full-size fractions and sums.
func LargeMath(tex string) string { return `<math displaystyle="true">` + convert(tex) + "</math>" }

var symbols = map[string]string{
	"alpha": "<mi>α</mi>", "beta": "<mi>β</mi>", "mu": "<mi>μ</mi>", "sigma": "<mi>σ</mi>", "lambda": "<mi>λ</mi>",
	"approx": "<mo>≈</mo>", "le": "<mo>≤</mo>", "ge": "<mo>≥</mo>", "ne": "<mo>≠</mo>", "in": "<mo>∈</mo>",
	"cdot": "<mo>⋅</mo>", "times": "<mo>×</mo>", "gets": "<mo>←</mo>", "sum": "<mo>∑</mo>",
	"dots": "<mi>…</mi>", "cdots": "<mi>⋯</mi>", "|": `<mo stretchy="false" lspace="0" rspace="0">‖</mo>`,
	",": `<mspace width="0.17em"></mspace>`, "quad": `<mspace width="1.5em"></mspace>`,
}

var (
	numberToken  = regexp.MustCompile(`^−?\d+([.,]\d+)?`)
	commandToken = regexp.MustCompile(`^\\([a-zA-Z]+|.)`)
)

// texParser consumes TeX from the front of its text.
type texParser struct{ rest string }

func convert(tex string) string { return (&texParser{tex}).sequence() }

func (p *texParser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \n"), prefix)
	return found
}

// sequence reads up to the end of the text or through the end of the group.
func (p *texParser) sequence() string {
	var out strings.Builder
	for !p.take("}") && p.rest != "" {
		out.WriteString(p.scripted())
	}
	return out.String()
}

func (p *texParser) scripted() string {
	base := p.atom()
	var below, above string
	if p.take("_") {
		below = p.atom()
	}
	if p.take("^") {
		above = p.atom()
	}
	switch {
	case below != "" && above != "":
		return element("msubsup", base+below+above)
	case below != "" && base == symbols["sum"]:
		return element("munder", base+below)
	case below != "":
		return element("msub", base+below)
	case above != "":
		return element("msup", base+above)
	default:
		return base
	}
}

func (p *texParser) atom() string {
	if p.take("{") {
		return element("mrow", p.sequence())
	}
	if digits := numberToken.FindString(p.rest); digits != "" {
		p.take(digits)
		return element("mn", digits)
	}
	if command := commandToken.FindString(p.rest); command != "" {
		p.take(command)
		return p.command(command[1:])
	}
	r, size := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[size:]
	switch {
	case unicode.IsLetter(r) || r == '?':
		return element("mi", string(r))
	case r == '-': // infix even where it ends a piece of a wrapped sum
		return `<mo form="infix">−</mo>`
	case r == '+':
		return `<mo form="infix">+</mo>`
	case r == '/':
		return `<mo lspace="0.1em" rspace="0.1em">/</mo>`
	case strings.ContainsRune("()[]", r):
		return `<mo stretchy="false">` + string(r) + "</mo>"
	case strings.ContainsRune("=<>,.;:−′", r):
		return element("mo", html.EscapeString(string(r)))
	default:
		return element("merror", element("mtext", html.EscapeString(string(r))))
	}
}

func (p *texParser) command(name string) string {
	switch name {
	case "frac":
		return element("mfrac", p.atom()+p.atom())
	case "sqrt":
		return element("msqrt", p.atom())
	case "hat": // WebKit sets a hat that does not stretch, and a macron, half a line too high
		return `<mover accent="true">` + p.atom() + `<mo stretchy="true">ˆ</mo></mover>`
	case "bar":
		const bar = `<mo class="overline" stretchy="false" lspace="0" rspace="0">−</mo>`
		return `<mover accent="true">` + p.atom() + bar + `</mover>`
	case "text":
		return element("mtext", html.EscapeString(strings.ReplaceAll(p.flatGroup(), " ", "\u00a0")))
	case "pmatrix":
		return element("mrow", "<mo>(</mo>"+table(p.flatGroup())+"<mo>)</mo>")
	}
	if symbol, ok := symbols[name]; ok {
		return symbol
	}
	return element("merror", element("mtext", html.EscapeString(name)))
}

// flatGroup returns the source of a group that holds no other.
func (p *texParser) flatGroup() (source string) {
	p.take("{")
	source, p.rest, _ = strings.Cut(p.rest, "}")
	return source
}

func table(source string) string {
	var rows strings.Builder
	for row := range strings.SplitSeq(source, `\\`) {
		var cells strings.Builder
		for cell := range strings.SplitSeq(row, "&") {
			cells.WriteString(element("mtd", convert(cell)))
		}
		rows.WriteString(element("mtr", cells.String()))
	}
	return element("mtable", rows.String())
}

func element(name, content string) string { return "<" + name + ">" + content + "</" + name + ">" }
