package matrixfile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// outline is what a worksheet says beside its values. excelize tells these things only after laying
// out every cell up to the last, which a small file can make gigabytes, so they are read as a stream.
type outline struct {
	cells                     map[int][]storedCell // by line
	merged                    []area
	hiddenRows, hiddenColumns map[int]bool
	formulas                  []string
	// extent is how many rows and cells excelize would lay out.
	extent int
}

type storedCell struct {
	column, style        int
	isText, isDate       bool
	hasFormula, hasValue bool
}

// area is a range of cells, counted from 1.
type area struct{ top, left, bottom, right int }

func parseArea(reference string) (a area, err error) {
	from, to, _ := strings.Cut(reference, ":")
	left, top, fromErr := excelize.CellNameToCoordinates(from)
	right, bottom, toErr := excelize.CellNameToCoordinates(to)
	return area{min(top, bottom), min(left, right), max(top, bottom), max(left, right)}, errors.Join(fromErr, toErr)
}

func (book *workbook) part(name string) []byte {
	stored, _ := book.Pkg.Load(name)
	content, _ := stored.([]byte)
	return content
}

// outlineOf finds the sheet with that name among the workbook's files.
func (book *workbook) outlineOf(name string) (outline, error) {
	var index struct {
		Relationships []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := xml.Unmarshal(book.part("xl/_rels/workbook.xml.rels"), &index); err != nil {
		return outline{}, damaged(err)
	}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		for _, relationship := range index.Relationships {
			if sheet.Name != name || sheet.ID != relationship.ID {
				continue
			}
			target, absolute := strings.CutPrefix(relationship.Target, "/")
			if !absolute {
				target = path.Join("xl", target)
			}
			if content := book.part(target); content != nil {
				return readOutline(content)
			}
		}
	}
	return outline{}, damaged(errors.New(name))
}

func readOutline(content []byte) (outline, error) {
	o := outline{cells: map[int][]storedCell{}, hiddenRows: map[int]bool{}, hiddenColumns: map[int]bool{}}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	line, column, inFormula := 0, 0, false
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return o, nil
		} else if err != nil {
			return o, damaged(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			inFormula = t.Name.Local == "f" && len(o.cells[line]) > 0
			line, column = o.add(element(t), line, column)
		case xml.CharData:
			if inFormula {
				o.formulas[len(o.formulas)-1] += string(t[:min(len(t), maxFormulaLength+1)])
				inFormula = len(o.formulas[len(o.formulas)-1]) <= maxFormulaLength
			}
		case xml.EndElement:
			inFormula = false
		}
	}
}

// add notes an element that follows the cell at line and column, and returns where the next one follows.
func (o *outline) add(e element, line, column int) (int, int) {
	switch e.Name.Local {
	case "row":
		next := e.number("r", line+1)
		o.extent += max(next-line, 1)
		if e.flag("hidden") {
			o.hiddenRows[next] = true
		}
		return next, 0
	case "c":
		next, row, err := excelize.CellNameToCoordinates(e.text("r"))
		if err != nil {
			next, row = column+1, line
		}
		o.extent += max(next-column, 1)
		if row != line { // no spreadsheet writes this
			o.extent += row + next
		}
		cellType := e.text("t")
		o.cells[line] = append(o.cells[line], storedCell{
			column: next, style: e.number("s", 0),
			isText: cellType == "s" || cellType == "str" || cellType == "inlineStr", isDate: cellType == "d",
		})
		return line, next
	case "f":
		if cells := o.cells[line]; len(cells) > 0 {
			cells[len(cells)-1].hasFormula = true
			o.formulas = append(o.formulas, "")
		}
	case "v":
		if cells := o.cells[line]; len(cells) > 0 {
			cells[len(cells)-1].hasValue = true
		}
	case "col":
		last := min(e.number("max", 0), excelize.MaxColumns)
		for j := max(e.number("min", 1), column+1); j <= last; j++ { // they come in order, before any cell
			o.hiddenColumns[j] = e.flag("hidden")
		}
		return line, max(column, last)
	case "mergeCell":
		if a, err := parseArea(e.text("ref")); err == nil {
			o.merged = append(o.merged, a)
		}
	}
	return line, column
}

type element xml.StartElement

func (e element) text(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (e element) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(e.text(name)); err == nil {
		return n
	}
	return otherwise
}

func (e element) flag(name string) bool { return e.text(name) == "1" || e.text(name) == "true" }
