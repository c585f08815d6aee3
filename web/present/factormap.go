package present

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lowrank"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/view"
)

// A map has at most this many rows, and as many columns, besides the selected ones.
const pointsOnShow = 150

// factorMap plots the rows and the columns of f by their first two factors. Its scales also
// span those of final, so that the points move as the rounds go and the axes hold still.
func (s scene) factorMap(f, final lowrank.Factors) view.FactorMap {
	const marginX, marginY = 34, 20
	low, high := extent(0, f, final)
	size := max(math.Abs(low), math.Abs(high))
	across := spanning(marginX, view.MapWidth-marginX, low, high, size)
	bottom, top := extent(1, f, final)
	// The second factor's sign is what tells the groups apart, so its axis takes in 0.
	down := spanning(view.MapHeight-marginY, marginY, min(bottom, 0), max(top, 0), size)
	m := view.FactorMap{
		Title: s.T("factors.map"),
		XName: s.With("factors.span", i18n.Args{"Low": s.factorText(low), "High": s.factorText(high)}),
		ZeroY: down(0),
	}
	if f.Rank() > 1 {
		m.YName = s.With("factors.axis", i18n.Args{"N": 2})
	}
	if max(f.U.Rows(), f.V.Rows()) > pointsOnShow {
		m.Note = s.With("factors.some", i18n.Args{"Count": pointsOnShow})
	}

	selected := cmp.Or(s.state.Cell, &matrix.Cell{Row: -1, Col: -1})
	words := s.wordsFor(s.state.Specimen.Identity)
	add := func(factor matrix.Matrix, names []string, selected int, isColumn bool) {
		lane := laneOf(f.Rank(), isColumn)
		for k := range factor.Rows() {
			if k >= pointsOnShow && k != selected {
				continue
			}
			x, y := coordinateOf(factor, k, 0), coordinateOf(factor, k, 1)
			name := s.pointName(names, k, isColumn)
			m.Points = append(m.Points, view.MapPoint{
				X: across(x), Y: down(y) + lane, IsColumn: isColumn, Selected: k == selected, Name: name,
			})
			m.Table = append(m.Table, []string{name, s.factorText(x), s.factorText(y)})
		}
	}
	add(f.U, words.rows, selected.Row, false)
	add(f.V, words.cols, selected.Col, true)
	placeNames(m.Points)
	return m
}

// laneOf keeps the rows above the axis and the columns below it, where rank 1 would put all on one line.
func laneOf(rank int, isColumn bool) float64 {
	const apart = 3 * view.MapFont
	switch {
	case rank > 1:
		return 0
	case isColumn:
		return apart
	default:
		return -apart
	}
}

func (p Presenter) pointName(names []string, index int, isColumn bool) string {
	switch {
	case names != nil && names[index] != "":
		return i18n.Quote(names[index], 14)
	case isColumn:
		return p.T("factors.column-letter") + ordinal(index)
	default:
		return p.T("factors.row-letter") + ordinal(index)
	}
}

// coordinateOf is 0 in a layer that the factor does not have.
func coordinateOf(factor matrix.Matrix, line, layer int) float64 {
	if layer >= factor.Cols() {
		return 0
	}
	return factor.At(line, layer)
}

// extent returns the least and the greatest coordinate in a layer.
func extent(layer int, all ...lowrank.Factors) (low, high float64) {
	var values []float64
	for _, f := range all {
		for _, factor := range []matrix.Matrix{f.U, f.V} {
			for k := range factor.Rows() {
				values = append(values, coordinateOf(factor, k, layer))
			}
		}
	}
	return slices.Min(values), slices.Max(values)
}

// spanning returns the linear map that takes values from low to high to between two positions.
// Values that differ by next to nothing, for factors of that size, are not spread over all of it.
func spanning(from, to, low, high, size float64) func(float64) float64 {
	reach := max((high-low)/2, 0.05*size, 1e-300)
	return func(x float64) float64 { return (from+to)/2 + (x-(low+high)/2)/reach*(to-from)/2 }
}

// box is a rectangle, by its centre and half of its sides.
type box struct{ x, y, halfWidth, halfHeight float64 }

func (a box) overlaps(b box) bool {
	return math.Abs(a.x-b.x) < a.halfWidth+b.halfWidth && math.Abs(a.y-b.y) < a.halfHeight+b.halfHeight
}

func (a box) isOnMap() bool {
	return a.x >= a.halfWidth && a.x+a.halfWidth <= view.MapWidth &&
		a.y >= a.halfHeight && a.y+a.halfHeight <= view.MapHeight-view.MapFont/2
}

// placeNames puts each name at the first free place around its point, the selected
// ones first. Any other with no such place is left out.
func placeNames(points []view.MapPoint) {
	const radius, letterWidth = 4.5, 0.58 * view.MapFont
	sides := [][2]float64{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {0.8, -1}, {0.8, 1}, {-0.8, -1}, {-0.8, 1}}
	var taken []box
	for _, p := range points {
		taken = append(taken, box{p.X, p.Y, radius, radius})
	}
	place := func(p *view.MapPoint) {
		name := box{halfWidth: letterWidth * float64(utf8.RuneCountInString(p.Name)) / 2, halfHeight: view.MapFont / 2}
		for _, side := range sides {
			p.NameX, p.NameY = side[0]*(name.halfWidth+radius+2), side[1]*(name.halfHeight+radius+1)
			name.x, name.y = p.X+p.NameX, p.Y+p.NameY
			if name.isOnMap() && !slices.ContainsFunc(taken, name.overlaps) {
				taken = append(taken, name)
				return
			}
		}
		if !p.Selected {
			p.Name = ""
		}
	}
	for _, selected := range []bool{true, false} {
		for k := range points {
			if points[k].Selected == selected {
				place(&points[k])
			}
		}
	}
}
