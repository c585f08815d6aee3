package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
)

const maxDraws = 100_000

type tournamentCommand struct {
	Hidden        shareFlag      `placeholder:"30" help:"Percentage of entries to hide: 10 to 70, in steps of 5."`
	Draws         int            `default:"1" help:"Play draws 0 to N-1."`
	Strategies    []strategyFlag `placeholder:"ID" help:"${competitors_help}"`
	rankFlag      `embed:""`
	Bank          string `placeholder:"DIR_OR_ZIP" help:"${bank_help}"`
	solutionFlags `embed:""`
	Format        string `enum:"table,csv,json" default:"table" help:"${format_help}"`
}

func (tournamentCommand) Help() string {
	return `Lower is better: a relative error of 0 is exact, and 1 is no better than one number in every hole.

Examples:

	matriz-oculta tournament --hidden 50 --draws 100 --strategies efeitos,vizinhas
	matriz-oculta tournament --bank banco.zip --solution equipe.py --strategies auto`
}

func (cmd tournamentCommand) Validate() error {
	if cmd.Bank != "" && (cmd.Draws != 1 || cmd.Hidden != 0) {
		return errors.New("a bank has its own masks, so --bank takes neither --hidden nor --draws")
	}
	return checkRange("--draws", cmd.Draws, 1, maxDraws)
}

func (cmd tournamentCommand) Run(ctx context.Context, c console) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM) // so that Python is stopped too
	defer stop()
	strategies, err := cmd.apply(chosenStrategies(cmd.Strategies, estimate.All().Simple()))
	if err != nil {
		return err
	}
	solutions, err := cmd.open(c)
	if err != nil {
		return err
	}
	defer solutions.Close()

	t := lab.Tournament{
		Specimens: lab.Specimens(), Strategies: append(strategies, solutions.Strategies()...),
		First: lab.Draw{Share: cmp.Or(int(cmd.Hidden), lab.DefaultShare)}, Draws: cmd.Draws,
	}
	if cmd.Bank != "" {
		t.Specimens, err = readBank(c, cmd.Bank)
		if err != nil {
			return fmt.Errorf("%s: %w", cmd.Bank, err)
		}
	}
	return cmd.play(ctx, c, t)
}

func (cmd tournamentCommand) play(ctx context.Context, c console, t lab.Tournament) (err error) {
	progress := showProgress(c, "Playing", t.Draws*len(t.Specimens))
	t.Played = progress.step
	if cmd.Format != "table" {
		start := time.Now()
		t.Clock = func() time.Duration { return time.Since(start) }
	}

	out, standings := bufio.NewWriter(c.out), t.NewStandings()
	switch cmd.Format {
	case "csv":
		err = writeCSV(out, records(ctx, t, standings))
	case "json":
		err = writeJSON(out, records(ctx, t, standings))
	default:
		if standings.Play(ctx, t) == nil {
			err = writeTable(out, t, standings)
		}
	}
	progress.finish()
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}

	for _, f := range standings.Failures() {
		var names []string
		for _, m := range f.Specimens {
			names = append(names, t.Specimens[m].ID)
		}
		fmt.Fprintf(c.err, "%s failed on %s: %v\n", t.Strategies[f.Strategy].ID, strings.Join(names, ", "), f.Err)
	}
	return nil
}

func readBank(c console, path string) ([]lab.Specimen, error) {
	files, err := openBank(path)
	if err != nil {
		return nil, err
	}
	bank, remarks, err := matrixfile.ReadBank(files, matrixfile.CommandLine)
	printRemarks(c, path, remarks)
	return dataset.FromBank(bank), err
}

func openBank(path string) ([]matrixfile.BankFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return matrixfile.BankFolder(os.DirFS(path))
	}
	content, err := matrixfile.CommandLine.ReadAll(file)
	if err != nil {
		return nil, err
	}
	files, err := matrixfile.OpenBank(content, matrixfile.CommandLine)
	if files == nil && err == nil {
		err = errors.New("a bank is a folder or a zip of .npy files")
	}
	return files, err
}
