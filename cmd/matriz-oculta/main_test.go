package main

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/testkit"
)

func command(t testing.TB, input string, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	err := run(t.Context(), args, console{strings.NewReader(input), &out, io.Discard})
	return out.String(), err
}

func succeed(t testing.TB, args ...string) string {
	t.Helper()
	out, err := command(t, "", args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// oneLine puts one space for each run of white space, so that a table's padding does not matter.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestComplete(t *testing.T) {
	const input, want = "?,5\n1,5\n", "3.6666666666666665,5\n1,5\n"
	if got, err := command(t, input, "complete", "--strategy", "media-global", "-"); got != want || err != nil {
		t.Errorf("from standard input: %q, %v", got, err)
	}
	path := filepath.Join(t.TempDir(), "m.csv")
	if err := os.WriteFile(path, []byte(input), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := succeed(t, "complete", path, "--strategy", "media-global"); got != want {
		t.Errorf("from a file: %q", got)
	}
}

func TestTournamentFormats(t *testing.T) {
	args := []string{"tournament", "--draws", "2", "--hidden", "50", "--strategies", "media-linha,vizinhas", "--format"}
	rows, err := csv.NewReader(strings.NewReader(succeed(t, append(args, "csv")...))).ReadAll()
	const header = "matrix,strategy,draw,rmse,relative,ms,error"
	if err != nil || len(rows) != 1+12*2*2 || strings.Join(rows[0], ",") != header {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	exactOnStripes := func(r []string) bool { return strings.Join(r[:5], ",") == "listras,media-linha,1,0,0" }
	if !slices.ContainsFunc(rows, exactOnStripes) {
		t.Errorf("no exact result on the stripes in %v", rows)
	}

	var records []record
	err = json.Unmarshal([]byte(succeed(t, append(args, "json")...)), &records)
	if err != nil || len(records) != len(rows)-1 {
		t.Fatalf("%d records, %v", len(records), err)
	}
	for k, r := range records {
		if r.Relative.String() != rows[k+1][4] {
			t.Errorf("JSON has %+v where CSV has %v", r, rows[k+1])
		}
	}

	table := oneLine(succeed(t, "tournament"))
	if !strings.Contains(table, "listras 1.052 0.000 * 1.115 0.000 * 0.000 *") {
		t.Errorf("table: %s", table)
	}
}

func TestNumPyReadsTheExportedBank(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "bank")
	succeed(t, "export", dir)
	check := exec.CommandContext(t.Context(), testkit.Python(t), "-c", `
import numpy as np
for n in range(1, 13):
    truth, seen, mask = (np.load(f"{part}_{n:02d}.npy") for part in ("gabarito", "observada", "mascara"))
    assert (truth.dtype, seen.dtype, mask.dtype) == (np.float64, np.float64, np.int64)
    assert np.array_equal(np.where(mask == 1, truth, np.nan), seen, equal_nan=True)
    if n <= 2: print(truth.shape, truth[1, 2], (mask == 0).sum())`)
	check.Dir = dir
	if out, err := check.CombinedOutput(); err != nil || oneLine(string(out)) != "(8, 6) 3.0 14 (8, 8) 6.0 19" {
		t.Errorf("%s: %v", out, err)
	}
}

func TestExportKeepsOtherFilesUnlessForced(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "export", dir)
	succeed(t, "export", dir)
	if _, err := command(t, "", "export", dir, "--draw", "1"); err == nil || !strings.Contains(err.Error(), "--force") {
		t.Errorf("err = %v", err)
	}
	succeed(t, "export", dir, "--draw", "1", "--force")
}

func TestFailuresNameTheirCauseInOneLine(t *testing.T) {
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()

	for args, want := range map[string]string{
		"--addr " + taken.Addr().String():           "is in use",
		"serve --addr 8080":                         "HOST:PORT",
		"complete --strategy x -":                   "choose from media-global",
		"--public-url lab.example/x":                "no path",
		"complete -":                                "--strategy",
		"complete --strategy efeitos -":             "no known entry",
		"complete --strategy efeitos missing.x":     "missing.x",
		"tournament --hidden 33":                    "steps of 5",
		"tournament --rank 2":                       "svd and als",
		"complete --strategy als -  --output x.txt": ".xlsx",
		"tournament --bank . --draws 2":             "own masks",
		"tournament --bank nowhere":                 "nowhere",
		"tournament --solution none.py":             "none.py",
		"complete --strategy als --rank 7 testdata/practice/observada_03.npy": "shorter side",
		"tournament --draws 0":                  "--draws must be",
		"tournament --format xml":               "--format",
		"export --draw=-1 x":                    "--draw must be",
		"complete --strategy efeitos --row 2 -": "2:skip",
		"torneio":                               "torneio",
	} {
		out, err := command(t, "?,?\n", strings.Fields(args)...)
		if err == nil || out != "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: printed %q, failed with %v; want %q", args, out, err, want)
		}
	}
}

