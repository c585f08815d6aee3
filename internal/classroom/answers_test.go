package classroom_test

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"testing"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/matrix"
)

// typeIn saves a guess for the k-th target of the first round.
func (c *class) typeIn(name string, k int, guess float64, order int64) error {
	guesses := map[matrix.Cell]float64{c.host().Targets[k]: guess}
	return c.Save(c.t.Context(), name, classroom.Change{Round: 1, Guesses: guesses, Order: order})
}

func (c *class) guessesOf(name string) []float64 {
	s, err := c.ForStudent(c.t.Context(), name)
	c.must(err)
	return s.Answer.Guesses
}

func TestChangesMergeCellByCellAndInTheirOrder(t *testing.T) {
	c := newClass(t, "Ana", "Bia")
	c.start("listras", 0)
	c.must(c.typeIn("Ana", 0, 1, 10))
	c.must(c.typeIn("Ana", 1, 2, 11))
	c.must(c.typeIn("Ana", 2, 3, 13))
	if err := c.typeIn("Ana", 2, 30, 12); !errors.Is(err, classroom.ErrOvertaken) {
		t.Errorf("a change that was overtaken: %v", err)
	}
	c.must(c.typeIn("Ana", 1, math.NaN(), 14))
	c.must(c.typeIn("Bia", 0, 1, 1))
	c.must(c.typeIn("Bia", 0, math.NaN(), 2))

	c.restart()
	if got := fmt.Sprint(c.guessesOf("Ana")[:4]); got != "[1 NaN 3 NaN]" {
		t.Errorf("saved %s", got)
	}
	if ana := c.host().Students[0]; !ana.Started || ana.Finished {
		t.Errorf("student %+v", ana)
	}
	if ranking := c.reveal().Ranking; ranking.Students != 1 || entry(ranking, "Ana").Place < 1 {
		t.Errorf("only Ana has a guess, finished or not: %+v", ranking.Entries)
	}
}

func TestSavesThatShareACommitAreAllKept(t *testing.T) {
	names := []string{"Ana", "Bia", "Caio", "Duda"}
	c := newClass(t, names...)
	c.start("listras", 0)
	var saves sync.WaitGroup
	for _, name := range names {
		for k := range c.host().Targets {
			saves.Go(func() {
				if err := c.typeIn(name, k, float64(k), 0); err != nil {
					t.Error(err)
				}
			})
		}
	}
	saves.Wait()
	c.restart()
	for _, name := range names {
		for k, guess := range c.guessesOf(name) {
			if guess != float64(k) {
				t.Errorf("%s has %v in cell %d", name, guess, k)
			}
		}
	}
}
