package matrixfile_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
)

func samples(t testing.TB) map[string][]byte {
	t.Helper()
	paths, _ := filepath.Glob("testdata/files/*")
	files := map[string][]byte{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = content
	}
	return files
}

func read(content []byte) (matrixfile.Table, error) {
	return matrixfile.Read(content, matrixfile.Browser, matrixfile.Options{})
}

func asCSV(t *testing.T, table matrixfile.Table) string {
	t.Helper()
	var out strings.Builder
	if err := matrixfile.WriteCSV(&out, table, ','); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", "/")
}

func TestEverySampleGivesTheSameTable(t *testing.T) {
	files := samples(t)
	var want struct {
		Rows, Columns []string
		Observed      [][]*float64
	}
	if err := json.Unmarshal(files["expected.json"], &want); err != nil {
		t.Fatal(err)
	}
	numbers := matrix.Generate(5, 4, func(i, j int) float64 {
		if want.Observed[i][j] == nil {
			return math.NaN()
		}
		return *want.Observed[i][j]
	})
	causes := map[string]string{
		"refuse-empty.csv":            "empty",
		"refuse-nothing-known.csv":    "no known entry",
		"refuse-ragged-line-3.csv":    "line 3 has 6 cells",
		"refuse-three-dimensions.npy": "3 dimensions",
		"refuse-word-in-line-3.csv":   "line 3, column 3: “doze”",
	}
	delete(files, "expected.json")
	for name, content := range files {
		table, err := read(content)
		if strings.HasPrefix(name, "refuse-") {
			if err == nil || causes[name] == "" || !strings.Contains(err.Error(), causes[name]) {
				t.Errorf("%s: err = %v", name, err)
			}
			continue
		}
		rows, columns := want.Rows, want.Columns
		if name == "years-as-header.csv" {
			columns = []string{"2020", "2021", "2022", "2023"}
		} else if strings.Contains(name, "np") || strings.HasPrefix(name, "num") || strings.HasPrefix(name, "p") {
			rows, columns = nil, nil
		}
		sameLabels := slices.Equal(table.RowLabels, rows) && slices.Equal(table.ColLabels, columns)
		if err != nil || fmt.Sprint(table.Matrix) != fmt.Sprint(numbers) || !sameLabels {
			t.Errorf("%s: %v, %v", name, table, err)
		}
	}
}

// testdata/texts.json has pairs of a text and what it reads as: its CSV with "/"
// between lines, or "!" and a part of the refusal.
func TestTextsAsPeopleWriteThem(t *testing.T) {
	content, err := os.ReadFile("testdata/texts.json")
	var cases map[string][2]string
	if err != nil || json.Unmarshal(content, &cases) != nil {
		t.Fatal("unreadable cases: ", err)
	}
	for name, c := range cases {
		table, err := read([]byte(c[0]))
		if cause, refused := strings.CutPrefix(c[1], "!"); refused {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: err = %v, want %q", name, err, cause)
			}
		} else if err != nil || asCSV(t, table) != c[1] {
			t.Errorf("%s: got %v, %v; want %q", name, table, err, c[1])
		}
	}
}

