package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. Each may import only those on
// earlier lines.
var layers = [][]string{
	{"internal/matrix", "internal/number", "internal/markup", "internal/parallel", "internal/secret"},
	{"internal/formula", "internal/heat", "internal/i18n", "internal/lesson", "internal/lowrank", "internal/patches"},
	{"internal/ensemble", "internal/matrixfile"},
	{"internal/estimate"},
	{"internal/lab", "internal/photo", "internal/teamcode"},
	{"internal/photofile"},
	{"internal/classroom", "internal/dataset", "internal/jobs", "internal/testkit"},
	{"internal/sqlite", "static", "web/address"},
	{"web/view"},
	{"web/present"},
	{"web/network", "web/ratelimit"},
	{"web/problem"},
	{"web/exchange"},
	{"web/slow"},
	{"web/handler"},
	{"web"},
	{"cmd/matriz-oculta", "web/e2e"},
}

// The core computes and nothing else, so this is all that it may import.
var (
	core = strings.Fields(`internal/matrix internal/number internal/formula internal/estimate internal/lab
		internal/parallel internal/photo internal/lowrank internal/patches internal/ensemble`)
	// From time it takes Duration, and from math/rand/v2 a seeded PCG; .golangci.yml forbids the rest.
	pure = strings.Fields(`cmp context errors fmt hash/fnv iter maps math math/rand/v2 regexp runtime runtime/debug
		slices strconv strings sync sync/atomic time unicode/utf8`)
	mathematics = regexp.MustCompile(`^(gonum.org/|github.com/tphakala/simd/)`)
)

func TestImportsPointDown(t *testing.T) {
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, "matrizoculta/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(name string) int {
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	}
	for line := range strings.Lines(strings.ReplaceAll(string(listing), "matrizoculta/", "")) {
		names := strings.Fields(line)
		name := names[0]
		if layerOf(name) < 0 {
			t.Errorf("%s has no layer", name)
		}
		for _, imported := range names[1:] {
			if layerOf(imported) >= layerOf(name) {
				t.Errorf("%s imports %s, which is not below it", name, imported)
			}
			isPure := slices.Contains(slices.Concat(core, pure), imported) || mathematics.MatchString(imported)
			if slices.Contains(core, name) && !isPure {
				t.Errorf("%s is in the core but imports %s", name, imported)
			}
		}
	}
}
