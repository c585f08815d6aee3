package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"
	"golang.org/x/term"
)

// openIfDoubleClicked shows the lab to someone who started it with no command
// line. On Linux that is rare, and what opens a link there may take over the terminal.
func openIfDoubleClicked(url string) {
	if len(os.Args) == 1 && runtime.GOOS != "linux" && term.IsTerminal(int(os.Stdout.Fd())) {
		_ = browser.OpenURL(url) // the address has been printed too
	}
}

// holdWindow keeps a failure in sight: Windows closes the console of a program
// that was started by a double click as soon as it ends.
func holdWindow() {
	if mousetrap.StartedByExplorer() {
		fmt.Fprintln(os.Stderr, "Press Enter to close.")
		_, _ = fmt.Scanln() // any input, or none, will do
	}
}
