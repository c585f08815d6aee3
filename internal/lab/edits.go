package lab

import (
	"slices"

	"matrizoculta/internal/matrix"
)

// Edits are a student's changes to a case. The methods leave their receiver
// as it was.
type Edits struct {
	Hidden, Revealed []matrix.Cell
	Values           map[matrix.Cell]float64
}

// Count returns the number of changes.
func (e Edits) Count() int { return len(e.Hidden) + len(e.Revealed) + len(e.Values) }

// Apply returns the edited case.
func (e Edits) Apply(c Case) Case {
	truth := c.Truth.Clone()
	for cell, value := range e.Values {
		truth.Set(cell, value)
	}
	revealed := func(cell matrix.Cell) bool { return slices.Contains(e.Revealed, cell) }
	holes := slices.DeleteFunc(c.Observed.Holes(), revealed)
	return Case{truth, truth.Hide(append(holes, e.Hidden...)...)}
}

// Toggle returns the edits that also reveal cell if it is hidden, or hide it if
// it is known. The unedited case is base.
func (e Edits) Toggle(base Case, cell matrix.Cell) Edits {
	hidden := !e.Apply(base).Observed.Known(cell.Row, cell.Col)
	without := func(cells []matrix.Cell) []matrix.Cell {
		return slices.DeleteFunc(slices.Clone(cells), func(c matrix.Cell) bool { return c == cell })
	}
	e.Hidden, e.Revealed = without(e.Hidden), without(e.Revealed)
	switch knownInBase := base.Observed.Known(cell.Row, cell.Col); {
	case hidden && !knownInBase:
		e.Revealed = append(e.Revealed, cell)
	case !hidden && knownInBase:
		e.Hidden = append(e.Hidden, cell)
	}
	return e
}
