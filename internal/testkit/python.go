// Package testkit has what the tests and benchmarks of several packages share.
package testkit

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"matrizoculta/internal/teamcode"
)

// Python returns an interpreter that has NumPy.
func Python(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"/usr/bin/python3", "python3", "python", "py"} {
		if exec.CommandContext(t.Context(), name, "-c", "import numpy").Run() == nil {
			return name
		}
	}
	Lacks(t, "install Python 3 and NumPy (Debian: apt install python3-numpy)")
	return ""
}

// Lacks skips a test that needs a program which is not there. In CI it fails instead.
func Lacks(t testing.TB, advice string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(advice)
	}
	t.Skip(advice)
}

// File writes a file in a folder and returns its path.
func File(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Solutions opens and watches teams' files, if any, until the test ends.
func Solutions(t testing.TB, files ...string) *teamcode.Set {
	t.Helper()
	python := ""
	if files != nil {
		python = Python(t)
	}
	solutions, err := teamcode.Open(files, python, io.Discard)
	if err == nil {
		err = solutions.Watch(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solutions.Close)
	return solutions
}
