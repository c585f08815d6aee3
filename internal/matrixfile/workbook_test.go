package matrixfile_test

import (
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"matrizoculta/internal/matrixfile"
)

// These were typed into LibreOffice 7.4 in Portuguese and saved from it. They have
// merged headings, a hidden row, formulas, errors, a number kept as text, dates and money.
func TestWhatLibreOfficeSavesInPortuguese(t *testing.T) {
	const header = "Nome,1º bimestre · P1,1º bimestre · P2,2º bimestre · P1,2º bimestre · P2/"
	for name, want := range map[string]struct {
		reads string
		notes []string
	}{
		"turma.xlsx": {
			header + "Ana,7.25,8,NaN,7.625/Bia,5.799,NaN,6,6/João,9.5,10,NaN,4",
			[]string{"hidden rows were read too (no. 6)", "line 1 ", "line 10", "line 8", "column 1"},
		},
		"turma.csv": {
			header + "Ana,7.3,8,NaN,7.6/Bia,5.8,NaN,6,6/João,9.5,10,NaN,4",
			[]string{"line 1 ", "line 10", "line 8", "column 1"},
		},
		"vendas.xlsx": {
			"Dia,Receita,Margem,Vento/2024-02-01,1200.5,0.125,3/2024-02-02,0,NaN,4.25/2024-02-03,-1000,0.08,NaN",
			nil,
		},
	} {
		content, err := os.ReadFile("testdata/libreoffice/" + name)
		if err != nil {
			t.Fatal(err)
		}
		table, err := read(content)
		if err != nil || asCSV(t, table) != want.reads {
			t.Errorf("%s: %v, %v", name, table, err)
		}
		wantNotes(t, name, table, want.notes...)
	}
}

type fatal interface{ Fatal(args ...any) }

// workbookOf saves rows from a corner on. A text that starts with = is a formula with no stored value.
func workbookOf(t fatal, row, column int, rows [][]any, change ...func(*excelize.File) error) []byte {
	book := excelize.NewFile()
	defer book.Close()
	for i, cells := range rows {
		for j, value := range cells {
			name, err := excelize.CoordinatesToCellName(column+j, row+i)
			if text, _ := value.(string); err == nil && strings.HasPrefix(text, "=") {
				err = book.SetCellFormula("Sheet1", name, text[1:])
			} else if err == nil && value != nil {
				err = book.SetCellValue("Sheet1", name, value)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, apply := range change {
		if err := apply(book); err != nil {
			t.Fatal(err)
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestOnlyAWorkbooksTextIsInDoubt(t *testing.T) {
	content := workbookOf(t, 1, 1, [][]any{{1.234, "1.234"}, {2.5, nil}})
	table, used, err := readAnswering(content, "decimal-comma=yes")
	if err != nil || len(used) != 1 || asCSV(t, table) != "1.234,1234/2.5,NaN" {
		t.Errorf("%v, %v, %v", table, used, err)
	}
}

func TestFormulasAreComputedIfTheirCostIsKnown(t *testing.T) {
	for formula, want := range map[string]string{
		"=AVERAGE(A1:B1)*2":     "1,2,3",
		"=ROUND(SUM(A:A)/3, 2)": "1,2,0.33",
		"=A1/0":                 "1,2,NaN",
		`=IF(A1>5, 1, "")`:      "1,2",
		"=SUM(A2:XFD999999)":    "",
		`=LEN(REPT("x", 9))`:    "",
		"=A1&B1":                "",
		"=Named":                "",
	} {
		table, err := read(workbookOf(t, 1, 1, [][]any{{1, 2, formula}}))
		if want == "" && (err == nil || !strings.Contains(err.Error(), "line 1, column 3 has no stored value")) {
			t.Errorf("%s: %v, %v", formula, table, err)
		}
		if want != "" && (err != nil || !strings.HasPrefix(asCSV(t, table), want)) {
			t.Errorf("%s: %v, %v", formula, table, err)
		}
	}
}

func TestACellFarFromTheTableIsRefusedBeforeItIsLaidOut(t *testing.T) {
	far := func(book *excelize.File) error { return book.SetCellValue("Sheet1", "XFD5000", 1) }
	_, err := matrixfile.Read(workbookOf(t, 1, 1, [][]any{{1, 2}}, far), matrixfile.Browser, matrixfile.Options{})
	if err == nil || !strings.Contains(err.Error(), "far from the table") {
		t.Errorf("err = %v", err)
	}
}
