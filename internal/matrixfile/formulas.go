package matrixfile

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"matrizoculta/internal/i18n"
)

// A formula is a program, so only those whose cost can be foreseen are computed.
const (
	maxFormulas      = 20_000
	maxFormulaLength = 1000
	computeWithin    = 10 * time.Second
)

var plainFunctions = strings.Fields(`SUM SUMSQ SUMPRODUCT SUMIF PRODUCT AVERAGE AVERAGEIF MEDIAN MIN MAX LARGE SMALL
	COUNT COUNTA COUNTIF STDEV STDEVP STDEV.S STDEV.P VAR VARP ABS SIGN INT TRUNC ROUND ROUNDUP ROUNDDOWN MOD
	SQRT POWER EXP LN LOG LOG10 PI SIN COS TAN IF IFERROR AND OR NOT NA TRUE FALSE ISBLANK ISNUMBER
	VLOOKUP HLOOKUP INDEX MATCH ROW COLUMN DATE`)

// compute returns the value of a formula for which none is stored.
func (book *workbook) compute(sheet string, line, column int) (string, error) {
	uncomputed := refusal("formula", i18n.Args{"Line": line, "Column": column})
	if book.computeBy.IsZero() {
		if !book.isSafeToCompute() {
			return "", uncomputed
		}
		book.computeBy = time.Now().Add(computeWithin)
	}
	name, _ := excelize.CoordinatesToCellName(column, line) // it was read from one
	value, err := book.CalcCellValue(sheet, name, excelize.Options{RawCellValue: true})
	if err != nil { // such as #DIV/0!, which is a hole as it would be if it were stored
		value = err.Error()
		if !slices.Contains([]string{"#DIV/0!", "#N/A"}, value) {
			return "", uncomputed
		}
	}
	if time.Now().After(book.computeBy) {
		return "", uncomputed
	}
	return value, nil
}

// isSafeToCompute looks at every sheet, since a formula may lead to any other.
func (book *workbook) isSafeToCompute() bool {
	var formulas []string
	extent := 0
	for _, name := range book.GetSheetList() {
		o, err := book.outlineOf(name)
		if err != nil {
			return false
		}
		formulas, extent = append(formulas, o.formulas...), extent+o.extent
	}
	if extent > Browser.WorkbookCells || len(formulas) > maxFormulas {
		return false
	}
	total := 0
	for _, formula := range formulas {
		cells, ok := cellsRead(formula, extent)
		total += cells
		if !ok || cells > Browser.WorkbookCells || total > 25*Browser.WorkbookCells {
			return false
		}
	}
	return true
}

var (
	oneCell     = regexp.MustCompile(`^[A-Z]{1,3}\d+$`)
	wholeColumn = regexp.MustCompile(`^([A-Z]{1,3}):([A-Z]{1,3})$`)
)

// cellsRead returns at most how many cells a formula reads, or false if it has
// more than arithmetic and plain functions.
func cellsRead(formula string, extent int) (cells int, ok bool) {
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(formula) {
		name := strings.ToUpper(token.TValue)
		switch {
		case token.TSubType == efp.TokenSubTypeConcatenation:
			return 0, false
		case token.TType == efp.TokenTypeFunction && token.TSubType == efp.TokenSubTypeStart:
			if !slices.Contains(plainFunctions, strings.TrimPrefix(name, "_XLFN.")) {
				return 0, false
			}
		case token.TSubType == efp.TokenSubTypeRange:
			reference := strings.ReplaceAll(name[strings.LastIndex(name, "!")+1:], "$", "")
			column := wholeColumn.FindStringSubmatch(reference)
			a, err := parseArea(reference)
			switch {
			case strings.Count(name, "!") > 1:
				return 0, false
			case oneCell.MatchString(reference):
				cells++
			case column != nil && column[1] == column[2]:
				cells += extent
			case err == nil:
				cells += (a.bottom - a.top + 1) * (a.right - a.left + 1)
			default:
				return 0, false
			}
		}
	}
	return cells, len(formula) <= maxFormulaLength
}
