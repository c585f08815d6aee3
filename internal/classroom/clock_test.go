package classroom_test

import (
	"errors"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
)

func (c *class) wantRemaining(low, high time.Duration) {
	c.t.Helper()
	if got := c.host().Remaining; got < low || got > high {
		c.t.Errorf("%v remain, want from %v to %v", got, low, high)
	}
}

func (c *class) visit(name string) {
	_, err := c.ForStudent(c.t.Context(), name)
	c.must(err)
}

func TestTheServerKeepsTheTime(t *testing.T) {
	c := newClass(t, "Ana")
	c.pass(100)
	c.start("listras", time.Minute)
	c.pass(59)
	c.must(c.answerStripes("Ana", 0))

	c.pass(1)
	if err := c.answerStripes("Ana", 5); !errors.Is(err, classroom.ErrRoundOver) {
		t.Errorf("a late answer: %v", err)
	}
	c.now = c.now.Add(-time.Hour) // the truth is out, so a clock set back must not reopen the round
	c.restart()
	if s := c.host(); s.Open() || entry(s.Results.Ranking, "Ana").Typical != 0 {
		t.Errorf("snapshot %+v", s)
	}
}

func TestTimeWithoutAServerIsGivenBack(t *testing.T) {
	for name, outage := range map[string]func(*class){
		"a restart": func(c *class) {
			c.now = c.now.Add(time.Hour)
			c.restart()
		},
		"a closed lid": func(c *class) { c.now = c.now.Add(time.Hour) },
		"a full disk": func(c *class) {
			c.store.err = errors.New("disk full")
			c.pass(3600)
			c.store.err = nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClass(t, "Ana")
			c.start("listras", time.Minute)
			c.pass(20)
			outage(c)
			c.wantRemaining(38*time.Second, 40*time.Second)
			c.visit("Ana")
			c.pass(40)
			if c.host().Open() {
				t.Error("the round never ended")
			}
		})
	}
}

func TestTheTruthStaysInUntilTheDiskHasTheReveal(t *testing.T) {
	c := newClass(t)
	c.start("listras", time.Second)
	c.store.err = errors.New("disk full")
	c.pass(5)
	if !c.host().Open() {
		t.Error("a restart would reopen a round whose truth was shown")
	}
}

func TestAfterARestartTheClockWaitsForAStudent(t *testing.T) {
	c := newClass(t, "Ana")
	c.start("listras", time.Minute)
	c.restart()
	c.pass(100)
	c.wantRemaining(time.Minute, time.Minute)
	waiting := c.host().Paused
	c.visit("Ana")
	c.pass(10)
	c.wantRemaining(50*time.Second, 50*time.Second)
	if !waiting || c.host().Paused {
		t.Errorf("paused before: %v; after: %v", waiting, c.host().Paused)
	}
}

func TestTheHostAddsTime(t *testing.T) {
	c := newClass(t, "Ana")
	c.start("listras", time.Minute)
	c.pass(50)
	c.must(c.AddTime(t.Context(), 1, time.Minute))
	c.restart()
	c.visit("Ana")
	c.pass(30)
	c.wantRemaining(40*time.Second, 40*time.Second)
	c.must(c.AddTime(t.Context(), 0, time.Hour))
	c.wantRemaining(classroom.MaxTimeLimit, classroom.MaxTimeLimit)

	c.reveal()
	c.start("listras", 0)
	for round, want := range map[int]error{
		1: classroom.ErrRoundOver,
		2: classroom.ErrNoTimeLimit,
		3: classroom.ErrNoRound,
	} {
		if err := c.AddTime(t.Context(), round, time.Minute); !errors.Is(err, want) {
			t.Errorf("round %d: err = %v, want %v", round, err, want)
		}
	}
}
