package lab

import "matrizoculta/internal/matrix"

// Source is where a matrix comes from.
type Source int

// The sources.
const (
	// FromCatalogue is a matrix of one of the [Kinds]. The messages have its names.
	FromCatalogue Source = iota
	// FromURL is one whose entries are written in a link. It has no id and no names.
	FromURL
	// FromFile is a visitor's table, or a matrix of their bank.
	FromFile
)

// Identity says which matrix is meant, without any of its values.
type Identity struct {
	Source Source
	// ID tells it from the others on a page, and seeds its draws.
	ID string
	// Names are those of a matrix [FromFile].
	Names Names
}

// Names are what a visitor calls a matrix and, if anything, its rows and columns.
type Names struct {
	Title      string
	Rows, Cols []string
}

// Specimen is a matrix to experiment on, and the way in which its entries are hidden.
type Specimen struct {
	Identity
	// Truth has NaN at its gaps: the entries that nobody knows.
	Truth matrix.Matrix
	Mask  Mask
}

// URLSpecimen returns a matrix from a link. If it marks no holes, draws choose them.
func URLSpecimen(truth matrix.Matrix, holes []matrix.Cell) Specimen {
	s := Specimen{Identity: Identity{Source: FromURL}, Truth: truth, Mask: RandomMask{}}
	if len(holes) > 0 {
		s.Mask = FixedMask(holes)
	}
	return s
}

// FileSpecimen returns a matrix from a visitor's file.
func FileSpecimen(id string, names Names, truth matrix.Matrix, mask Mask) Specimen {
	return Specimen{Identity: Identity{Source: FromFile, ID: id, Names: names}, Truth: truth, Mask: mask}
}

// Holes returns the cells that a draw hides.
func (s Specimen) Holes(d Draw) []matrix.Cell { return s.Mask.holes(s.ID, s.Truth, d) }

// Case returns the specimen with a draw's entries hidden.
func (s Specimen) Case(d Draw) Case { return Case{s.Truth, s.Truth.Hide(s.Holes(d)...)} }

// Size returns the number of entries.
func (s Specimen) Size() int { return len(s.Truth.Entries()) }

// MaxByHand is the longest side of a matrix that people are asked to fill in.
const MaxByHand = 40

// FitsByHand reports whether it is small enough for the challenge or a room.
func (s Specimen) FitsByHand() bool { return max(s.Truth.Rows(), s.Truth.Cols()) <= MaxByHand }
