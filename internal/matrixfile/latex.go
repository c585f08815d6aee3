package matrixfile

import (
	"regexp"
	"strings"
)

var (
	opensLaTeX = regexp.MustCompile(`\\begin\{([pbBvV]?matrix|smallmatrix|(array|tabular))\}`)
	// columnSpec matches the argument of array and tabular, which may have braces within it.
	columnSpec = regexp.MustCompile(`^\s*(\[\w\])?\{([^{}]|\{[^{}]*\})*\}`)
	rowEnd     = regexp.MustCompile(`\\\\(\[[^\]]*\])?`)
	rules      = regexp.MustCompile(`\\(hline|toprule|midrule|bottomrule|cline\{[^}]*\})`)
	typeface   = regexp.MustCompile(`\\(?:text\w*|math\w+|boldsymbol|bm|emph|num)\{([^{}]*)\}`)
	texSymbols = strings.NewReplacer(`\%`, "%", `\$`, "$", `\_`, "_", "$", "", `\,`, "", `\;`, "", "~", " ")
	// closesLaTeX matches what may follow a matrix and says nothing of its numbers.
	closesLaTeX = regexp.MustCompile("^(\\s|[$.,`]|\\\\right\\\\?\\S|\\\\[\\])]|\\\\end\\{[\\w*]+\\})*")
)

// readLaTeX reads the first matrix or tabular of a text. A row has the number of its place.
func readLaTeX(text string, limits Limits) (*Sheet, error) {
	at := opensLaTeX.FindStringSubmatchIndex(text)
	environment := text[at[2]:at[3]]
	body, rest, closed := strings.Cut(text[at[1]:], `\end{`+environment+`}`)
	if !closed {
		return nil, refusal("unclosed", nil)
	}
	if strings.Count(body, "&") > limits.cells() {
		return nil, limits.tooMany()
	}
	if hasSpec := at[4] >= 0; hasSpec {
		body = body[len(columnSpec.FindString(body)):]
	}
	s := &Sheet{decimal: '.', bare: environment != "tabular", limits: limits}
	if strings.Contains(body, "{,}") {
		s.decimal = 0
	}
	body = strings.ReplaceAll(rules.ReplaceAllString(body, ""), "{,}", ",")
	for _, line := range rowEnd.Split(typeface.ReplaceAllString(body, "$1"), limits.cells()) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		cells := strings.Split(strings.ReplaceAll(line, `\&`, "\x00"), "&")
		for k, cell := range cells {
			cells[k] = strings.ReplaceAll(texSymbols.Replace(cell), "\x00", "&")
		}
		if err := s.add(len(s.Rows)+1, cells, 0); err != nil {
			return nil, err
		}
	}
	s.remarkRest(rest[len(closesLaTeX.FindString(rest)):])
	return s, nil
}
