package photo

import (
	"math"
	"math/rand/v2"
)

// Mask says which pixels are hidden, in reading order.
type Mask []bool

// Count returns how many are.
func (m Mask) Count() (hidden int) {
	for _, isHidden := range m {
		if isHidden {
			hidden++
		}
	}
	return hidden
}

// Kind is a way to damage a photo. Its value is its name in a URL.
type Kind string

// The kinds.
const (
	Pixels    Kind = "pixels"
	Scratches Kind = "riscos"
	Blocks    Kind = "blocos"
	WholeRows Kind = "linhas"
	Painted   Kind = "pincel"
)

// Kinds returns them all.
func Kinds() []Kind { return []Kind{Pixels, Scratches, Blocks, WholeRows, Painted} }

// UsualShare returns the percentage at which the kind shows best.
func (k Kind) UsualShare() int {
	switch k {
	case Scratches, Blocks:
		return 15
	case WholeRows:
		return 30
	default:
		return 50
	}
}

// The percentages of pixels that may be hidden.
const (
	MinShare  = 5
	MaxShare  = 90
	ShareStep = 5
)

// Canvas is the highest coordinate of a stroke, at the photo's right or bottom edge.
const Canvas = 255

// BrushWidth is a stroke's width, as a share of the photo's longer side.
const BrushWidth = 0.045

// Point is a place on the canvas.
type Point struct{ X, Y int }

// Stroke is a finger's path.
type Stroke []Point

// Damage is a choice of pixels to hide: Strokes if it is [Painted], or else a share of them at a draw.
type Damage struct {
	Kind        Kind
	Share, Draw int
	Strokes     []Stroke
}

// Mask returns the damage for a photo of that shape. A higher share hides all that a lower one does.
func (d Damage) Mask(rows, cols int) Mask {
	s := sheet{rows: rows, cols: cols, mask: make(Mask, rows*cols)}
	random := newRandom(d.Draw)
	side, wanted := float64(max(rows, cols)), rows*cols*d.Share/100
	switch d.Kind {
	case Pixels:
		for _, k := range random.permutation(rows * cols)[:wanted] {
			s.mask[k] = true
		}
	case WholeRows:
		for _, i := range random.permutation(rows)[:rows*d.Share/100] {
			s.hideBox(i, 0, 1, cols)
		}
	case Blocks:
		block := max(int(side)/16, 1)
		for s.hidden < wanted {
			s.hideBox(random.below(rows+block)-block, random.below(cols+block)-block, block, block)
		}
	case Scratches:
		for s.hidden < wanted {
			s.hideLine(random.position(rows, cols), random.position(rows, cols), max(float64(min(rows, cols))/256, 1))
		}
	case Painted:
		for _, stroke := range d.Strokes {
			s.hideStroke(stroke, side*BrushWidth/2)
		}
	}
	return s.mask
}

// position is a place among the pixels, whose centres are at whole numbers.
type position struct{ row, col float64 }

// sheet is a mask being drawn.
type sheet struct {
	rows, cols int
	mask       Mask
	hidden     int
}

// hideBox hides the part of a rectangle that is on the sheet.
func (s *sheet) hideBox(top, left, height, width int) {
	for i := max(top, 0); i < min(top+height, s.rows); i++ {
		for j := max(left, 0); j < min(left+width, s.cols); j++ {
			if !s.mask[i*s.cols+j] {
				s.mask[i*s.cols+j] = true
				s.hidden++
			}
		}
	}
}

// hideDisc hides the pixels within a radius of a centre.
func (s *sheet) hideDisc(centre position, radius float64) {
	for i := math.Ceil(centre.row - radius); i <= centre.row+radius; i++ {
		reach := math.Sqrt(max(radius*radius-(i-centre.row)*(i-centre.row), 0))
		left, right := int(math.Ceil(centre.col-reach)), int(math.Floor(centre.col+reach))
		s.hideBox(int(i), left, 1, right-left+1)
	}
}

// hideLine hides discs along a segment, close enough together to leave no gap.
func (s *sheet) hideLine(from, to position, radius float64) {
	down, across := to.row-from.row, to.col-from.col
	steps := max(math.Ceil(2*math.Hypot(down, across)/radius), 1)
	for step := 0.0; step <= steps; step++ {
		s.hideDisc(position{from.row + down*step/steps, from.col + across*step/steps}, radius)
	}
}

func (s *sheet) hideStroke(stroke Stroke, radius float64) {
	place := func(p Point) position {
		return position{float64(p.Y*(s.rows-1)) / Canvas, float64(p.X*(s.cols-1)) / Canvas}
	}
	for k, point := range stroke {
		s.hideLine(place(stroke[max(k-1, 0)]), place(point), max(radius, 1))
	}
}

// random takes only raw PCG words, which no release of Go changes, so that a link keeps its holes.
type random struct{ words *rand.PCG }

func newRandom(number int) random { return random{rand.NewPCG(1, uint64(number)*0x9E3779B97F4A7C15)} }

func (r random) below(n int) int { return int(r.words.Uint64() % uint64(n)) }

// position may be a little off the sheet, or few scratches would reach its edges.
func (r random) position(rows, cols int) position {
	return position{float64(r.below(rows+rows/2) - rows/4), float64(r.below(cols+cols/2) - cols/4)}
}

func (r random) permutation(n int) []int {
	order := make([]int, n)
	for k := range order {
		other := r.below(k + 1)
		order[k] = order[other]
		order[other] = k
	}
	return order
}
