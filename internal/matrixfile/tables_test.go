package matrixfile_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
)

func loadJSON(t testing.TB, path string, into any) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// readAnswering reads a file, and answers each question with one of some settings. It also returns those that it used.
func readAnswering(content []byte, settings ...string) (table matrixfile.Table, used []string, err error) {
	var options matrixfile.Options
	for {
		table, err = matrixfile.Read(content, matrixfile.Browser, options)
		question, asked := errors.AsType[*matrixfile.Question](err)
		if !asked {
			return table, used, err
		}
		k := slices.IndexFunc(question.Answers, func(a matrixfile.Answer) bool {
			return slices.Contains(settings, a.String())
		})
		if k < 0 || slices.Contains(used, question.Answers[k].String()) {
			return table, used, fmt.Errorf("%w %v", err, question.Answers)
		}
		options, _ = options.With(question.Answers[k].Setting)
		used = append(used, question.Answers[k].String())
	}
}

func TestAwkwardTables(t *testing.T) {
	var cases map[string]struct {
		Values    [][]*float64
		Rows      []string
		MayAsk    []string `json:"may_ask"`
		HeaderHas string   `json:"header_has"`
	}
	loadJSON(t, "testdata/tables/expected.json", &cases)
	for name, want := range cases {
		content, err := os.ReadFile(filepath.Join("testdata/tables", name))
		if err != nil {
			t.Fatal(err)
		}
		for k, flag := range want.MayAsk {
			want.MayAsk[k] = strings.TrimPrefix(flag, "--")
		}
		table, _, err := readAnswering(content, want.MayAsk...)
		if (err != nil) != (want.Values == nil) {
			t.Errorf("%s: err = %v", name, err)
		}
		if err != nil {
			continue
		}
		var values []float64
		for _, x := range slices.Concat(want.Values...) {
			if x == nil {
				x = new(math.NaN())
			}
			values = append(values, *x)
		}
		if slices.Compare(table.Entries(), values) != 0 || table.Rows() != len(want.Values) ||
			want.Rows != nil && !slices.Equal(table.RowLabels, want.Rows) ||
			!strings.Contains(strings.Join(table.ColLabels, " "), want.HeaderHas) {
			t.Errorf("%s: %v", name, table)
		}
	}
}

func TestBanksZippedByWindows(t *testing.T) {
	for _, name := range []string{"bank-backslashes.zip", "bank-old-code-page.zip"} {
		content, err := os.ReadFile(filepath.Join("testdata/tables", name))
		if err != nil {
			t.Fatal(err)
		}
		files, err := matrixfile.OpenBank(content, matrixfile.Browser)
		if err != nil {
			t.Fatal(err)
		}
		bank, _, err := matrixfile.ReadBank(files, matrixfile.Browser)
		if err != nil || len(bank) != 1 || len(bank[0].Truth.Entries()) != 9 {
			t.Errorf("%s: %v, %v", name, bank, err)
		}
	}
}

// Each case of testdata/hesitations.json has a text, the answers to exactly the questions
// that it must get, the CSV that it then reads as, and a part of each note that it must get.
func TestQuestionsAndNotes(t *testing.T) {
	var cases map[string]struct {
		Text, Reads string
		Asks, Notes []string
	}
	loadJSON(t, "testdata/hesitations.json", &cases)
	for name, c := range cases {
		table, used, err := readAnswering([]byte(c.Text), c.Asks...)
		if err != nil || !slices.Equal(used, c.Asks) || asCSV(t, table) != c.Reads {
			t.Errorf("%s: got %v, %v after %q; want %q after %q", name, table, err, used, c.Reads, c.Asks)
			continue
		}
		wantNotes(t, name, table, c.Notes...)
	}
}

func wantNotes(t *testing.T, name string, table matrixfile.Table, parts ...string) {
	t.Helper()
	mentions := func(remark *i18n.Error, part string) bool { return strings.Contains(remark.Error(), part) }
	if !slices.EqualFunc(table.Remarks, parts, mentions) {
		t.Errorf("%s: notes %q, want %q", name, table.Remarks, parts)
	}
}

func TestTallAndLongTablesFitTheLimits(t *testing.T) {
	var ratings strings.Builder
	for k := range 100_000 {
		fmt.Fprintf(&ratings, "%d\t%d\t%d\t%d\n", 1+k%943, 1+k%1682, 1+k%5, 881250949+k)
	}
	for _, c := range []struct {
		text       string
		limits     matrixfile.Limits
		long       matrixfile.Choice
		rows, cols int
	}{
		{strings.Repeat("Ana"+strings.Repeat(";7,5", 16)+"\n", 2500), matrixfile.Browser, "", 2500, 16},
		{strings.Repeat(strings.Repeat("1.5 ", 10)+"\n", 20_000), matrixfile.CommandLine, "", 20_000, 10},
		{ratings.String(), matrixfile.CommandLine, matrixfile.Yes, 943, 1682},
	} {
		table, err := matrixfile.Read([]byte(c.text), c.limits, matrixfile.Options{Long: c.long})
		if err != nil || table.Rows() != c.rows || table.Cols() != c.cols {
			t.Errorf("%d × %d: got %d × %d, %v", c.rows, c.cols, table.Rows(), table.Cols(), err)
		}
	}
	_, err := matrixfile.Read([]byte(ratings.String()), matrixfile.CommandLine, matrixfile.Options{})
	if err == nil || !strings.Contains(err.Error(), "just one entry") {
		t.Errorf("ratings with no flag: %v", err)
	}
}

func TestARoleForWhatIsNotThereIsRefused(t *testing.T) {
	roles := map[int]matrixfile.Role{3: matrixfile.LeftOut}
	for _, options := range []matrixfile.Options{{Rows: roles}, {Columns: roles}} {
		_, err := matrixfile.Read([]byte("1;2\n3;4"), matrixfile.Browser, options)
		if err == nil || !strings.Contains(err.Error(), "the last is 2") {
			t.Errorf("%v: err = %v", options, err)
		}
	}
}
