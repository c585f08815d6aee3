package estimate

import (
	"math"

	"matrizoculta/internal/formula"
	"matrizoculta/internal/matrix"
)

// Rounds is how many rounds [Effects] runs.
const Rounds = 30

// effects estimates x̂ᵢⱼ = μ + αᵢ + βⱼ, with effects that lower
//
//	S = Σ (xᵢⱼ − μ − αᵢ − βⱼ)²
//
// over the known entries. They start at 0. A round sets each αᵢ to the mean of
// xᵢⱼ − μ − βⱼ over its row, then each βⱼ to the mean of xᵢⱼ − μ − αᵢ over its
// column. A row or column with nothing known keeps effect 0.
type effects struct {
	means
	alpha, beta side
	halfRounds  int
}

// side is the effects of the rows, or of the columns.
type side struct {
	effect []float64
	offset []float64 // mᵢ − μ, or cⱼ − μ
	known  [][]int32 // where each line's known entries cross the other side
}

// update is half a round. The mean of xᵢⱼ − μ − βⱼ over a row is mᵢ − μ minus
// the mean of those βⱼ, so the entries themselves need not be read again.
func (s *side) update(other []float64) {
	for k, known := range s.known {
		if len(known) > 0 {
			s.effect[k] = s.offset[k] - meanAt(other, known)
		}
	}
}

func meanAt(values []float64, indexes []int32) float64 {
	var total float64
	for _, k := range indexes {
		total += values[k]
	}
	return total / float64(len(indexes))
}

func newSide(lineMeans, counts []float64, global float64) side {
	n := len(lineMeans)
	floats := make([]float64, 2*n)
	s := side{effect: floats[:n], offset: floats[n:], known: make([][]int32, n)}
	var total float64
	for _, count := range counts {
		total += count
	}
	buffer := make([]int32, int(total))
	for k, count := range counts {
		s.offset[k] = lineMeans[k] - global
		s.known[k], buffer = buffer[:0], buffer[int(count):]
	}
	return s
}

func fitEffects(observed matrix.Matrix) Model { return effectsAfter(newMeans(observed), 2*Rounds) }

func effectsAfter(m means, halfRounds int) *effects {
	e := &effects{means: m, alpha: newSide(m.row, m.rowCount, m.global), beta: newSide(m.col, m.colCount, m.global)}
	for c, x := range m.observed.All() {
		if !math.IsNaN(x) {
			e.alpha.known[c.Row] = append(e.alpha.known[c.Row], int32(c.Col))
			e.beta.known[c.Col] = append(e.beta.known[c.Col], int32(c.Row))
		}
	}
	for range halfRounds {
		e.advance()
	}
	return e
}

func (e *effects) advance() {
	if e.halfRounds%2 == 0 {
		e.alpha.update(e.beta.effect)
	} else {
		e.beta.update(e.alpha.effect)
	}
	e.halfRounds++
}

func (e *effects) at(i, j int) float64 { return e.global + e.alpha.effect[i] + e.beta.effect[j] }

func (e *effects) fillRow(i int, row []float64) {
	fillWith(row, func(j int) float64 { return e.at(i, j) })
}

// loss is S.
func (e *effects) loss() float64 {
	var squares float64
	for c, x := range e.observed.All() {
		if residual := x - e.at(c.Row, c.Col); !math.IsNaN(residual) {
			squares += residual * residual
		}
	}
	return squares
}

func (e *effects) Margins() Margins {
	return Margins{
		Rows: Margin{Name: `\alpha_i`, Kind: "row-effect", Values: e.alpha.effect},
		Cols: Margin{Name: `\beta_j`, Kind: "column-effect", Values: e.beta.effect},
	}
}

func (e *effects) sum(c matrix.Cell) formula.Equation {
	alpha := formula.Named(indexed(`\alpha`, c.Row), e.alpha.effect[c.Row])
	beta := formula.Named(indexed(`\beta`, c.Col), e.beta.effect[c.Col])
	return estimateOf(c, formula.Sum(e.globalTerm(), alpha, beta))
}

func (e *effects) Explain(c matrix.Cell) Explanation {
	alpha, beta := indexed(`\alpha`, c.Row), indexed(`\beta`, c.Col)
	margins := e.Margins()
	why := Explanation{
		SupportKind: "last-round",
		Estimate:    e.sum(c),
		Sources:     knownCells(e.observed, func(k matrix.Cell) bool { return k.Row == c.Row || k.Col == c.Col }),
		Margins:     Margins{Rows: margins.Rows.using(c.Row), Cols: margins.Cols.using(c.Col)},
	}
	lastUpdate := func(name string, lineMean formula.Expr, otherName string, otherMean float64) {
		why.Support = append(why.Support, formula.Equation{Name: name, Expr: formula.Sum(
			lineMean, formula.Minus(e.globalTerm()), formula.Minus(formula.Named(otherName, otherMean)))})
	}

	rowKnown, colKnown := e.alpha.known[c.Row], e.beta.known[c.Col]
	if len(rowKnown) > 0 {
		earlier := effectsAfter(e.means, e.halfRounds-2) // the last α came from the round before's β
		lastUpdate(alpha, e.rowTerm(c.Row), `\bar{\beta}`, meanAt(earlier.beta.effect, rowKnown))
	}
	if len(colKnown) > 0 {
		lastUpdate(beta, e.colTerm(c.Col), `\bar{\alpha}`, meanAt(e.alpha.effect, colKnown))
	}
	why.Reason = reasonFor(len(rowKnown), len(colKnown))
	return why
}

// Replay takes a stage for each half round, after one with every effect at 0.
func (e *effects) Replay() Replay {
	running := effectsAfter(e.means, 0)
	losses := []float64{running.loss()}
	for range e.halfRounds {
		running.advance()
		losses = append(losses, running.loss())
	}
	return Replay{Last: e.halfRounds, Losses: losses, StagesPerRound: 2, Stage: func(number int) Stage {
		then := effectsAfter(e.means, number)
		s := Stage{
			Ordinal: (number + 1) / 2, Value: losses[number],
			Matrix: fillRows(then, e.observed, e.observed.Rows()), Margins: then.Margins(), Working: then.sum,
		}
		switch {
		case number == 0:
			s.Name, s.Line = "effects-zero", 3
		case number%2 == 1:
			s.Name, s.Line, s.Margins.Rows.Used = "effects-rows", 6, e.alpha.updatedLines()
		default:
			s.Name, s.Line, s.Margins.Cols.Used = "effects-columns", 8, e.beta.updatedLines()
		}
		return s
	}}
}

// updatedLines returns the lines whose effect an update sets.
func (s *side) updatedLines() []int {
	var lines []int
	for k, known := range s.known {
		if len(known) > 0 {
			lines = append(lines, k)
		}
	}
	return lines
}
