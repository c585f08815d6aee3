package matrixfile

import (
	"regexp"
	"strings"

	"matrizoculta/internal/i18n"
)

// opening matches what may stand before a list: a name, and the call that makes it an array.
const opening = `\s*(?:\w+\s*(?:=|<-)\s*)?(?:[\w.]+\(\s*)?`

var (
	// opensList matches the start of a list of Python or Octave, or of a printed NumPy array.
	opensList = regexp.MustCompile("^(?:\\s*(?:```|import |from |#|%).*\n)*" + opening +
		`(\[)\s*(?:\[|[-+−.\d]+[\s,;\]e]|(?i:nan|none|na\b|np\.|float\(|\?))`)
	// nextList matches what may stand between two lists that are rows of one matrix.
	nextList = regexp.MustCompile(`^[\s,;)]*` + opening + `(\[)\s*[^\s\[]`)
	// closing matches what may end a list and says nothing of its numbers.
	closing = regexp.MustCompile("^(?:[\\s,;)`]|dtype=[\\w.'\"]+)*")
	// wrapped matches what Python puts around a number: np.float64(1.5), float("nan").
	wrapped = regexp.MustCompile(`^(?:[\w.]+\(["']?([^"')]*)["']?\)|(?:np|numpy|math)\.(\w+))$`)
)

// readList reads numbers in square brackets: a list of rows, a row to each list, or Octave's rows in one.
// A row has the number of its place, since several may share a line.
func readList(text string, limits Limits) (*Sheet, error) {
	l := listReader{Sheet: &Sheet{decimal: '.', bare: true, limits: limits}}
	for at := opensList.FindStringSubmatchIndex(text[:min(len(text), 2000)]); at != nil; {
		l.named = strings.Contains(text[:at[2]], "=")
		rest, nested, err := l.read(text[at[2]:])
		if err != nil {
			return nil, err
		}
		text, at = rest, nil
		if !nested {
			at = nextList.FindStringSubmatchIndex(text[:min(len(text), 200)])
		}
	}
	l.remarkRest(text[len(closing.FindString(text)):])
	return l.Sheet, nil
}

// remarkRest says that whatever follows the first matrix of a text was not read.
func (s *Sheet) remarkRest(rest string) {
	if strings.TrimSpace(rest) != "" {
		s.remark("rest", i18n.Args{"Text": excerpt(rest[:min(len(rest), 200)])})
	}
}

type listReader struct {
	*Sheet
	row   []string
	total int
	// named means that the list is assigned to a name, and so was not printed by NumPy.
	named bool
}

// numpyWidth is less than any line that NumPy has had to wrap.
const numpyWidth = 56

// read reads the list that opens text, and returns what follows it.
func (l *listReader) read(text string) (rest string, nested bool, err error) {
	depth, lineStart, rowsBefore := 0, 0, len(l.Rows)
	for at := 0; at < len(text) && err == nil; at++ {
		switch text[at] {
		case '[':
			depth++
			nested = nested || depth > 1
			if depth > 2 {
				return "", true, refusal("dimensions", i18n.Args{"Count": depth})
			}
		case ']':
			err = l.endRow()
			depth--
			if depth == 0 {
				return text[at+1:], nested || len(l.Rows) > rowsBefore+1, err
			}
		case ';':
			err = l.endRow()
		case '\n': // ends a row in Octave, but not in a row that Python or NumPy has wrapped
			code, _, _ := strings.Cut(text[lineStart:at], "#")
			line := strings.TrimSpace(code)
			if depth == 1 && !strings.HasSuffix(line, ",") && (l.named || len(line) < numpyWidth) {
				err = l.endRow()
			}
			lineStart = at
		case '#', '%':
			comment, _, _ := strings.Cut(text[at:], "\n")
			l.remark("comment", i18n.Args{"Text": excerpt(comment)})
			at += len(comment) - 1
		case ' ', '\t', ',':
		default:
			length := strings.IndexAny(text[at:], " \t\n,;[]")
			if length < 0 {
				return "", nested, refusal("unclosed", nil)
			}
			err = l.addCell(text[at : at+length])
			at += length - 1
		}
	}
	if err == nil {
		err = refusal("unclosed", nil)
	}
	return "", nested, err
}

func (l *listReader) addCell(cell string) error {
	if cell == "..." {
		return refusal("abridged", i18n.Args{"Line": len(l.Rows) + 1})
	}
	l.total++
	if l.total > l.limits.Entries {
		return l.limits.tooMany()
	}
	if cell[0] >= 'a' {
		cell = wrapped.ReplaceAllString(cell, "$1$2")
	}
	l.row = append(l.row, cell)
	return nil
}

func (l *listReader) endRow() error {
	if len(l.row) == 0 {
		return nil
	}
	cells := l.row
	l.row = nil
	return l.add(len(l.Rows)+1, cells, 0)
}
