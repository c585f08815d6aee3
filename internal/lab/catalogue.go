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
	ID       string
	generate func(r random, standard bool) matrix.Matrix
	// losesColumn means that one inner column is hidden in every draw.
	losesColumn bool
}

// Kinds returns the twelve kinds, in the lab's order.
func Kinds() []Kind {
	return []Kind{
		{ID: "filmes", generate: ratings},
		{ID: "tabuada", generate: timesTable},
		{ID: "soma", generate: sumOfEffects},
		{ID: "xadrez", generate: chessboard},
		{ID: "listras", generate: stripes},
		{ID: "colunas", generate: columns},
		{ID: "sensores", generate: sensors},
		{ID: "imagem", generate: picture},
		{ID: "grupos", generate: blocks},
		{ID: "ruido", generate: noisyRankTwo},
		{ID: "aleatoria", generate: pureNoise},
		{ID: "coluna-oculta", generate: orderedTimesTable, losesColumn: true},
	}
}

// Variant returns the kind's matrix with that number. Variant 0 is the lab's.
func (k Kind) Variant(number uint64) Specimen {
	r := newRandom("matrix "+k.ID, number)
	truth := k.generate(r, number == 0)
	var mask RandomMask
	if k.losesColumn {
		col := truth.Cols() / 2
		if number != 0 {
			col = r.between(1, truth.Cols()-2)
		}
		for row := range truth.Rows() {
			mask.Lost = append(mask.Lost, matrix.Cell{Row: row, Col: col})
		}
	}
	return Specimen{Identity: Identity{Source: FromCatalogue, ID: k.ID}, Truth: truth, Mask: mask}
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
