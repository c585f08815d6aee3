package matrixfile

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/number"
)

// Text returns a file's content as text, and false if it is not text.
func Text(content []byte) (string, bool) {
	var err error
	if !utf8.Valid(content) {
		content, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), content)
	}
	text := strings.TrimPrefix(string(content), "\uFEFF")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if err != nil || strings.ContainsRune(text, 0) {
		return "", false
	}
	return text, true
}

// space stands for any run of white space as the separator.
const space = ' '

var (
	separatorHint = regexp.MustCompile(`^"?sep=([,;\t|])"?\n`) // Excel's
	// doubleColons opens a file of ratings as the larger MovieLens sets have them.
	doubleColons = regexp.MustCompile(`^\w+::\w+::`)
)

func readText(content []byte, limits Limits, options Options) (*Sheet, error) {
	text, ok := Text(content)
	if !ok || strings.HasPrefix(text, "%%MatrixMarket") {
		return nil, refusal("unknown-format", nil)
	}
	start := text[:min(len(text), 2000)]
	switch {
	case opensList.MatchString(start):
		return readList(text, limits)
	case opensLaTeX.MatchString(start):
		return readLaTeX(text, limits)
	case doubleColons.MatchString(start):
		text = strings.ReplaceAll(text, "::", "\t")
	}
	separator := chooseSeparator(text, options)
	if hint := separatorHint.FindStringSubmatch(start); hint != nil {
		separator, text = rune(hint[1][0]), text[len(hint[0])-1:]
	}
	s := &Sheet{
		decimal:     map[rune]byte{',': '.', ';': ',', space: '.'}[separator],
		byCommas:    separator == ',',
		hasPercents: strings.Contains(text, "%"),
		limits:      limits,
	}
	var err error
	switch separator {
	case space:
		err = s.splitLines(text, splitOnSpace)
		s.joinNames()
	case '|':
		err = s.splitOnBars(text)
	default:
		err = s.splitOn(separator, text)
	}
	return s, err
}

var quoted = regexp.MustCompile(`"[^"]*"`)

// sampleLines returns the starts of the first lines that say something of a table.
func sampleLines(text string) []string {
	const sample = 60
	var lines, comments []string
	for line := range strings.Lines(text) {
		line = line[:min(len(line), 2000)]
		if isComment(line) || namesMatrix.MatchString(line) {
			comments = append(comments, line)
		} else if strings.Trim(line, " \n") != "" {
			lines = append(lines, line)
		}
		if len(lines) == sample || len(comments) == 10*sample {
			break
		}
	}
	if len(lines) == 0 {
		return comments
	}
	return lines
}

// chooseSeparator goes by what most of the first lines have outside quotes, and
// prefers the separators that cannot be part of a number.
func chooseSeparator(text string, options Options) rune {
	lines := sampleLines(text)
	var tabs, semicolons, bars, commas, spaced, numbers, undivided, withEntries int
	for _, line := range lines {
		bare := quoted.ReplaceAllString(line, "x")
		count := func(counter *int, holds bool) {
			if holds {
				*counter++
			}
		}
		words := strings.Fields(bare)
		lineKind, _ := classify(strings.TrimSpace(line))
		endsInEntry := len(words) > 1 && isEntry(words[len(words)-1])
		count(&tabs, strings.Contains(bare, "\t"))
		count(&semicolons, strings.Contains(bare, ";"))
		count(&bars, strings.Contains(bare, "|"))
		count(&commas, strings.Contains(bare, ",") && (options.DecimalComma != Yes || bare != line))
		count(&spaced, endsInEntry && isEntry(words[len(words)-2]))
		count(&numbers, lineKind != word)
		count(&undivided, lineKind != word && !strings.Contains(line, ","))
		count(&withEntries, strings.ContainsAny(bare, "\t;|,") || lineKind != word || endsInEntry)
	}
	most := func(count int) bool { return count > 0 && 2*count >= withEntries }
	switch {
	case most(tabs):
		return '\t'
	case most(semicolons):
		return ';'
	case most(bars):
		return '|'
	case most(spaced):
		return space
	case commas > 0 && undivided > 0 && numbers >= len(lines)-1, commas == 0 && options.DecimalComma == Yes:
		return ';' // one column, with decimal commas
	default:
		return ','
	}
}

