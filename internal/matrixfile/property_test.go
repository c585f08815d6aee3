package matrixfile_test

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line can still override.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400")); err != nil {
		panic(err)
	}
	m.Run()
}

func oneOf[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

// randomTable has something known in each row and column, since an empty one at an edge is a margin.
func randomTable(t *rapid.T, labelled bool) matrixfile.Table {
	rows, cols := rapid.IntRange(2, 7).Draw(t, "rows"), rapid.IntRange(2, 5).Draw(t, "cols")
	size, decimals := oneOf(t, "size", 5, 100, 3000, 9_000_000), oneOf(t, "decimals", 0, 0, 1, 2, 3)
	least := oneOf(t, "least", 0, 1, -size)
	table := matrixfile.Table{Matrix: matrix.Generate(rows, cols, func(i, j int) float64 {
		if i%cols != j && j%rows != i && rapid.IntRange(0, 3).Draw(t, "gap") == 3 {
			return math.NaN()
		}
		unit := int(math.Pow10(decimals))
		return float64(rapid.IntRange(least*unit, size*unit).Draw(t, "entry")) / float64(unit)
	})}
	labels := func(count int, patterns ...string) (texts []string) {
		pattern := oneOf(t, "pattern", patterns...)
		for k := range count {
			texts = append(texts, fmt.Sprintf(pattern, k+1))
		}
		return texts
	}
	if labelled && rapid.Bool().Draw(t, "header") {
		table.ColLabels = labels(cols, "P%d", "202%d", "Questão %d", "202%d-05-01", "%dº mês", "Filme, parte %d")
	}
	if labelled && rapid.Bool().Draw(t, "labels") {
		table.RowLabels = labels(rows, "João %d", "2024-02-0%d", "%dh", "# %d", "Silva, A%d", "r%d")
		if table.ColLabels != nil {
			table.Corner = oneOf(t, "corner", "", "Nome", "Região", "x")
		}
	}
	return table
}

// cellsOf writes a table with one decimal mark and one mark for its gaps.
func cellsOf(table matrixfile.Table, decimal, gap string) (lines [][]string) {
	if table.ColLabels != nil {
		lines = append(lines, table.ColLabels)
		if table.RowLabels != nil {
			lines[0] = slices.Insert(slices.Clone(lines[0]), 0, table.Corner)
		}
	}
	for i := range table.Rows() {
		var line []string
		if table.RowLabels != nil {
			line = append(line, table.RowLabels[i])
		}
		for _, x := range table.Row(i) {
			text := strings.Replace(strconv.FormatFloat(x, 'f', -1, 64), ".", decimal, 1)
			line = append(line, strings.Replace(text, "NaN", gap, 1))
		}
		lines = append(lines, line)
	}
	return lines
}

func anyGap(t *rapid.T) string {
	return oneOf(t, "gap mark", "", "", "NA", "?", "-", "..", "...", "X", "#N/D", "faltou", "Não vi")
}

// trimmed puts a title, a source, a column of comments and empty rows around a table with a header.
func trimmed(t *rapid.T, table matrixfile.Table, lines [][]string) [][]string {
	if table.ColLabels == nil {
		return lines
	}
	if table.RowLabels != nil && rapid.Bool().Draw(t, "comments") {
		for k := range lines {
			lines[k] = append(slices.Clip(lines[k]), oneOf(t, "comment", "Obs", "aprovado", "rever depois"))
		}
	}
	alone := func(text string) []string { return append([]string{text}, make([]string, len(lines[0])-1)...) }
	empty := alone("")
	if rapid.Bool().Draw(t, "title") {
		lines = slices.Concat([][]string{alone("Notas de 2026, turma A"), empty}[:oneOf(t, "above", 1, 2)], lines)
	}
	if rapid.Bool().Draw(t, "source") {
		lines = slices.Concat(lines, [][]string{empty, alone("Fonte: secretaria")}[oneOf(t, "below", 0, 1):])
	}
	return lines
}

func joined(lines [][]string, open, between, end string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(open + strings.Join(line, between) + end)
	}
	return text.String()
}

func separated(separator rune, decimals ...string) func(*rapid.T, matrixfile.Table) string {
	return func(t *rapid.T, table matrixfile.Table) string {
		var text strings.Builder
		out := csv.NewWriter(&text)
		out.Comma, out.UseCRLF = separator, rapid.Bool().Draw(t, "CRLF")
		cells := cellsOf(table, oneOf(t, "decimal", decimals...), anyGap(t))
		if err := out.WriteAll(trimmed(t, table, cells)); err != nil {
			t.Fatal(err)
		}
		encode := oneOf[encoding.Encoding](t, "encoding",
			unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), charmap.Windows1252)
		encoded, err := encode.NewEncoder().String(text.String())
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
}

