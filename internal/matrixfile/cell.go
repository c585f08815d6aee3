package matrixfile

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"matrizoculta/internal/number"
)

// maxMagnitude keeps sums of squares far from overflow.
const maxMagnitude = 1e100

// couldBeThousands matches 1.234 and 1,234, whose mark may be either kind.
var couldBeThousands = regexp.MustCompile(`^[+\-−]?[1-9]\d{0,2}[.,]\d{3}$`)

// cellReader reads a file's cells and keeps track of its decimal mark.
type cellReader struct {
	separator rune
	first     string // the first number with a mark
	firstLine int
	mark      byte
	certain   bool // the mark was seen where it cannot group thousands
}

func (r *cellReader) read(cell string, line int) (float64, error) {
	cell = strings.TrimSpace(cell)
	if cell == "" || cell == "?" || strings.EqualFold(cell, "nan") {
		return math.NaN(), nil
	}
	x, ok := number.Parse(cell)
	if !ok {
		return 0, fmt.Errorf("%.40q is not a number; the file must hold numbers only, with no titles, labels or thousands separators", cell)
	}
	if math.Abs(x) > maxMagnitude {
		return 0, fmt.Errorf("%.40q is over the limit of %g", cell, maxMagnitude)
	}
	if at := strings.IndexAny(cell, ".,"); at >= 0 {
		if r.mark == 0 {
			r.mark, r.first, r.firstLine = cell[at], cell, line
		} else if r.mark != cell[at] {
			return 0, fmt.Errorf("%.40q and %.40q in line %d have different decimal marks", cell, r.first, r.firstLine)
		}
		r.certain = r.certain || !couldBeThousands.MatchString(cell)
	}
	return x, nil
}

// ambiguity reports a file whose every mark could be a thousands separator,
// unless that mark is the decimal one that goes with the file's separator.
func (r *cellReader) ambiguity() error {
	customary := r.separator == ',' && r.mark == '.' || r.separator == ';' && r.mark == ','
	if r.mark == 0 || r.certain || customary {
		return nil
	}
	return fmt.Errorf("line %d: the %q in %q could mark decimals or thousands; remove any thousands separators, or add a 0 to one decimal number",
		r.firstLine, r.mark, r.first)
}
