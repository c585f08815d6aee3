package matrixfile_test

import (
	"strings"
	"testing"

	"matrizoculta/internal/matrixfile"
)

func TestReadCSV(t *testing.T) {
	const table = "1.5,NaN,0\n-2,4,NaN\n"
	for name, c := range map[string]struct{ text, want string }{
		"plain":            {"1.5,,0\n-2,4,?\n", table},
		"Excel in Brazil":  {"\uFEFF1,5;;0\r\n-2;4;\r\n", table},
		"tabs":             {"1,5\t\t0\n-2\t4\t\n", table},
		"quoted":           {"\"1,5\",nan,0\n−2,4,NAN", table},
		"spaces and blank": {"\n 1.5 , , 0\n  \n-2, 4, ?\n\n", table},
		"a hidden row":     {"1,2\n,\n", "1,2\nNaN,NaN\n"},
		"one column":       {"\n1\n\n3\n\n", "1\nNaN\n3\n"},
		"three decimals":   {"1,234;5\n", "1.234,5\n"},
	} {
		m, err := matrixfile.ReadCSV(strings.NewReader(c.text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got strings.Builder
		if err := matrixfile.WriteCSV(&got, m); err != nil || got.String() != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got.String(), err, c.want)
		}
	}
}

func TestReadCSVNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "empty",
		"\n\n":                      "empty",
		"1,2\n\n3,4,5\n":            "line 3 has 3 cells, but line 1 has 2",
		"1,2\n3,doze\n":             `line 2, column 2: "doze" is not a number`,
		"1,inf\n":                   `"inf" is not a number`,
		"1,1e200\n":                 "over the limit",
		"1.234;2,5\n":               "different decimal marks",
		"1.234;987\n":               "could mark decimals or thousands",
		strings.Repeat("1\n", 5001): "over the limit of 5000 rows",
	} {
		if _, err := matrixfile.ReadCSV(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: err = %v, want %q", text, err, want)
		}
	}
}
