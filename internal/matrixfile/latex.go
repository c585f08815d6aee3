package matrixfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"matrizoculta/internal/i18n"
)

var (
	opensLaTeX = regexp.MustCompile(`\\begin\{([pbBvV]?matrix|smallmatrix|(array|tabular))\}`)
	// columnSpec matches the argument of array and tabular, which may have braces within it.
	columnSpec = regexp.MustCompile(`^\s*(\[\w\])?\{([^{}]|\{[^{}]*\})*\}`)
	rowEnd     = regexp.MustCompile(`\\\\(\[[^\]]*\])?`)
	rules      = regexp.MustCompile(`\\(hline|toprule|midrule|bottomrule|c(line|midrule(\(\w*\))?)\{[^}]*\})`)
	typeface   = regexp.MustCompile(`\\(?:text\w*|math\w+|boldsymbol|bm|emph|num)\{([^{}]*)\}`)
	texSymbols = strings.NewReplacer(`\%`, "%", `\$`, "$", `\_`, "_", "$", "", `\,`, "", `\;`, "", "~", " ")
	texComment = regexp.MustCompile(`(^|[^\\])%.*`)
	fraction   = regexp.MustCompile(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
	accented   = regexp.MustCompile(`\\([~'^"` + "`" + `]|c\b) ?(?:\{(\pL)\}|(\pL))`)
	accents    = map[string]string{
		"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", `"`: "\u0308", "c": "\u0327",
	}
	spanning = regexp.MustCompile(`^\s*\\multicolumn\{(\d\d?)\}\{[^{}]*\}\{(.*)\}\s*$`)
	// factor matches a number that multiplies the matrix after it.
	factor = regexp.MustCompile(`(?:^|[=$]|\\\[)\s*` + // the start of an expression
		`(-?\s*(?:\\[dt]?frac\{[^=]*\}|[\d.,{}]*\d)|-)\s*` + // a fraction, a decimal or a bare minus
		`(?:\\cdot|\\times|\\,)?\s*(?:\\left\S)?\s*$`)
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
	if match := factor.FindStringSubmatch(text[:at[0]]); match != nil {
		return nil, refusal("factor", i18n.Args{"Text": excerpt(match[1])})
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
	total := 0
	for _, line := range rowEnd.Split(s.plainLaTeX(body), limits.cells()) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		cells := splitLaTeX(line, limits.cells()-total+1)
		total += len(cells)
		if total > limits.cells() {
			return nil, limits.tooMany()
		}
		if err := s.add(len(s.Rows)+1, cells, 0); err != nil {
			return nil, err
		}
	}
	s.remarkRest(rest[len(closesLaTeX.FindString(rest)):])
	return s, nil
}

// plainLaTeX takes out comments, rules and typefaces, and writes fractions and accents as text.
func (s *Sheet) plainLaTeX(body string) string {
	body = texComment.ReplaceAllStringFunc(body, func(match string) string {
		before, comment, _ := strings.Cut(match, "%")
		s.remark("comment", i18n.Args{"Text": excerpt("%" + comment)})
		return before
	})
	body = accented.ReplaceAllStringFunc(body, func(match string) string {
		parts := accented.FindStringSubmatch(match)
		return norm.NFC.String(parts[2] + parts[3] + accents[parts[1]])
	})
	body = strings.ReplaceAll(rules.ReplaceAllString(body, ""), "{,}", ",")
	return typeface.ReplaceAllString(fraction.ReplaceAllString(body, "$1/$2"), "$1")
}

// splitLaTeX returns a row's cells, with one that spans columns in each of them. It stops soon after the most.
func splitLaTeX(line string, most int) (cells []string) {
	for cell := range strings.SplitSeq(strings.ReplaceAll(line, `\&`, "\x00"), "&") {
		span := 1
		if match := spanning.FindStringSubmatch(cell); match != nil {
			span, _ = strconv.Atoi(match[1])
			cell = match[2]
		}
		cell = strings.ReplaceAll(texSymbols.Replace(cell), "\x00", "&")
		cells = append(cells, slices.Repeat([]string{cell}, span)...)
		if len(cells) >= most {
			break
		}
	}
	return cells
}
