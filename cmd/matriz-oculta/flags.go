package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/teamcode"
)

// strategyFlag is a strategy named by its id.
type strategyFlag struct{ estimate.Strategy }

func (f *strategyFlag) UnmarshalText(text []byte) error {
	strategy, ok := estimate.All().Find(strings.ToLower(strings.TrimSpace(string(text))))
	if !ok {
		return fmt.Errorf("no strategy %q; choose from %s", text, strings.Join(estimate.All().IDs(), ", "))
	}
	f.Strategy = strategy
	return nil
}

// chosenStrategies returns each flag's strategy once, or the usual ones when there is no flag.
func chosenStrategies(flags []strategyFlag, usual estimate.List) estimate.List {
	if len(flags) == 0 {
		return usual
	}
	var chosen estimate.List
	for _, f := range flags {
		if _, repeated := chosen.Find(f.ID); !repeated {
			chosen = append(chosen, f.Strategy)
		}
	}
	return chosen
}

// shareFlag is a hidden share that the lab offers.
type shareFlag int

func (f *shareFlag) UnmarshalText(text []byte) error {
	share, err := strconv.Atoi(strings.TrimSuffix(string(text), "%"))
	if err != nil || !slices.Contains(lab.Shares(), share) {
		return fmt.Errorf("%q is not a percentage from %d to %d in steps of %d",
			text, lab.MinShare, lab.MaxShare, lab.ShareStep)
	}
	*f = shareFlag(share)
	return nil
}

func checkRange(flag string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %d to %d, not %d", flag, low, high, value)
	}
	return nil
}

// rankFlag is the rank of the strategies that take one.
type rankFlag struct {
	Rank int `help:"The rank for svd and als, up to 20. Default: they choose it by hiding some known entries."`
}

func (f rankFlag) apply(strategies estimate.List) (estimate.List, error) {
	if f.Rank != 0 && !slices.ContainsFunc(strategies, func(s estimate.Strategy) bool { return s.Ranked }) {
		return nil, errors.New("--rank is for the strategies svd and als")
	}
	return strategies.WithRank(f.Rank), checkRange("--rank", f.Rank, 0, estimate.MaxRank)
}

// solutionFlags name teams' functions.
type solutionFlags struct {
	Solution []string `sep:"none" placeholder:"FILE.py" help:"${solution_help}"`
	Python   string   `placeholder:"PATH" help:"The Python, with NumPy, that runs them. Default: the one on the PATH."`
}

func (f solutionFlags) open(c console) (*teamcode.Set, error) {
	return teamcode.Open(f.Solution, f.Python, c.err)
}
