package estimate

import "matrizoculta/internal/matrix"

// globalMean estimates x̂ᵢⱼ = μ, the mean of all known entries.
type globalMean struct{ means }

func fitGlobalMean(observed matrix.Matrix) Model { return &globalMean{newMeans(observed)} }

func (g *globalMean) fillRow(_ int, row []float64) {
	fillWith(row, func(int) float64 { return g.global })
}

func (g *globalMean) Margins() Margins { return Margins{} }

func (g *globalMean) Explain(c matrix.Cell) Explanation { return g.explainGlobal(c, Usual) }

func (g *globalMean) Replay() Replay {
	stages := []Stage{
		startStage(g.observed),
		g.globalStage(),
		{Name: "fill-all", Line: 4, Value: g.global, Matrix: fillRows(g, g.observed, g.observed.Rows())},
	}
	return Replay{Last: len(stages) - 1, Stage: func(number int) Stage { return stages[number] }}
}
