package teamcode_test

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/teamcode"
	"matrizoculta/internal/testkit"
)

const opening = "import numpy as np\ndef principal(observada, mascara):\n"

var (
	narrow = matrix.FromRows([]float64{1, math.NaN()})
	wide   = matrix.FromRows([]float64{1, 3, math.NaN()})
)

func open(t *testing.T, printed io.Writer, paths ...string) *teamcode.Set {
	t.Helper()
	set, err := teamcode.Open(paths, testkit.Python(t), printed)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	return set
}

// openSource opens a file with that code, and discards what it prints.
func openSource(t *testing.T, source string) *teamcode.Set {
	t.Helper()
	return open(t, io.Discard, testkit.File(t, t.TempDir(), "equipe.py", source))
}

func answer(set *teamcode.Set, observed matrix.Matrix) string {
	fit, err := set.Strategies()[0].Fit(observed)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(fit.Completed.Entries())
}

type lockedLog struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedLog) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func TestItIsCalledAsTheCourseCallsIt(t *testing.T) {
	dir, printed := t.TempDir(), &lockedLog{}
	testkit.File(t, dir, "apoio.py", "SETE = 7")
	const preamble = "import os\nfrom apoio import SETE\nprint('loading')\n"
	set := open(t, printed, testkit.File(t, dir, "equipe.py", preamble+opening+`
    assert (observada.dtype, mascara.dtype) == (np.float64, np.int64)
    assert mascara.tolist() == [[1, 0]] and np.isnan(observada[0, 1]) and observada[0, 0] == 1
    print('{"cause": "forged"}'); os.write(1, b"raw\n")
    observada[:] = mascara[:] = 99
    return [[5, SETE]]
if __name__ == "__main__":
    raise SystemExit`))
	for range 2 {
		if got := answer(set, narrow); got != "[1 7]" {
			t.Errorf("got %s", got)
		}
	}
	set.Close()
	if got := printed.text.String(); !strings.Contains(got, "loading") || strings.Count(got, "forged") != 2 {
		t.Errorf("printed %q", got)
	}
}

func TestTheStarterFileWorks(t *testing.T) {
	for _, l := range i18n.Languages() {
		if got := answer(openSource(t, l.T("guide.starter")), wide); got != "[1 3 2]" {
			t.Errorf("%s: %s", l.Code, got)
		}
	}
}

func TestAFailureIsExplainedAndTheNextMatrixStillRuns(t *testing.T) {
	for fault, want := range map[string]string{
		"1 / 0":                            "Error in line 4: ZeroDivisionError",
		"np.load('/home/ana maria/x.npy')": "directory: 'x.npy'",
		"input()":                          "line 4: EOFError",
		"raise SystemExit(3)":              "line 4: SystemExit",
		"while True: pass":                 "more than 2 s",
		"import os; os.abort()":            "ended without an answer",
		"return":                           "returned nothing",
		"return 1.5":                       "a single number",
		"return observada, mascara":        "several matrices",
		"np.linalg.inv(np.zeros((2, 2)))":  "line 4: LinAlgError: Singular matrix. The functions of np.linalg",
		"return observada.T":               "shape (2, 1) instead of (1, 2)",
		"return [[1], [2, 3]]":             "matrix of real numbers",
		"return observada * 1j":            "matrix of real numbers",
		"return observada":                 "NaN, infinity or a huge number in row 1, column 2",
		"return [[np.inf, 1]]":             "row 1, column 1",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			body := "    if observada.size == 2:\n        " + fault + "\n    return np.nan_to_num(observada)"
			set := openSource(t, opening+body)
			if got := answer(set, narrow); !strings.Contains(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
			if got := answer(set, wide); got != "[1 3 0]" {
				t.Errorf("the next matrix: %s", got)
			}
		})
	}
}

func TestAFileThatDoesNotLoadIsExplained(t *testing.T) {
	for source, want := range map[string]string{
		"\ndef principal(a, b)\n    return a": "Syntax error in line 2",
		"def Principal(a, b): return a":       "no function named principal",
		"\n\nimport nada":                     "line 3: ModuleNotFoundError",
	} {
		if got := answer(openSource(t, source), narrow); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	dir := t.TempDir()
	path := testkit.File(t, dir, "equipe.py", opening+"    return 0")
	noPython, _ := teamcode.Open([]string{path}, filepath.Join(dir, "no-python"), io.Discard)
	if got := answer(noPython, narrow); !strings.Contains(got, "Python was not found") {
		t.Errorf("with no Python: %s", got)
	}
	set := open(t, io.Discard, path)
	t.Setenv("PYTHONPATH", filepath.Dir(testkit.File(t, t.TempDir(), "numpy.py", "raise ImportError")))
	if got := answer(set, narrow); !strings.Contains(got, "has no NumPy") {
		t.Errorf("with no NumPy: %s", got)
	}
}

func TestSeveralFilesAreNamedApart(t *testing.T) {
	a, b := t.TempDir(), t.TempDir()
	set := open(t, io.Discard,
		testkit.File(t, a, "versão 1.py", ""),
		testkit.File(t, b, "versão 1.py", ""),
		testkit.File(t, a, "auto.py", ""),
	)
	if got := set.Strategies().IDs(); !slices.Equal(got, []string{"versão-1", "versão-1-2", "auto-2"}) {
		t.Errorf("ids %q", got)
	}
}

func TestSavingByRenamingIsSeen(t *testing.T) {
	dir := t.TempDir()
	path := testkit.File(t, dir, "equipe.py", opening+"    return [[0, 0]]")
	set := open(t, io.Discard, path)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := set.Watch(ctx); err != nil {
		t.Fatal(err)
	}
	for n := range 3 {
		if got, want := answer(set, narrow), fmt.Sprintf("[1 %d]", n); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		_, changed := set.Version()
		saved := testkit.File(t, dir, "equipe.tmp", fmt.Sprintf("%s    return [[0, %d]]", opening, n+1))
		if err := os.Rename(saved, path); err != nil {
			t.Fatal(err)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			t.Fatal("the save was not seen")
		}
	}
}

func TestANaNFromAnEmptyLineSaysSo(t *testing.T) {
	hole := math.NaN()
	observed := matrix.FromRows([]float64{1, hole}, []float64{hole, hole})
	for axis, want := range []string{
		"in column 2 (counting from 1), which has no known entry",
		"in row 2 (counting from 1), which has no known entry",
	} {
		code := fmt.Sprintf("    return np.where(mascara, observada, np.nanmean(observada, %d, keepdims=True))", axis)
		if got := answer(openSource(t, opening+code), observed); !strings.Contains(got, want) {
			t.Errorf("axis %d: %s", axis, got)
		}
	}
}
