package view

// Marks is a set of the ways in which a cell stands out.
type Marks uint16

// The marks, in the legend's order.
const (
	Blank Marks = 1 << iota
	Edited
	Estimate
	Gap
	Guess
	Hole
	Median
	Source
	Uncovered
)

var markNames = []string{"blank", "edited", "estimate", "gap", "guess", "hole", "median", "source", "uncovered"}

// names returns the name of each mark, which is both a CSS class and a key of the legend.
func (m Marks) names() (names []string) {
	for k, name := range markNames {
		if m&(1<<k) != 0 {
			names = append(names, name)
		}
	}
	return names
}
