package matrixfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/number"
)

// Text returns a file's content as text, and false if it is not text.
func Text(content []byte) (string, bool) {
	decoded, err := charset.NewReader(bytes.NewReader(content), "")
	if err != nil {
		return "", len(content) == 0
	}
	var text strings.Builder
	text.Grow(len(content))
	if _, err := io.Copy(&text, decoded); err != nil || strings.ContainsRune(text.String(), 0) {
		return "", false
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(text.String(), "\uFEFF"), "\r\n", "\n"), "\r", "\n"), true
}

// space stands for any run of white space as the separator.
const space = ' '

var separatorHint = regexp.MustCompile(`^"?sep=(.)"?\n`) // Excel's

func readText(content []byte, limits Limits, options Options) (sheet, error) {
	text, ok := Text(content)
	if !ok {
		return sheet{}, refusal("unknown-format", nil)
	}
	if opensList.MatchString(text[:min(len(text), 200)]) {
		return readList(text, limits)
	}
	separator := chooseSeparator(text, options)
	if hint := separatorHint.FindStringSubmatch(text[:min(len(text), 12)]); hint != nil && strings.ContainsAny(hint[1], ",;\t|") {
		separator, text = rune(hint[1][0]), text[len(hint[0])-1:]
	}
	s := sheet{decimal: map[rune]byte{',': '.', ';': ',', space: '.'}[separator]}
	var err error
	if separator == space {
		s.records, err = splitOnSpace(text, limits)
	} else {
		s.records, err = splitOn(separator, text, limits)
	}
	return s, err
}

var quoted = regexp.MustCompile(`"[^"]*"`)

// chooseSeparator goes by what most of the first lines have outside quotes, and
// prefers the separators that cannot be part of a number.
func chooseSeparator(text string, options Options) rune {
	const sample = 60
	var lines, tabs, semicolons, commas, spaced, numbers, plain int
	for line := range strings.Lines(text) {
		line = line[:min(len(line), 2000)]
		if strings.Trim(line, " \n") == "" || isComment(line) {
			continue
		}
		bare := quoted.ReplaceAllString(line, "x")
		count := func(counter *int, holds bool) {
			if holds {
				*counter++
			}
		}
		words := strings.Fields(bare)
		_, numeric := number.Parse(line)
		count(&tabs, strings.Contains(bare, "\t"))
		count(&semicolons, strings.Contains(bare, ";"))
		count(&commas, strings.Contains(bare, ",") && (options.DecimalComma != Yes || bare != line))
		count(&spaced, len(words) > 1 && isEntry(words[len(words)-1]) && isEntry(words[len(words)-2]))
		count(&numbers, numeric)
		count(&plain, numeric && !strings.Contains(line, ","))
		if lines++; lines == sample {
			break
		}
	}
	switch {
	case 2*tabs >= lines && tabs > 0:
		return '\t'
	case 2*semicolons >= lines && semicolons > 0:
		return ';'
	case 2*spaced >= lines && spaced > 0:
		return space
	case commas > 0 && plain > 0 && numbers >= lines-1, commas == 0 && options.DecimalComma == Yes:
		return ';' // one column, with decimal commas
	default:
		return ','
	}
}

func isEntry(word string) bool {
	_, numeric := number.Parse(word)
	return numeric && strings.Trim(word, ",") == word || isMissing(word)
}

// isComment knows the header of NumPy's savetxt, and the fence around pasted code.
func isComment(line string) bool {
	return strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "```")
}

func splitOn(separator rune, text string, limits Limits) ([]record, error) {
	if strings.Count(text, string(separator)) > 4*limits.cells() { // spreadsheets may pad with empty rows
		return nil, limits.tooMany()
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	var records []record
	for filled := 0; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, refusal("damaged", i18n.Args{"Detail": err.Error()})
		}
		line, _ := reader.FieldPos(0)
		if r := newRecord(line, cells); (len(cells) > 1 || !r.empty()) && !isComment(cells[0]) {
			if records = append(records, r); !r.empty() {
				filled++
			}
		}
		if filled > limits.Side+slack {
			return nil, limits.tooMany()
		}
	}
}

var word = regexp.MustCompile(`"[^"]*"|\S+`)

func splitOnSpace(text string, limits Limits) ([]record, error) {
	var records []record
	lineNumber, total := 0, 0
	for line := range strings.Lines(text) {
		if lineNumber++; isComment(line) {
			continue
		}
		var cells []string
		if strings.Contains(line, `"`) { // R quotes its labels
			for _, w := range word.FindAllString(line, limits.Side+slack) {
				cells = append(cells, strings.Trim(w, `"`))
			}
		} else {
			for w := range strings.FieldsSeq(line) {
				if cells = append(cells, w); len(cells) == limits.Side+slack {
					break
				}
			}
		}
		if len(cells) > 0 {
			records = append(records, newRecord(lineNumber, cells))
		}
		if total += len(cells); total > limits.cells() || len(records) > limits.Side+slack {
			return nil, limits.tooMany()
		}
	}
	return records, nil
}
