package matrixfile

import (
	"regexp"
	"strings"

	"matrizoculta/internal/i18n"
)

var (
	// opensList matches the start of a Python list or of a printed NumPy array.
	opensList = regexp.MustCompile("^\\s*(```\\w*\\s*)?(\\w+\\s*=\\s*)?([\\w.]+\\(\\s*)?\\[\\s*(\\[|[-+−.\\d]+[\\s,\\]e]|nan|None)")
	// wrapped matches what Python puts around a number: np.float64(1.5), float("nan").
	wrapped = regexp.MustCompile(`^(?:[\w.]+\(["']?([^"')]*)["']?\)|(?:np|numpy|math)\.(\w+))$`)
)

// readList reads numbers in one or two levels of square brackets, between commas or spaces.
func readList(text string, limits Limits) (sheet, error) {
	s := sheet{decimal: '.', bare: true}
	first := strings.IndexByte(text, '[')
	line, depth, total := 1+strings.Count(text[:first], "\n"), 0, 0
	var row record
	for at := first; at < len(text); at++ {
		switch text[at] {
		case '[':
			if depth++; depth > 2 {
				return s, refusal("dimensions", i18n.Args{"Count": depth})
			}
			row = record{line: line}
		case ']':
			if len(row.cells) > 0 {
				s.records, row = append(s.records, row), record{line: line}
			}
			if depth--; depth == 0 {
				return s, nil
			}
		case '\n':
			line++
		case ' ', '\t', ',':
		default:
			length := strings.IndexAny(text[at:], " \t\n,[]")
			if length < 0 {
				return s, refusal("unclosed", nil)
			}
			cell := text[at : at+length]
			if cell == "..." {
				return s, refusal("abridged", i18n.Args{"Line": line})
			}
			if cell[0] >= 'a' {
				cell = wrapped.ReplaceAllString(cell, "$1$2")
			}
			if total++; total > limits.Entries {
				return s, limits.tooMany()
			}
			row.cells, at = append(row.cells, cell), at+length-1
		}
	}
	return s, refusal("unclosed", nil)
}
