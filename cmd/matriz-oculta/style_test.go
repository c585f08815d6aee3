package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// No linter has this rule. A declaration there, as in `if err := f(); err != nil`, is the usual Go.
func TestNoAssignmentHidesInAnIf(t *testing.T) {
	files := token.NewFileSet()
	check := func(node ast.Node) bool {
		var init ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			init = statement.Init
		case *ast.SwitchStmt:
			init = statement.Init
		}
		assignment, ok := init.(*ast.AssignStmt)
		if init != nil && (!ok || assignment.Tok != token.DEFINE) {
			t.Errorf("%s: give this statement a line of its own", files.Position(init.Pos()))
		}
		return true
	}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_templ.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, check)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
