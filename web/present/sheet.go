package present

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/view"
)

// How much of a large sheet a page shows.
const sheetCells, sheetColumns = 8000, 60

// excerptOf returns, in order, the indexes to show of count lines: the first, the last, and those that stand out.
func excerptOf(count, most int, standsOut func(k int) bool) (shown []int) {
	const last, mostOutstanding = 3, 40
	outstanding := 0
	for k := range count {
		switch {
		case k < most-last || k >= count-last:
		case outstanding < mostOutstanding && standsOut(k):
			outstanding++
		default:
			continue
		}
		shown = append(shown, k)
	}
	return shown
}

// sheet draws a file as it was sent. The refusal, if any, may be about one of its rows, columns or cells.
func (p Presenter) sheet(s *matrixfile.Sheet, refusal error) view.Sheet {
	asked, ok := errors.AsType[*matrixfile.Question](refusal)
	if !ok {
		asked = &matrixfile.Question{}
	}
	columns := excerptOf(len(s.Columns), sheetColumns, func(j int) bool {
		return s.Number(j) == asked.Column || roleOf(s.Columns[j]) != matrixfile.Numbers
	})
	rows := excerptOf(len(s.Rows), sheetCells/max(len(columns), 16), func(i int) bool {
		return s.Rows[i].Line == asked.Line || roleOf(s.Rows[i].Role) != matrixfile.Numbers
	})
	v := p.sheetPart(s, rows, columns, asked)
	if len(rows) < len(s.Rows) || len(columns) < len(s.Columns) {
		v.Note = p.T("sheet.excerpt")
	}
	return v
}

func (p Presenter) sheetPart(s *matrixfile.Sheet, rows, columns []int, asked *matrixfile.Question) (v view.Sheet) {
	for k, j := range columns {
		role := roleOf(s.Columns[j])
		line := p.sheetLine(matrixfile.ColumnSetting, s.Number(j), role, nextRole(role, !s.Long))
		line.AfterGap = k > 0 && columns[k-1] != j-1
		v.Columns = append(v.Columns, line)
	}
	// Only the first row that is not left out can become the header.
	top := slices.IndexFunc(s.Rows, func(r *matrixfile.Row) bool { return r.Role != matrixfile.LeftOut })
	for k, i := range rows {
		r := s.Rows[i]
		role := roleOf(r.Role)
		next := nextRole(role, i == top)
		row := view.SheetRow{SheetLine: p.sheetLine(matrixfile.RowSetting, r.Line, role, next)}
		row.AfterGap = k > 0 && rows[k-1] != i-1
		isAsked := r.Line == asked.Line && asked.Column == 0
		texts := slices.Compact(slices.DeleteFunc(slices.Clone(r.Cells), func(text string) bool { return text == "" }))
		switch {
		case role == matrixfile.LeftOut && len(texts) <= 1: // a title, which may be merged over all the columns
			row.Whole = wholeRow(texts, role, isAsked)
		case len(r.Cells) != len(s.Columns) && (role == matrixfile.LeftOut || isAsked):
			row.Whole = wholeRow(r.Cells, role, isAsked)
		default:
			for _, j := range columns {
				row.Cells = append(row.Cells, p.sheetCell(s, r, j, asked))
			}
		}
		v.Rows = append(v.Rows, row)
	}
	return v
}

// roleOf shows what is undecided, as after a question, as numbers.
func roleOf(role matrixfile.Role) matrixfile.Role {
	if role == "" {
		return matrixfile.Numbers
	}
	return role
}

func nextRole(role matrixfile.Role, mayLabel bool) matrixfile.Role {
	switch {
	case role == matrixfile.LeftOut:
		return matrixfile.Numbers
	case role == matrixfile.Numbers && mayLabel:
		return matrixfile.Labels
	default:
		return matrixfile.LeftOut
	}
}

func (p Presenter) sheetLine(setting string, number int, role, next matrixfile.Role) view.SheetLine {
	line := view.SheetLine{
		ID: fmt.Sprint(setting, "-", number), Number: number, Class: string(role), Role: p.T("role." + string(role)),
		Setting: matrixfile.RoleSetting(setting, number, next).String(),
	}
	args := i18n.Args{"Number": number, "Role": line.Role, "Next": p.T("role." + string(next))}
	line.Hint = p.With("sheet."+setting, args)
	return line
}

func wholeRow(cells []string, role matrixfile.Role, asked bool) *view.SheetCell {
	return &view.SheetCell{Text: i18n.Quote(strings.Join(cells, " │ "), 300), Class: string(role), Asked: asked}
}

func (p Presenter) sheetCell(s *matrixfile.Sheet, r *matrixfile.Row, j int, asked *matrixfile.Question) view.SheetCell {
	cell := view.SheetCell{Text: i18n.Quote(r.Display(j, p.DecimalMark), 60), Class: string(matrixfile.Numbers)}
	roles := []matrixfile.Role{r.Role, s.Columns[j]}
	switch {
	case slices.Contains(roles, matrixfile.LeftOut):
		cell.Class = string(matrixfile.LeftOut)
	case slices.Contains(roles, matrixfile.Labels):
		cell.Class = string(matrixfile.Labels)
	case r.IsHole(j):
		cell.Class = "hole"
	}
	inRow, inColumn := asked.Line > 0 && asked.Line == r.Line, asked.Column > 0 && asked.Column == s.Number(j)
	cell.Asked = inRow && (inColumn || asked.Column == 0) || inColumn && asked.Line == 0
	return cell
}

// tableSheet draws a table that has been read, in the same way.
func (p Presenter) tableSheet(t matrixfile.Table) view.Sheet {
	return p.sheet(t.Sheet(func(x float64) string { return p.Short(x, 6) }), nil)
}

// question returns a refusal in words, with a button for each answer that it has.
func (p Presenter) question(refusal error) *view.Question {
	asked, ok := errors.AsType[*matrixfile.Question](refusal)
	if !ok {
		return &view.Question{Text: p.Unreadable(refusal)}
	}
	q := &view.Question{Text: capitalised(p.Explain(asked))}
	if !strings.HasSuffix(q.Text, "?") {
		q.Text += "."
	}
	for _, a := range asked.Answers {
		q.Answers = append(q.Answers, view.Option{Value: a.String(), Text: p.With(a.Meaning, asked.Cause.Args)})
	}
	return q
}
