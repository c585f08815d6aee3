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
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
)

type completeCommand struct {
	Strategy strategyFlag `required:"" placeholder:"ID" help:"One of: ${strategies}."`
	rankFlag `embed:""`
	Mask     string `placeholder:"FILE" help:"A matrix of the same shape with 1 for known and 0 for hidden."`
	Output   string `placeholder:"FILE" help:"Write to a .csv, .xlsx or .npy file instead of standard output."`

	Header       matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"Whether the first row labels the columns. Default: found out."`
	Labels       matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"Whether the first column labels the rows. Default: found out."`
	DecimalComma matrixfile.Choice `enum:",yes,no" default:"" placeholder:"yes|no" help:"Whether the decimal mark is a comma. Default: found out."`

	File string `arg:"" help:"A CSV, TSV, XLSX or NPY file, NumPy's output or a Python list; - is standard input."`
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

// settledBy names the flags that answer a refusal's question.
var settledBy = map[string]string{
	"file.thousands": "--decimal-comma yes|no", "file.header-or-data": "--header yes|no", "file.not-a-number": "--header yes, --labels yes",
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
			return fmt.Errorf("--output would replace %s, and with it the record of what was hidden; choose another name", name)
		}
	}
	return nil
}

func (cmd completeCommand) read(c console) (matrixfile.Table, error) {
	table, err := readTable(c, cmd.File, matrixfile.Options{Header: cmd.Header, Labels: cmd.Labels, DecimalComma: cmd.DecimalComma})
	if err != nil || cmd.Mask == "" {
		return table, err
	}
	mask, err := readTable(c, cmd.Mask, matrixfile.Options{})
	if err != nil {
		return table, err
	}
	if table.Matrix, err = matrixfile.Mask(table.Matrix, mask.Matrix); err != nil {
		return table, fmt.Errorf("%s: %w", cmd.Mask, err)
	}
	return table, nil
}

func readTable(c console, name string, options matrixfile.Options) (table matrixfile.Table, err error) {
	input := c.in
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return table, err
		}
		defer file.Close()
		input = file
	}
	content, err := matrixfile.CommandLine.ReadAll(input)
	if err == nil {
		table, err = matrixfile.Read(content, matrixfile.CommandLine, options)
	}
	if refusal, ok := errors.AsType[*i18n.Error](err); ok && settledBy[refusal.ID] != "" {
		return table, fmt.Errorf("%s: %w (%s)", name, err, settledBy[refusal.ID])
	} else if err != nil {
		return table, fmt.Errorf("%s: %w", name, err)
	}
	for _, remark := range table.Remarks {
		fmt.Fprintf(c.err, "%s: %v\n", name, remark)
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
