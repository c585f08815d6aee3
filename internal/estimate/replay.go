package estimate

import (
	"matrizoculta/internal/formula"
	"matrizoculta/internal/matrix"
)

// Replay is a strategy's work, cut into stages that a student can step through.
type Replay struct {
	// Last is the number of the final stage, whose matrix is the completed one.
	Last int
	// Stage returns the stage with that number, from 0 to Last.
	Stage func(number int) Stage
	// Losses has the sum of squares S after each stage, if the strategy lowers one.
	Losses []float64
	// StagesPerRound goes with Losses.
	StagesPerRound int
}

// Stage is the state of a strategy's work at one moment.
type Stage struct {
	// Name says what has just been done. Each has a message on the page.
	Name string
	// Line is the line of the strategy's pseudocode that did it, from 1.
	Line int
	// Ordinal is the round, row or column concerned, from 1.
	Ordinal int
	// Member is the model of [Auto] that the stage is about, if any.
	Member string
	// Value is the number that the stage produced, if there is just one.
	Value float64
	// Matrix holds the estimates so far, with NaN where there is none yet.
	Matrix matrix.Matrix
	// Centred means that Matrix holds deviations instead of values.
	Centred bool
	// Sources are the known entries that the stage read.
	Sources []matrix.Cell
	Margins Margins
	// Working derives a hole's estimate at this stage, where that is not yet the final one.
	Working func(matrix.Cell) formula.Equation
	// System is set if the stage solved one for each row, or for each column. It returns a cell's.
	System func(matrix.Cell) System
}

// startStage comes first in a replay: the function has only its argument.
func startStage(observed matrix.Matrix) Stage {
	return Stage{Name: "start", Line: 1, Matrix: observed}
}
