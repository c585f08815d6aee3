package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrixfile"
)

type completeCommand struct {
	Strategy strategyFlag `required:"" placeholder:"ID" help:"One of: ${strategies}."`
	rankFlag `embed:""`
	Mask     string `placeholder:"FILE" help:"A matrix of the same shape with 1 for known and 0 for hidden."`
	Output   string `placeholder:"FILE" help:"Write to a .csv, .xlsx or .npy file instead of standard output."`

	readingFlags `embed:""`

	File string `arg:"" help:"${file_help}"`
}

func (completeCommand) Help() string {
	return `An empty cell, ?, NA or NaN is a hidden entry. Labels are kept.

Example:

	printf '?,5\n1,5\n' | matriz-oculta complete --strategy efeitos -`
}

var writers = map[string]func(io.Writer, matrixfile.Table) error{
	".csv":  func(w io.Writer, t matrixfile.Table) error { return matrixfile.WriteCSV(w, t, ',') },
	".xlsx": matrixfile.WriteXLSX,
	".npy":  matrixfile.WriteNPY,
}

func (cmd completeCommand) Run(ctx context.Context, c console) error {
	strategies, err := cmd.apply(estimate.List{cmd.Strategy.Strategy})
	if err != nil {
		return err
	}
	if err := cmd.checkOutput(); err != nil {
		return err
	}
	table, err := cmd.read(c)
	if err != nil {
		return err
	}
	if side := min(table.Rows(), table.Cols()); cmd.Rank > side {
		return fmt.Errorf("--rank cannot be above %d, the matrix's shorter side", side)
	}

	progress := showProgress(c, "Estimating", -1)
	fit, err := strategies[0].FitContext(ctx, table.Matrix)
	progress.finish()
	if err != nil {
		return err
	}
	table.Matrix = fit.Completed
	return cmd.write(c, table)
}

func (cmd completeCommand) checkOutput() error {
	if cmd.Output == "" {
		return nil
	}
	if writers[strings.ToLower(filepath.Ext(cmd.Output))] == nil {
		return fmt.Errorf("--output %s must end in .csv, .xlsx or .npy", cmd.Output)
	}
	output, _ := os.Stat(cmd.Output) // with no such file, SameFile is false
	for _, name := range []string{cmd.File, cmd.Mask} {
		if input, _ := os.Stat(name); os.SameFile(input, output) {
			return fmt.Errorf("--output would replace %s, and with it the record of what was hidden; "+
				"choose another name", name)
		}
	}
	return nil
}

func (cmd completeCommand) read(c console) (matrixfile.Table, error) {
	options, err := cmd.options()
	if err != nil {
		return matrixfile.Table{}, err
	}
	table, err := readTable(c, cmd.File, options)
	if err != nil || cmd.Mask == "" {
		return table, withAnswers(err)
	}
	// A mask has only 0 and 1, in the shape of its matrix, so the flags are not about it.
	maskOptions := matrixfile.Options{Long: matrixfile.No}
	if table.Cols() == 2 {
		maskOptions.DecimalComma = matrixfile.No
	}
	mask, err := readTable(c, cmd.Mask, maskOptions)
	if err != nil {
		return table, err
	}
	table.Matrix, err = matrixfile.Mask(table.Matrix, mask.Matrix)
	if err != nil {
		return table, fmt.Errorf("%s: %w", cmd.Mask, err)
	}
	return table, nil
}

func (cmd completeCommand) write(c console, table matrixfile.Table) error {
	if cmd.Output == "" {
		out := bufio.NewWriterSize(c.out, 1<<16)
		return errors.Join(writers[".csv"](out, table), out.Flush())
	}
	var content bytes.Buffer
	if err := writers[strings.ToLower(filepath.Ext(cmd.Output))](&content, table); err != nil {
		return err
	}
	return os.WriteFile(cmd.Output, content.Bytes(), 0o644)
}
