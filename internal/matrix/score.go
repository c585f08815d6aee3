package matrix

import "math"

// Score holds the two errors of a completed matrix. NaN stands for undefined.
type Score struct {
	// Typical is the root mean squared error, in the matrix's own unit.
	Typical float64
	// Relative is Typical in units of the spread of the hidden true values.
	Relative float64
}

// Undefined is the score of no answer.
func Undefined() Score { return Score{math.NaN(), math.NaN()} }

// Scorer measures completions of one observed matrix against its truth.
type Scorer struct {
	truth  Matrix
	hidden []int // indexes into the entries
	unit   float64
	varies bool // by comparison: rounding can leave σ above 0 for equal values
}

// NewScorer returns a scorer for the entries that observed hides and truth has.
//
// The unit of the relative error is σ, the standard deviation (divisor h) of
// the h hidden true values. If those are all equal it is the whole matrix's
// max − min, and if that is 0 too the relative error is undefined.
func NewScorer(truth, observed Matrix) Scorer {
	s := Scorer{truth: truth, hidden: make([]int, 0, len(truth.entries)/2)}
	var sum float64
	for k, x := range observed.entries {
		if math.IsNaN(x) && !math.IsNaN(truth.entries[k]) {
			s.hidden = append(s.hidden, k)
			sum += truth.entries[k]
			s.varies = s.varies || truth.entries[k] != truth.entries[s.hidden[0]]
		}
	}
	if s.varies {
		mean := sum / float64(len(s.hidden))
		s.unit = s.distance(func(int) float64 { return mean })
	} else {
		low, high := truth.Range()
		s.unit = high - low
	}
	return s
}

// HiddenValuesVary reports whether the unit of the relative error is σ.
func (s Scorer) HiddenValuesVary() bool { return s.varies }

// Score returns the errors of completed on the hidden entries:
//
//	typical  = √(Σ (x̂ᵢⱼ − xᵢⱼ)² / h)
//	relative = typical / unit
//
// With nothing hidden, both are undefined.
func (s Scorer) Score(completed Matrix) Score {
	typical := s.distance(func(k int) float64 { return completed.entries[k] })
	if s.unit == 0 {
		return Score{Typical: typical, Relative: math.NaN()}
	}
	return Score{Typical: typical, Relative: typical / s.unit}
}

func (s Scorer) distance(guess func(index int) float64) float64 {
	var squares float64
	for _, k := range s.hidden {
		miss := guess(k) - s.truth.entries[k]
		squares += miss * miss
	}
	return math.Sqrt(squares / float64(len(s.hidden)))
}
