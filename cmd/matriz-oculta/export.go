package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/lab"
)

type exportCommand struct {
	Hidden shareFlag `default:"30" help:"Percentage of entries to hide: 10 to 70, in steps of 5."`
	Draw   int       `default:"0" help:"Draw number; 0 is the standard draw."`
	Force  bool      `help:"Replace files that are already there with other content."`
	Dir    string    `arg:"" help:"The folder to write to; it is created if need be."`
}

func (exportCommand) Help() string {
	return "Each matrix becomes gabarito_NN.npy (the truth), observada_NN.npy (NaN where hidden) " +
		"and mascara_NN.npy (1 where known), numbered in the lab's order."
}

func (cmd exportCommand) Validate() error { return checkRange("--draw", cmd.Draw, 0, lab.MaxDraw) }

func (cmd exportCommand) Run(c console) error {
	specimens := lab.Specimens()
	bank, err := dataset.ToBank(specimens, lab.Draw{Share: int(cmd.Hidden), Number: cmd.Draw})
	if err != nil {
		return err
	}

	// The course's own banks use the same names, so look before writing any.
	for _, file := range bank {
		path := filepath.Join(cmd.Dir, file.Name)
		if old, err := os.ReadFile(path); err == nil && !cmd.Force && !bytes.Equal(old, file.Content) {
			return fmt.Errorf("%s is already there with other content; choose another folder or pass --force", path)
		}
	}
	if err := os.MkdirAll(cmd.Dir, 0o755); err != nil {
		return err
	}
	for _, file := range bank {
		if err := os.WriteFile(filepath.Join(cmd.Dir, file.Name), file.Content, 0o644); err != nil {
			return err
		}
	}
	fmt.Fprintf(c.err, "Wrote %d matrices to %s\n", len(specimens), cmd.Dir)
	return nil
}
