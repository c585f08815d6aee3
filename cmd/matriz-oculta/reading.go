package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
)

// readingFlags answer the reader's questions. Each has the name of its [matrixfile.Setting].
type readingFlags struct {
	Header       matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"${header_help}"`
	Labels       matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"${labels_help}"`
	DecimalComma matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"${decimal_comma_help}"`
	Long         matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"${long_help}"`
	Missing      cellTexts         `placeholder:"TEXT" help:"${missing_help}"`
	Known        cellTexts         `placeholder:"TEXT" help:"${known_help}"`
	Row          []string          `placeholder:"N:ROLE" help:"${row_help}"`
	Column       []string          `placeholder:"N:ROLE" help:"${column_help}"`
}

// cellTexts is a repeated flag whose value is taken as it stands, commas and a leading minus sign included.
type cellTexts []string

func (t *cellTexts) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("expected a cell's text")
	}
	*t = append(*t, token.String())
	return nil
}

func (f readingFlags) options() (matrixfile.Options, error) {
	o := matrixfile.Options{
		Header:       f.Header,
		Labels:       f.Labels,
		DecimalComma: f.DecimalComma,
		Long:         f.Long,
		Missing:      f.Missing,
		Known:        f.Known,
	}
	for name, values := range map[string][]string{matrixfile.RowSetting: f.Row, matrixfile.ColumnSetting: f.Column} {
		for _, value := range values {
			var ok bool
			o, ok = o.With(matrixfile.Setting{Name: name, Value: value})
			if !ok {
				return o, fmt.Errorf("--%s %q is not a number and a role, as in 2:skip, 1:labels or 3:numbers",
					name, value)
			}
		}
	}
	return o, nil
}

// input is a file's content, and what to call it in a message.
type input struct {
	name    string
	content []byte
}

func readInput(c console, name string) (input, error) {
	reader := c.in
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return input{}, err
		}
		defer file.Close()
		reader = file
	}
	content, err := matrixfile.CommandLine.ReadAll(reader)
	if err != nil {
		return input{}, fmt.Errorf("%s: %w", name, err)
	}
	return input{name, content}, nil
}

func (in input) table(c console, options matrixfile.Options) (matrixfile.Table, error) {
	table, err := matrixfile.Read(in.content, matrixfile.CommandLine, options)
	if err != nil {
		return table, fmt.Errorf("%s: %w", in.name, err)
	}
	printRemarks(c, in.name, table.Remarks)
	return table, nil
}

func printRemarks(c console, name string, remarks []*i18n.Error) {
	for _, remark := range remarks {
		fmt.Fprintf(c.err, "%s: %v\n", name, remark)
	}
}

// withAnswers adds to a question the flag for each of its answers.
func withAnswers(err error) error {
	q, ok := errors.AsType[*matrixfile.Question](err)
	if !ok {
		return err
	}
	var answers []string
	for _, a := range q.Answers {
		if !strings.ContainsFunc(a.Value, unicode.IsControl) {
			meaning := &i18n.Error{ID: a.Meaning, Args: q.Cause.Args}
			answers = append(answers, fmt.Sprintf("%v: --%s=%s", meaning, a.Name, shellWord(a.Value)))
		}
	}
	return fmt.Errorf("%w (%s)", err, strings.Join(answers, "; "))
}

var (
	plainWord = regexp.MustCompile(`^[\pL\pN_.,:/+-]+$`)
	// Double quotes work in every shell, Windows's too, but for these characters.
	expandsInQuotes = "\"$`\\!"
)

// shellWord quotes a file's text so that it can be pasted into a command and stay text.
func shellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case !strings.ContainsAny(text, expandsInQuotes):
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
}