func TestCompleteKeepsLabelsAndTakesAMask(t *testing.T) {
	dir := t.TempDir()
	table := testkit.File(t, dir, "t.csv", "UF;a;b\nSP;1,5;9\nRJ;2;4\n")
	mask := testkit.File(t, dir, "m.txt", "[[1 0]\n [1 1]]")
	const want = "UF,a,b\nSP,1.5,4\nRJ,2,4\n"
	args := []string{"complete", table, "--strategy", "media-coluna", "--mask", mask}
	if got := succeed(t, args...); got != want {
		t.Errorf("got %q", got)
	}
	for name, want := range map[string]string{"o.xlsx": want, "o.CSV": want, "o.npy": "1.5,4\n2,4\n"} {
		succeed(t, append(args, "--output", filepath.Join(dir, name))...)
		if got := succeed(t, "complete", filepath.Join(dir, name), "--strategy", "media-global"); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	if _, err := command(t, "", append(args, "--output", table)...); err == nil {
		t.Error("the input was replaced")
	}
}

func TestAQuestionGivesTheFlagsThatAnswerIt(t *testing.T) {
	for _, c := range []struct{ input, flag, want string }{
		{"a;b\n1;2\n3;-9999\n5;6\n", "--missing=-9999", "a,b\n1,2\n3,4\n5,6\n"},
		{"a;b\n1;2\n3;-9999\n5;6\n", "--known=-9999", "a,b\n1,2\n3,-9999\n5,6\n"},
		{"a;b\n1;2\n3;faltou\n5;6\n", "--missing=faltou", "a,b\n1,2\n3,4\n5,6\n"},
		{"1,5\n2,25\n3,5\n", "--decimal-comma=yes", "1.5\n2.25\n3.5\n"},
		{
			"Ana,Up,5\nAna,Rio,3\nBia,Up,4\nCaio,Rio,1\nCaio,Up,3\n",
			"--long=yes",
			",Up,Rio\nAna,5,3\nBia,4,2\nCaio,3,1\n",
		},
	} {
		args := []string{"complete", "--strategy", "media-coluna", "-"}
		if _, err := command(t, c.input, args...); err == nil || !strings.Contains(err.Error(), c.flag) {
			t.Errorf("%q failed with %v; want %s", c.input, err, c.flag)
		}
		for _, flag := range [][]string{{c.flag}, strings.Split(c.flag, "=")} {
			if got, err := command(t, c.input, append(args, flag...)...); got != c.want || err != nil {
				t.Errorf("%q with %s: %q, %v", c.input, flag, got, err)
			}
		}
	}
}

func TestEveryKindOfNumPyArrayIsRead(t *testing.T) {
	save := exec.CommandContext(t.Context(), testkit.Python(t), "-c", `
import numpy as np
for n, kind in enumerate(["?", "u1", "i2", ">i4", "u8", "f4", ">f8"]):
    np.save(f"c{n}", np.array([[1, 0, 1], [0, 0, 1]], dtype=kind))
    np.save(f"f{n}", np.array([[1, 0, 1], [0, 0, 1]], dtype=kind, order="F"))
for version in (2, 3):
    with open(f"v{version}.npy", "wb") as file:
        np.lib.format.write_array(file, np.array([[1, 0, 1], [0, 0, 1]]), (version, 0))`)
	save.Dir = t.TempDir()
	out, err := save.CombinedOutput()
	files, _ := filepath.Glob(filepath.Join(save.Dir, "*.npy"))
	if err != nil || len(files) != 16 {
		t.Fatalf("%s: %v", out, err)
	}
	for _, file := range files {
		if got := succeed(t, "complete", "--strategy", "media-global", file); got != "1,0,1\n0,0,1\n" {
			t.Errorf("%s: %q", file, got)
		}
	}
}

func TestASolutionThatFailsSomewhereIsNotRanked(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "export", dir)
	solution := testkit.File(t, dir, "equipe.py", `import numpy as np
def principal(o, m):
    assert o.shape != (8, 6)
    return np.where(m, o, np.nanmean(o, axis=1, keepdims=True))`)
	args := []string{
		"tournament", "--bank", dir, "--strategies", "media-global",
		"--python", testkit.Python(t), "--solution", solution,
	}
	table := oneLine(succeed(t, args...))
	if !strings.Contains(table, "01 1.139 * failed") || !strings.Contains(table, "place 1 —") {
		t.Errorf("table: %s", table)
	}
	rows := succeed(t, append(args, "--format", "csv")...)
	const failed, exact = "01,principal,0,,,,Error in line 3: AssertionError", "05,principal,0,0,0,"
	if !strings.Contains(rows, failed) || !strings.Contains(rows, exact) {
		t.Errorf("CSV: %s", rows)
	}
}
