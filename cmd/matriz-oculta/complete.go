package main

import (
	"fmt"
	"os"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrixfile"
)

type completeCommand struct {
	Strategy strategyFlag `required:"" placeholder:"ID" help:"One of: ${strategies}."`
	rankFlag `embed:""`
	File     string `arg:"" help:"A CSV file of numbers, or - for standard input."`
}

func (completeCommand) Help() string {
	return `An empty cell, ? or NaN is a hidden entry. Cells may be separated by commas, semicolons or tabs.

Example:

	printf '?,5\n1,5\n' | matriz-oculta complete --strategy efeitos -`
}

func (cmd completeCommand) Run(c console) error {
	strategies, err := cmd.apply(estimate.List{cmd.Strategy.Strategy})
	if err != nil {
		return err
	}
	name, input := "standard input", c.in
	if cmd.File != "-" {
		file, err := os.Open(cmd.File)
		if err != nil {
			return err
		}
		defer file.Close()
		name, input = cmd.File, file
	}
	observed, err := matrixfile.ReadCSV(input)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if side := min(observed.Rows(), observed.Cols()); cmd.Rank > side {
		return fmt.Errorf("%s: --rank cannot be above %d, the matrix's shorter side", name, side)
	}
	fit, err := strategies[0].Fit(observed)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return matrixfile.WriteCSV(c.out, fit.Completed)
}
