// Package lab holds the twelve matrices, the draws that hide their entries,
// and the contests played on them: a trial of the strategies, the challenge
// and the tournament.
package lab

import (
	"slices"

	"matrizoculta/internal/matrix"
)

// Kind is a family of matrices that share a structure.
type Kind struct {
	ID string
	// Labelled means that the rows and columns have names in the messages.
	Labelled bool
	generate func(r random, standard bool) matrix.Matrix
	// losesColumn means that one inner column is hidden in every draw.
	losesColumn bool
}

// Kinds returns the twelve kinds, in the lab's order.
func Kinds() []Kind {
	return []Kind{
		{ID: "filmes", generate: ratings, Labelled: true},
		{ID: "tabuada", generate: timesTable},
		{ID: "soma", generate: sumOfEffects},
		{ID: "xadrez", generate: chessboard},
		{ID: "listras", generate: stripes},
		{ID: "colunas", generate: columns},
		{ID: "sensores", generate: sensors, Labelled: true},
		{ID: "imagem", generate: picture},
		{ID: "grupos", generate: blocks},
		{ID: "ruido", generate: noisyRankTwo},
		{ID: "aleatoria", generate: pureNoise},
		{ID: "coluna-oculta", generate: orderedTimesTable, losesColumn: true},
	}
}

// Specimen is one matrix of a kind.
type Specimen struct {
	Kind
	// Truth has NaN at its gaps: the entries that nobody knows.
	Truth matrix.Matrix
	// Names is set for a matrix from a visitor's file.
	Names *Names
	// Fixed means that it came with its holes, and draws add none.
	Fixed bool
	lost  []matrix.Cell // hidden in every draw
}

// Names are what a visitor calls a matrix and, if anything, its rows and columns.
type Names struct {
	Title      string
	Rows, Cols []string
}

// Own returns a specimen, of no kind, for a visitor's matrix. If holes is
// empty, draws choose them.
func Own(truth matrix.Matrix, holes []matrix.Cell) Specimen {
	return Specimen{Truth: truth, Fixed: len(holes) > 0, lost: holes}
}

// Variant returns the kind's matrix with that number. Variant 0 is the lab's.
func (k Kind) Variant(number uint64) Specimen {
	r := newRandom("matrix "+k.ID, number)
	s := Specimen{Kind: k, Truth: k.generate(r, number == 0)}
	if k.losesColumn {
		col := s.Truth.Cols() / 2
		if number != 0 {
			col = r.between(1, s.Truth.Cols()-2)
		}
		for row := range s.Truth.Rows() {
			s.lost = append(s.lost, matrix.Cell{Row: row, Col: col})
		}
	}
	return s
}

// Specimens returns the lab's twelve matrices.
func Specimens() []Specimen {
	var specimens []Specimen
	for _, k := range Kinds() {
		specimens = append(specimens, k.Variant(0))
	}
	return specimens
}

// FindKind returns the kind with that id.
func FindKind(id string) (Kind, bool) {
	kinds := Kinds()
	k := slices.IndexFunc(kinds, func(k Kind) bool { return k.ID == id })
	if k < 0 {
		return Kind{}, false
	}
	return kinds[k], true
}

// Find returns the lab's matrix with that id.
func Find(id string) (Specimen, bool) {
	kind, ok := FindKind(id)
	if !ok {
		return Specimen{}, false
	}
	return kind.Variant(0), true
}

// Size returns the number of entries.
func (s Specimen) Size() int { return len(s.Truth.Entries()) }

// MaxByHand is the longest side of a matrix that people are asked to fill in.
const MaxByHand = 40

// FitsByHand reports whether it is small enough for the challenge or a room.
func (s Specimen) FitsByHand() bool { return max(s.Truth.Rows(), s.Truth.Cols()) <= MaxByHand }
