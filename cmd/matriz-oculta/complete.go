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
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/photofile"
)

type completeCommand struct {
	Strategy strategyFlag `required:"" placeholder:"ID" help:"One of: ${strategies}."`
	rankFlag `embed:""`
	Mask     string `placeholder:"FILE" help:"${mask_help}"`
	Output   string `placeholder:"FILE" help:"Write to a .csv, .xlsx, .npy or .png file instead of standard output."`

	readingFlags `embed:""`

	File string `arg:"" help:"${file_help}"`
}

func (completeCommand) Help() string {
	return `An empty cell, ?, NA or NaN is a hidden entry. Labels are kept.
In a picture, a transparent pixel is.

Examples:

	printf '?,5\n1,5\n' | matriz-oculta complete --strategy efeitos -
	matriz-oculta complete --strategy auto foto.png --output inteira.png`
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
	in, err := readInput(c, cmd.File)
	if err != nil {
		return err
	}
	if photofile.IsPicture(in.content) {
		return cmd.completePicture(ctx, c, strategies[0], in)
	}
	table, err := cmd.readTable(c, in)
	if err != nil {
		return err
	}
	if err := cmd.checkRank(table.Matrix); err != nil {
		return err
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
	if writers[strings.ToLower(filepath.Ext(cmd.Output))] == nil && !cmd.writesPicture() {
		return fmt.Errorf("--output %s must end in .csv, .xlsx or .npy, or in .png for a picture", cmd.Output)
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

func (cmd completeCommand) checkRank(m matrix.Matrix) error {
	if side := min(m.Rows(), m.Cols()); cmd.Rank > side {
		return fmt.Errorf("--rank cannot be above %d, the matrix's shorter side", side)
	}
	return nil
}

func (cmd completeCommand) readTable(c console, in input) (table matrixfile.Table, err error) {
	if cmd.writesPicture() {
		return table, fmt.Errorf("%s is not a picture, so --output must end in .csv, .xlsx or .npy", in.name)
	}
	options, err := cmd.options()
	if err != nil {
		return table, err
	}
	table, err = in.table(c, options)
	if err != nil {
		return table, withAnswers(err)
	}
	masked, err := cmd.masked(c, table.Matrix)
	if err != nil {
		return table, err
	}
	table.Matrix = masked[0]
	return table, nil
}

// masked hides in some matrices of a shape what the mask, if any, says to.
func (cmd completeCommand) masked(c console, matrices ...matrix.Matrix) ([]matrix.Matrix, error) {
	if cmd.Mask == "" {
		return matrices, nil
	}
	mask, err := cmd.readMask(c, matrices[0].Cols())
	if err != nil {
		return nil, err
	}
	for k, m := range matrices {
		matrices[k], err = matrixfile.Mask(m, mask)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmd.Mask, err)
		}
	}
	return matrices, nil
}

func (cmd completeCommand) readMask(c console, cols int) (matrix.Matrix, error) {
	in, err := readInput(c, cmd.Mask)
	if err != nil {
		return matrix.Matrix{}, err
	}
	if photofile.IsPicture(in.content) {
		return in.pictureMask()
	}
	// A mask has only 0 and 1, in the shape of its matrix, so the flags are not about it.
	options := matrixfile.Options{Long: matrixfile.No}
	if cols == 2 {
		options.DecimalComma = matrixfile.No
	}
	mask, err := in.table(c, options)
	return mask.Matrix, err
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