func TestOptionsSettleWhatIsOpen(t *testing.T) {
	for _, c := range []struct {
		text    string
		options matrixfile.Options
		want    string
	}{
		{"1.234\t5", matrixfile.Options{DecimalComma: matrixfile.Yes}, "1234,5"},
		{"1.234\t5", matrixfile.Options{DecimalComma: matrixfile.No}, "1.234,5"},
		{"1,5\n2,5", matrixfile.Options{DecimalComma: matrixfile.Yes}, "1.5/2.5"},
		{"a,1,2,3\nb,2,4,6", matrixfile.Options{Header: matrixfile.No}, "a,1,2,3/b,2,4,6"},
	} {
		table, err := matrixfile.Read([]byte(c.text), matrixfile.Browser, c.options)
		if err != nil || asCSV(t, table) != c.want {
			t.Errorf("%q: %v, %v", c.text, table, err)
		}
	}
	labelled := matrixfile.Options{Header: matrixfile.Yes, Labels: matrixfile.Yes}
	table, err := matrixfile.Read([]byte("7,8\n1,2"), matrixfile.Browser, labelled)
	if err != nil || fmt.Sprint(table.Entries(), table.RowLabels, table.ColLabels) != "[2] [1] [8]" {
		t.Errorf("%v, %v", table, err)
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	table := matrixfile.Table{
		Matrix:    matrix.FromRows([]float64{0.333333333333333, -2e-9}, []float64{1234.5, 0}),
		Corner:    "a;b",
		RowLabels: []string{`"x"`, "v1.2"},
		ColLabels: []string{"ç", "d,e"},
	}
	for name, write := range map[string]func(io.Writer, matrixfile.Table) error{
		"xlsx":       matrixfile.WriteXLSX,
		"commas":     func(w io.Writer, t matrixfile.Table) error { return matrixfile.WriteCSV(w, t, ',') },
		"semicolons": func(w io.Writer, t matrixfile.Table) error { return matrixfile.WriteCSV(w, t, ';') },
	} {
		var file bytes.Buffer
		if err := write(&file, table); err != nil {
			t.Fatal(err)
		}
		if got, err := read(file.Bytes()); err != nil || fmt.Sprint(got) != fmt.Sprint(table) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
	table.RowLabels = []string{"=1+1", "-3"}
	if got := asCSV(t, table); !strings.Contains(got, "/'=1+1,") || !strings.Contains(got, "/-3,") {
		t.Errorf("labels in %s", got)
	}
}

func TestSmallFilesThatClaimToBeHugeAreRefused(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	header := &zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40}
	if _, err := archive.CreateRaw(header); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	npy := samples(t)["float64.npy"]
	for want, content := range map[string][]byte{
		"unpacks":       bomb.Bytes(),
		"40000 entries": bytes.Replace(npy, []byte("(5, 4), }          "), []byte("(99999, 999999), } "), 1),
		"damaged":       []byte("\x93NUMPY\x02\x00\xff\xff\xff\x7f{}"),
		"limit":         bytes.Repeat([]byte("1,"), 1_000_000),
	} {
		if _, err := read(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}

func TestBanks(t *testing.T) {
	bank := func(change func(fstest.MapFS)) ([]matrixfile.BankCase, error) {
		files := fstest.MapFS{"__MACOSX/._x_01_gabarito.npy": {}}
		for number, truth := range map[string]matrix.Matrix{
			"01": matrix.FromRows([]float64{1, 2}),
			"02": matrix.FromRows([]float64{3, 4, 5}),
		} {
			three, err := matrixfile.BankCase{Number: number, Truth: truth, Observed: truth.Hide(matrix.Cell{})}.Files()
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range three {
				files["banco/"+f.Name] = &fstest.MapFile{Data: f.Content}
			}
		}
		change(files)
		found, err := matrixfile.BankFolder(files)
		if err != nil {
			t.Fatal(err)
		}
		cases, _, err := matrixfile.ReadBank(found, matrixfile.Browser)
		return cases, err
	}
	cases, err := bank(func(files fstest.MapFS) {
		files["X_02_Gabarito.npy"] = files["banco/gabarito_02.npy"]
		delete(files, "banco/gabarito_02.npy")
	})
	const both = "[{01 {1 2 [1 2]} {1 2 [NaN 2]}} {02 {1 3 [3 4 5]} {1 3 [NaN 4 5]}}]"
	if got := fmt.Sprint(cases); err != nil || got != both {
		t.Errorf("%s, %v", got, err)
	}
	replace := func(name, with string) func(fstest.MapFS) {
		return func(f fstest.MapFS) { f["banco/"+name] = f["banco/"+with] }
	}
	for want, change := range map[string]func(fstest.MapFS){
		"mascara_02.npy is missing":       func(f fstest.MapFS) { delete(f, "banco/mascara_02.npy") },
		"mascara_01.npy: it is 1 × 3":     replace("mascara_01.npy", "mascara_02.npy"),
		"mascara_01.npy: row 1, column 2": replace("mascara_01.npy", "gabarito_01.npy"),
		"no file named like":              func(f fstest.MapFS) { clear(f) },
	} {
		if _, err := bank(change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}
