package estimate

import (
	"fmt"
	"math"
	"slices"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/matrix"
)

// Candidate is a row that [Neighbours] considered for a cell.
type Candidate struct {
	Row        int
	Similarity float64
	Verdict    Verdict
	// Columns are those that both rows know. U holds the deviations there of
	// the cell's row, and V those of this one.
	Columns []int
	U, V    []float64
	// Cosine derives Similarity from U and V. It is empty when a rule set it to 0.
	Cosine []formula.Equation
}

// maxCandidates is how many of the most similar rows an explanation goes through.
const maxCandidates = 40

// Verdict says why a row was or was not used. Each has a message on the page.
type Verdict string

// The verdicts on a [Candidate].
const (
	Chosen      Verdict = "chosen"
	LacksColumn Verdict = "lacks-column"
	FewShared   Verdict = "few-shared"
	Flat        Verdict = "flat"
	NotPositive Verdict = "not-positive"
	LostTie     Verdict = "lost-tie"
	Outranked   Verdict = "outranked"
)

func (n *neighbours) between(i, r int) overlap { return n.overlap(i, r, n.innerProduct(i, r)) }

func (n *neighbours) Margins() Margins { return Margins{Rows: n.rowMargin()} }

func (n *neighbours) Explain(c matrix.Cell) Explanation {
	if n.rowCount[c.Row] == 0 {
		e := n.explainGlobal(c, EmptyRow)
		e.Margins.Rows = n.rowMargin().using(c.Row)
		return e
	}
	own := knownCells(n.observed, inRow(c.Row))
	chosen := n.choose(n.similarRows(c.Row), c.Col, nil)

	var e Explanation
	if len(chosen) == 0 {
		e = n.explainMean(c, indexed("m", c.Row), own)
		e.Reason = NoNeighbour
		if n.colCount[c.Col] == 0 {
			e.Reason = EmptyColumn
		}
	} else {
		e = n.explainAverage(c, chosen)
	}
	e.Margins.Rows = n.similarityMargin(c.Row)
	for _, p := range chosen {
		e.Margins.Rows.Used = append(e.Margins.Rows.Used, p.row)
	}
	e.Candidates = n.candidates(c, chosen)
	return e
}

func (n *neighbours) explainAverage(c matrix.Cell, chosen []similarRow) Explanation {
	e := Explanation{Reason: Usual, SupportKind: "deviations"}
	var shifts, weights []formula.Expr
	for _, p := range chosen {
		name := indexed("d", p.row, c.Col)
		weight := formula.Number(p.similarity)
		shifts = append(shifts, formula.Product(weight, formula.Number(n.deviation.At(p.row, c.Col))))
		weights = append(weights, weight)
		entry := formula.Named(indexed("x", p.row, c.Col), n.observed.At(p.row, c.Col))
		deviation := formula.Sum(entry, formula.Minus(n.rowTerm(p.row)))
		e.Support = append(e.Support, formula.Equation{Name: name, Expr: deviation})
		e.Sources = append(e.Sources, matrix.Cell{Row: p.row, Col: c.Col})
	}
	e.Estimate = estimateOf(c, formula.Sum(
		formula.Number(n.row[c.Row]), formula.Quotient(formula.Sum(shifts...), formula.Sum(weights...))))
	return e
}

func (n *neighbours) similarityMargin(i int) Margin {
	values := make([]float64, n.observed.Rows())
	for r := range values {
		values[r] = n.between(i, r).similarity()
	}
	values[i] = math.NaN()
	return Margin{Name: fmt.Sprintf("s(%d, r)", i+1), Kind: "similarity", Values: values}
}

func (n *neighbours) candidates(c matrix.Cell, chosen []similarRow) []Candidate {
	var others []similarRow
	for r := range n.observed.Rows() {
		if r != c.Row {
			others = append(others, newSimilarRow(r, n.between(c.Row, r).similarity()))
		}
	}
	slices.SortFunc(others, mostSimilarFirst)

	var candidates []Candidate
	for k, p := range others {
		if verdict := n.verdict(c, p, chosen); k < maxCandidates || verdict == Chosen {
			candidate := n.compare(c.Row, p)
			candidate.Verdict = verdict
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

func (n *neighbours) verdict(c matrix.Cell, p similarRow, chosen []similarRow) Verdict {
	switch o := n.between(c.Row, p.row); {
	case slices.ContainsFunc(chosen, func(q similarRow) bool { return q.row == p.row }):
		return Chosen
	case o.tooShort():
		return FewShared
	case o.flat():
		return Flat
	case p.rounded <= 0:
		return NotPositive
	case !n.observed.Known(p.row, c.Col):
		return LacksColumn
	case p.rounded == chosen[len(chosen)-1].rounded:
		return LostTie
	default:
		return Outranked
	}
}

// compare lays out the similarity of row i to p.
func (n *neighbours) compare(i int, p similarRow) Candidate {
	c := Candidate{Row: p.row, Similarity: p.similarity}
	var products []formula.Expr
	for k := range n.observed.Cols() {
		if n.observed.Known(i, k) && n.observed.Known(p.row, k) {
			u, v := n.deviation.At(i, k), n.deviation.At(p.row, k)
			c.Columns, c.U, c.V = append(c.Columns, k), append(c.U, u), append(c.V, v)
			products = append(products, formula.Product(formula.Number(u), formula.Number(v)))
		}
	}
	if o := n.between(i, p.row); !o.tooShort() && !o.flat() {
		inner := formula.Equation{Name: `u \cdot v`, Expr: formula.Sum(products...)}
		uu, vv := formula.Named(`u \cdot u`, o.uu), formula.Named(`v \cdot v`, o.vv)
		lengths := formula.Product(formula.Root(uu), formula.Root(vv))
		name := fmt.Sprintf("s(%d, %d)", i+1, p.row+1)
		c.Cosine = []formula.Equation{inner, {Name: name, Expr: formula.Quotient(inner.Result(), lengths)}}
	}
	return c
}

// Replay shows the means and the deviations, then two stages for each row: its
// similarities and its holes.
func (n *neighbours) Replay() Replay {
	const preamble = 3
	return Replay{Last: preamble - 1 + 2*n.observed.Rows(), Stage: func(number int) Stage {
		switch number {
		case 0:
			return startStage(n.observed)
		case 1:
			return Stage{Name: "row-means", Line: 2, Matrix: n.observed, Margins: n.Margins()}
		case 2:
			deviations := n.deviation.Hide(n.observed.Holes()...)
			return Stage{Name: "deviations", Line: 3, Matrix: deviations, Centred: true, Margins: n.Margins()}
		}
		i := (number - preamble) / 2
		s := Stage{Ordinal: i + 1, Margins: Margins{Rows: n.similarityMargin(i)}}
		if (number-preamble)%2 == 0 {
			s.Name, s.Line, s.Matrix = "similarities", 5, fillRows(n, n.observed, i)
			s.Sources = knownCells(n.observed, inRow(i))
			return s
		}
		s.Name, s.Line, s.Matrix = "neighbours-fill", 8, fillRows(n, n.observed, i+1)
		similar := n.similarRows(i)
		for j := range n.observed.Cols() {
			if n.observed.Known(i, j) {
				continue
			}
			for _, p := range n.choose(similar, j, nil) {
				s.Sources = append(s.Sources, matrix.Cell{Row: p.row, Col: j})
				s.Margins.Rows.Used = append(s.Margins.Rows.Used, p.row)
			}
		}
		return s
	}}
}
