package address

import "matrizoculta/internal/lab"

// The paths of the pages to read.
const (
	GuidePath     = "/guia"
	ExercisesPath = "/exercicios"
)

// Exercises is the state of the exercises page, in the order of [lab.Exercises].
type Exercises []Progress

// Progress is how far a student has come in one exercise.
type Progress struct {
	Prediction string
	Revealed   bool
}

// PredictionParam names the parameter that holds the prediction for an exercise.
func PredictionParam(e lab.Exercise) string { return "palpite-" + e.ID }

// SolutionParam names the parameter that reveals an exercise's worked answer.
func SolutionParam(e lab.Exercise) string { return "resposta-" + e.ID }

// ParseExercises reads the exercises' state.
func ParseExercises(q Query) (Exercises, error) {
	s := make(Exercises, len(lab.Exercises()))
	return s, read(q, s.table())
}

// Address returns the URL of the state.
func (s Exercises) Address() Address { return write(ExercisesPath, s.table()) }

func (s Exercises) table() []param {
	var table []param
	for k, e := range lab.Exercises() {
		table = append(table,
			choice(PredictionParam(e), &s[k].Prediction, e.Options...),
			flag(SolutionParam(e), &s[k].Revealed),
		)
	}
	return table
}
