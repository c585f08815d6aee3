package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

// strategyFlag is a strategy named by its id.
type strategyFlag struct{ estimate.Strategy }

func (f *strategyFlag) UnmarshalText(text []byte) error {
	strategy, ok := estimate.Find(strings.ToLower(strings.TrimSpace(string(text))))
	if !ok {
		return fmt.Errorf("no strategy %q; choose from %s", text, strings.Join(estimate.IDs(), ", "))
	}
	f.Strategy = strategy
	return nil
}

// chosenStrategies returns each flag's strategy once, or all when there is no flag.
func chosenStrategies(flags []strategyFlag) []estimate.Strategy {
	if len(flags) == 0 {
		return estimate.All()
	}
	var chosen []estimate.Strategy
	for _, f := range flags {
		if !slices.ContainsFunc(chosen, func(s estimate.Strategy) bool { return s.ID == f.ID }) {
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
		return fmt.Errorf("%q is not a percentage from %d to %d in steps of %d", text, lab.MinShare, lab.MaxShare, lab.ShareStep)
	}
	*f = shareFlag(share)
	return nil
}

func within(flag string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %d to %d, not %d", flag, low, high, value)
	}
	return nil
}