var forms = []struct {
	name     string
	labelled bool
	write    func(*rapid.T, matrixfile.Table) string
}{
	{"commas", true, separated(',', ".")},
	{"semicolons", true, separated(';', ",")},
	{"tabs", true, separated('\t', ".", ",")},
	{"bars", true, separated('|', ".", ",")},
	{"Markdown", true, func(t *rapid.T, table matrixfile.Table) string {
		lines := cellsOf(table, oneOf(t, "decimal", ".", ","), anyGap(t))
		if table.ColLabels == nil {
			lines = slices.Insert(lines, 0, make([]string, len(lines[0])))
		}
		return joined(slices.Insert(lines, 1, slices.Repeat([]string{"---"}, len(lines[0]))), "| ", " | ", " |\n")
	}},
	{"workbook", true, func(t *rapid.T, table matrixfile.Table) string {
		var rows [][]any
		for _, line := range trimmed(t, table, cellsOf(table, ".", anyGap(t))) {
			row := make([]any, len(line))
			for j, text := range line {
				if x, err := strconv.ParseFloat(text, 64); err == nil {
					row[j] = x
				} else if text != "" {
					row[j] = text
				}
			}
			rows = append(rows, row)
		}
		return string(workbookOf(t, oneOf(t, "top", 1, 3), oneOf(t, "left", 1, 2), rows))
	}},
	{"spaces", false, func(t *rapid.T, table matrixfile.Table) string {
		return oneOf(t, "comment", "", "# medidas\n") + joined(cellsOf(table, ".", "nan"), " ", "  ", "\n")
	}},
	{"Python", false, func(_ *rapid.T, table matrixfile.Table) string {
		return "X = [" + joined(cellsOf(table, ".", "None"), "[", ", ", "],\n") + "]"
	}},
	{"a list to a line", false, func(_ *rapid.T, table matrixfile.Table) string {
		return joined(cellsOf(table, ".", "nan"), "[", ", ", "]\n")
	}},
	{"Octave", false, func(t *rapid.T, table matrixfile.Table) string {
		return "A = [" + joined(cellsOf(table, ".", "NaN"), "", " ", oneOf(t, "row end", "; ", "\n", ";\n")) + "];"
	}},
	{"LaTeX", false, func(t *rapid.T, table matrixfile.Table) string {
		cells := cellsOf(table, oneOf(t, "decimal", ".", ","), `\text{?}`)
		return matrixfile.LaTeX("X", table.Matrix, func(i, j int) string { return cells[i][j] })
	}},
}

func equal(a, b matrixfile.Table) bool {
	return a.Cols() == b.Cols() && slices.Compare(a.Entries(), b.Entries()) == 0 && a.Corner == b.Corner &&
		slices.Equal(a.RowLabels, b.RowLabels) && slices.Equal(a.ColLabels, b.ColLabels)
}

// leadsTo reports whether a file reads as want, at once or after some way of answering its questions.
func leadsTo(content []byte, options matrixfile.Options, want matrixfile.Table, questions int) bool {
	got, err := matrixfile.Read(content, matrixfile.Browser, options)
	question, asked := errors.AsType[*matrixfile.Question](err)
	if !asked {
		return err == nil && equal(got, want)
	}
	return questions > 0 && slices.ContainsFunc(question.Answers, func(a matrixfile.Answer) bool {
		answered, _ := options.With(a.Setting)
		return leadsTo(content, answered, want, questions-1)
	})
}

func TestATableReadsBackOrGetsAQuestionThatLeadsToIt(t *testing.T) {
	for _, form := range forms {
		t.Run(form.name, rapid.MakeCheck(func(t *rapid.T) {
			want := randomTable(t, form.labelled)
			content := []byte(form.write(t, want))
			if !leadsTo(content, matrixfile.Options{}, want, 5) {
				got, err := read(content)
				text, _ := matrixfile.Text(content)
				t.Fatalf("\n%s\nread as %v, %v\nwant %v", text, got, err, want)
			}
		}))
	}
}

func TestOneEntryToALineReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := randomTable(t, false)
		row, col := oneOf(t, "row", "%d", "Ana %d"), oneOf(t, "column", "%d0", "Filme %d")
		lines := oneOf(t, "header", nil, [][]string{{"", "filme", "nota"}})
		for i, cells := range cellsOf(want, ".", "") {
			want.RowLabels, want.ColLabels = append(want.RowLabels, fmt.Sprintf(row, i+1)), nil
			for j, text := range cells {
				want.ColLabels = append(want.ColLabels, fmt.Sprintf(col, j+1))
				if text != "" || i == 0 { // the first row gives the columns their order
					lines = append(lines, []string{want.RowLabels[i], want.ColLabels[j], text})
				}
			}
		}
		content := []byte(joined(lines, "", oneOf(t, "separator", ",", "\t"), "\n"))
		if !leadsTo(content, matrixfile.Options{Long: matrixfile.Yes}, want, 5) {
			t.Fatalf("\n%s\nwant %v", content, want)
		}
	})
}
