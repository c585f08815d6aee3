package address_test

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line can still override.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400")); err != nil {
		panic(err)
	}
	m.Run()
}

var (
	formats = rapid.SampledFrom([]number.Format{{DecimalMark: ","}, {DecimalMark: "."}})

	offers = rapid.SampledFrom([]estimate.List{
		estimate.All(),
		estimate.All().Simple(),
		append(estimate.All(), estimate.Team("equipe_ação", "1", nil)),
	})

	// awkwardTexts have no space at either end, where a query drops it.
	awkwardTexts = rapid.Custom(func(t *rapid.T) string {
		pieces := rapid.SampledFrom([]string{
			"&", "=", "+", "%", ";", "#", ",", "*", "?", "/", " ", "%2C", "%3B", "ç", "ã", "−", "1", ".", "x",
		})
		text := strings.Join(rapid.SliceOfN(pieces, 1, address.MaxTyped).Draw(t, "pieces"), "")
		runes := []rune(text)
		return strings.TrimSpace(string(runes[:min(len(runes), address.MaxTyped)]))
	}).Filter(func(text string) bool { return text != "" })

	// values are all that a cell may hold: whole numbers of ten-thousandths.
	values = rapid.Custom(func(t *rapid.T) float64 {
		const scale = 10_000
		return float64(rapid.Int64Range(-address.MaxValue*scale, address.MaxValue*scale).Draw(t, "units")) / scale
	})

	matrices = rapid.Custom(func(t *rapid.T) matrix.Matrix {
		side := rapid.SampledFrom([]int{1, 2, 3, 4, 5, address.MaxSide})
		rows, cols := side.Draw(t, "rows"), side.Draw(t, "cols")
		return matrix.New(rows, cols, rapid.SliceOfN(values, rows*cols, rows*cols).Draw(t, "entries"))
	})

	draws = rapid.Custom(func(t *rapid.T) lab.Draw {
		return lab.Draw{
			Share:  rapid.SampledFrom(lab.Shares()).Draw(t, "share"),
			Number: rapid.IntRange(0, lab.MaxDraw).Draw(t, "number"),
		}
	})
)

func cellsOf(m matrix.Matrix) *rapid.Generator[matrix.Cell] {
	return rapid.Custom(func(t *rapid.T) matrix.Cell {
		return matrix.Cell{
			Row: rapid.IntRange(0, m.Rows()-1).Draw(t, "row"),
			Col: rapid.IntRange(0, m.Cols()-1).Draw(t, "col"),
		}
	})
}

// inReadingOrder returns each of the cells once, row by row.
func inReadingOrder(cells []matrix.Cell, within matrix.Matrix) (ordered []matrix.Cell) {
	for c := range within.All() {
		if slices.Contains(cells, c) {
			ordered = append(ordered, c)
		}
	}
	return ordered
}

// drawBase returns what a server knows before it reads a page's state: the twelve, or a dataset's matrices.
func drawBase(t *rapid.T) address.Selection {
	if !rapid.Bool().Draw(t, "dataset") {
		return address.DefaultSelection()
	}
	var shelf []lab.Specimen
	for _, id := range rapid.SliceOfNDistinct(awkwardTexts, 1, 3, strings.ToLower).Draw(t, "ids") {
		shelf = append(shelf, lab.FileSpecimen(id, lab.Names{Title: id}, matrices.Draw(t, "truth"), lab.RandomMask{}))
	}
	return address.DataSelection(awkwardTexts.Draw(t, "data"), shelf)
}

func drawSelection(t *rapid.T, base address.Selection) address.Selection {
	s := base.At(rapid.SampledFrom(base.Shelf).Draw(t, "specimen"), draws.Draw(t, "draw"))
	s.Advanced = rapid.Bool().Draw(t, "advanced")
	if rapid.Bool().Draw(t, "written in the URL") {
		truth := matrices.Draw(t, "truth")
		holes := rapid.SliceOfN(cellsOf(truth), 0, 4).Draw(t, "holes")
		s.Specimen = lab.URLSpecimen(truth, inReadingOrder(holes, truth))
	}
	return s
}

func drawLab(t *rapid.T, base address.Selection, offered estimate.List) address.Lab {
	s := address.NewLab(drawSelection(t, base), offered)
	truth := s.Specimen.Truth
	s.Rank = rapid.IntRange(0, s.HighestRank()).Draw(t, "rank")
	s.View = rapid.SampledFrom(address.Views()).Draw(t, "view")
	s.Cell = rapid.Ptr(cellsOf(truth), true).Draw(t, "cell")
	s.Peer = rapid.IntRange(0, truth.Rows()).Draw(t, "peer")
	s.Panel = rapid.SampledFrom(address.Panels()).Draw(t, "panel")
	s.Step = rapid.IntRange(0, 200).Draw(t, "step")
	s.Playing = rapid.Bool().Draw(t, "playing")
	s.Projector = rapid.Bool().Draw(t, "projector")
	s.Answer = rapid.SampledFrom([]address.Answer{"", address.Covered, address.Uncovered}).Draw(t, "answer")

	hidden := rapid.SliceOfN(cellsOf(truth), 0, 4).Draw(t, "hidden")
	revealed := rapid.SliceOfN(cellsOf(truth), 0, 4).Draw(t, "revealed")
	s.Edits = lab.Edits{
		Hidden:   inReadingOrder(hidden, truth),
		Revealed: inReadingOrder(revealed, truth),
		Values:   rapid.MapOfN(cellsOf(truth), values, 0, 4).Draw(t, "values"),
	}
	for c, x := range s.Edits.Values {
		if x == truth.At(c.Row, c.Col) {
			delete(s.Edits.Values, c)
		}
	}
	return s.WithStrategy(rapid.SampledFrom(offered.IDs()).Draw(t, "strategy"))
}
