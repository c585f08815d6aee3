// Matriz-oculta serves a laboratory for estimating the hidden entries of a
// matrix, and runs the same strategies from the command line.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"matrizoculta/internal/estimate"
)

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve      serveCommand      `cmd:"" default:"withargs" help:"Serve the lab (the default command)."`
	Complete   completeCommand   `cmd:"" help:"Fill the holes of a matrix and print it as CSV."`
	Tournament tournamentCommand `cmd:"" help:"Score the strategies on the twelve matrices."`
	Export     exportCommand     `cmd:"" help:"Write the twelve matrices as a bank of NumPy files."`
	Storage    storageCommand    `cmd:"" help:"List or delete what visitors have stored."`
}

// console is a command's standard streams: results go to out, messages to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	limitMemory()
	if err := run(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "matriz-oculta:", err)
		holdWindow()
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c console) error {
	parser, err := kong.New(&commandLine{},
		kong.Name("matriz-oculta"),
		kong.Description("A laboratory for estimating the hidden entries of a matrix."),
		kong.Writers(c.out, c.err),
		kong.Vars{"version": "matriz-oculta " + version(), "strategies": strings.Join(estimate.All().IDs(), ", ")},
		longHelp,
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(c),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	return command.Run()
}

// release is set by the linker in a release's archives.
var release string

// version is the release, or else what the go command knew of the source.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
