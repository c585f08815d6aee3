package main

import (
	"bufio"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
)

const maxDraws = 100_000

type tournamentCommand struct {
	Hidden     shareFlag      `default:"30" help:"Percentage of entries to hide: 10 to 70, in steps of 5."`
	Draws      int            `default:"1" help:"Play draws 0 to N-1."`
	Strategies []strategyFlag `placeholder:"ID" help:"The competitors, from: ${strategies}. Default: the first five."`
	rankFlag   `embed:""`
	Format     string `enum:"table,csv,json" default:"table" help:"table (mean relative errors), or csv or json (a record for each matrix, strategy and draw)."`
}

func (tournamentCommand) Help() string {
	return `Lower is better: a relative error of 0 is exact, and 1 is no better than one number in every hole.

Example:

	matriz-oculta tournament --hidden 50 --draws 100 --strategies efeitos,vizinhas`
}

func (cmd tournamentCommand) Validate() error { return within("--draws", cmd.Draws, 1, maxDraws) }

func (cmd tournamentCommand) Run(c console) error {
	strategies, err := cmd.apply(chosenStrategies(cmd.Strategies, estimate.All().Simple()))
	if err != nil {
		return err
	}
	t := lab.Tournament{
		Specimens:  lab.Specimens(),
		Strategies: strategies,
		First:      lab.Draw{Share: int(cmd.Hidden)},
		Draws:      cmd.Draws,
	}
	write := writeTable
	if cmd.Format != "table" {
		start := time.Now()
		t.Clock = func() time.Duration { return time.Since(start) }
		write = writeCSV
		if cmd.Format == "json" {
			write = writeJSON
		}
	}
	out := bufio.NewWriter(c.out)
	if err := write(out, t); err != nil {
		return err
	}
	return out.Flush()
}
