package matrixfile

import (
	"regexp"
	"slices"
	"strings"
)

// What the label of a row may say, with no accents, if the row is about the others.
var (
	totals     = regexp.MustCompile(`^((grand )?tota(l|ls|is)|medias?|mean|average|soma|sum)( geral| da turma)?$`)
	statistics = regexp.MustCompile(
		`^(m(ax|in)(im[oa]|imum)?|(maior|menor) nota|mediana?|desvio( padrao)?|dp|std|variancia)$`)
	weights = regexp.MustCompile(`^(pesos?|pontos|nota maxima|weights?|points( possible)?)$`)
)

func (r *Row) isNamed(names *regexp.Regexp) bool {
	return names.MatchString(strings.Join(wordsOf(r.Cells[r.firstFilled()]), " "))
}

// leaveOutSummaries takes the totals at the foot of a table with a header. It hesitates
// over other statistics there, and over weights at its top, since either may be data.
func (s *Sheet) leaveOutSummaries(rows []*Row) error {
	if rows[0].Role != Labels {
		return nil
	}
	for k := len(rows) - 1; k > 1 && rows[k].Role != Numbers; k-- {
		if rows[k].Role == "" && rows[k].isNamed(statistics) {
			return askIfSummary(rows[k])
		}
		if !rows[k].isNamed(totals) {
			break
		}
		s.leaveOut(rows[k])
	}
	top := slices.IndexFunc(rows, func(r *Row) bool { return r.Role == "" || r.Role == Numbers })
	if top > 0 && rows[top].Role == "" && rows[top].isNamed(weights) && namesRows(rows[0].Text(rows[0].firstFilled())) {
		return askIfSummary(rows[top])
	}
	return nil
}

// askIfUnnamedSummary hesitates over a last row that is the only one with no label.
func (s *Sheet) askIfUnnamedSummary() error {
	rows, labels := s.rowsWith("", Numbers), s.columnsWith(Labels)
	if len(rows) < 3 || labels == nil {
		return nil
	}
	unnamed := slices.IndexFunc(rows, func(r *Row) bool { return joinLabels(textsAt(r.Cells, labels)) == "" })
	if unnamed == len(rows)-1 && rows[unnamed].Role == "" {
		return askIfSummary(rows[unnamed])
	}
	return nil
}

func askIfSummary(r *Row) error {
	keep := answer("row-of-data", RoleSetting(RowSetting, r.Line, Numbers))
	return ask("summary-or-row", r.Line, 0, "", skipRow(r.Line), keep)
}