func isEntry(text string) bool {
	_, numeric := number.Parse(text)
	k, _ := classify(text)
	return numeric && strings.Trim(text, ",") == text || k == hole
}

// add appends a row, after the blank lines above it.
func (s *Sheet) add(line int, cells []string, blankLines int) error {
	most := s.limits.Lines + 100 // with room for titles and labels
	if len(s.Rows)+blankLines >= most || len(cells) > most {
		if strings.Join(cells, "") == "" { // spreadsheets may pad with empty rows
			return nil
		}
		return s.limits.tooMany()
	}
	for above := blankLines; above > 0; above-- {
		s.Rows = append(s.Rows, &Row{Line: line - above})
	}
	for k, cell := range cells {
		cells[k] = strings.TrimSpace(cell)
	}
	if len(cells) == 1 && cells[0] == "" {
		cells = nil
	}
	s.Rows = append(s.Rows, &Row{Line: line, Cells: cells})
	return nil
}

// accountingZero is how Excel's accounting format with no currency writes 0, less the space before it.
const accountingZero = "-   "

func (s *Sheet) splitOn(separator rune, text string) error {
	if strings.Count(text, string(separator)) > 2*s.limits.cells() {
		return s.limits.tooMany()
	}
	reader := csv.NewReader(io.MultiReader(strings.NewReader(text), strings.NewReader("\n")))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	hasQuotes, hasZeros := strings.Contains(text, `"`), strings.Contains(text, " "+accountingZero)
	for next := 1; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		line, _ := reader.FieldPos(0)
		end := line
		if hasQuotes {
			end += strings.Count(strings.Join(cells, ""), "\n")
		}
		if end > line && s.swallowsRows(cells, separator) {
			return refusal("stray-quote", i18n.Args{"Line": line})
		}
		if hasZeros {
			s.readAccountingZeros(line, cells)
		}
		if err := s.add(line, cells, line-next); err != nil {
			return err
		}
		next = end + 1
	}
}

func (s *Sheet) readAccountingZeros(line int, cells []string) {
	for j, cell := range cells {
		if strings.TrimLeft(cell, " ") == accountingZero {
			cells[j] = "0"
			s.remark("accounting-zero", i18n.Args{"Line": line, "Column": j + 1})
		}
	}
}

// swallowsRows reports whether a cell of several lines is rather some rows behind a stray
// quote: it has the separators of a row like the one above, and numbers between them.
func (s *Sheet) swallowsRows(cells []string, separator rune) bool {
	width := len(cells)
	if len(s.Rows) > 0 {
		width = max(len(s.Rows[len(s.Rows)-1].Cells), 1)
	}
	return slices.ContainsFunc(cells, func(cell string) bool {
		pieces := strings.FieldsFunc(cell, func(r rune) bool { return r == separator || r == '\n' })
		return strings.Contains(cell, "\n") && strings.Count(cell, string(separator)) >= width-1 &&
			slices.ContainsFunc(pieces, func(piece string) bool { return isEntry(strings.TrimSpace(piece)) })
	})
}

// splitLines adds a row for each line that is not blank.
func (s *Sheet) splitLines(text string, split func(line string, most int) []string) error {
	number, blankLines, total := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		cells := split(strings.TrimSpace(line), s.limits.cells()+1)
		if len(cells) == 0 {
			blankLines++
			continue
		}
		total += len(cells)
		if total > s.limits.cells() {
			return s.limits.tooMany()
		}
		if err := s.add(number, cells, blankLines); err != nil {
			return err
		}
		blankLines = 0
	}
	return nil
}

var (
	quotedOrNot = regexp.MustCompile(`"[^"]*"|\S+`)
	// namesMatrix matches the line that Octave prints above one.
	namesMatrix = regexp.MustCompile(`^\w+ =\s*$`)
)

func splitOnSpace(line string, most int) (cells []string) {
	switch {
	case isComment(line) || len(line) < 100 && namesMatrix.MatchString(line):
		return []string{line}
	case strings.Contains(line, `"`): // R quotes its labels
		for _, cell := range quotedOrNot.FindAllString(line, most) {
			cells = append(cells, strings.Trim(cell, `"`))
		}
		return cells
	}
	for cell := range strings.FieldsSeq(line) {
		cells = append(cells, cell)
		if len(cells) == most {
			break
		}
	}
	return cells
}
