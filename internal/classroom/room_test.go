package classroom_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/sqlite"
)

// class is a room on real SQLite, with a clock that the test sets. A student's token is their name.
type class struct {
	*classroom.Room
	t     *testing.T
	store *flakyStore
	now   time.Time
}

// flakyStore can be made to fail at the writes that matter most.
type flakyStore struct {
	*sqlite.DB
	err error
}

func (s *flakyStore) SaveAnswer(ctx context.Context, round int, seat int64, guesses []float64) error {
	if s.err != nil {
		return s.err
	}
	return s.DB.SaveAnswer(ctx, round, seat, guesses)
}

func (s *flakyStore) RevealRound(ctx context.Context, code string, number int) error {
	if s.err != nil {
		return s.err
	}
	return s.DB.RevealRound(ctx, code, number)
}

func newClass(t *testing.T, names ...string) *class {
	t.Helper()
	c := &class{t: t, store: &flakyStore{DB: sqlite.New(t.TempDir() + "/a b#ç?")}, now: time.UnixMilli(1e12)}
	t.Cleanup(func() { _ = c.store.Close() })
	var err error
	c.Room, _, err = c.rooms().Open(t.Context(), "dataset")
	c.must(err)
	for _, name := range names {
		c.must(c.Join(t.Context(), name, name))
	}
	return c
}

func (c *class) rooms() *classroom.Rooms {
	return classroom.NewRooms(c.store, func() time.Time { return c.now })
}

func (c *class) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// restart loads the room afresh from the disk.
func (c *class) restart() {
	var err error
	c.Room, err = c.rooms().Find(c.t.Context(), c.Code())
	c.must(err)
}

func (c *class) start(id string, limit time.Duration) {
	specimen, _ := lab.Find(id)
	c.must(c.Start(c.t.Context(), classroom.Plan{Specimen: specimen, Share: 30, TimeLimit: limit}))
}

func (c *class) host() classroom.HostSnapshot {
	s, err := c.ForHost(c.t.Context())
	c.must(err)
	return s
}

func (c *class) reveal() *classroom.Results {
	c.must(c.Reveal(c.t.Context(), 0))
	return c.host().Results
}

// answerStripes guesses each hole of a round of stripes right, but for an offset.
func (c *class) answerStripes(name string, offset float64) error {
	s := c.host()
	guesses := map[matrix.Cell]float64{}
	for _, hole := range s.Observed.Holes() {
		level, _ := matrix.FromRows(s.Observed.Row(hole.Row)).Range()
		guesses[hole] = level + offset
	}
	return c.Answer(c.t.Context(), name, s.Round, guesses)
}

func entry(table classroom.Table, name string) classroom.Entry {
	for _, e := range table.Entries {
		if e.Name+e.Strategy == name {
			return e
		}
	}
	return classroom.Entry{Place: -1}
}

func TestARoundIsRankedAmongTheStrategiesAndTheClass(t *testing.T) {
	c := newClass(t, "exact", "near", "wild", "absent")
	c.start("listras", 0)
	for name, offset := range map[string]float64{"exact": 0, "near": 0.5, "wild": 1000} {
		c.must(c.answerStripes(name, offset))
	}
	results := c.reveal()
	table := results.Ranking

	if e := entry(table, "exact"); e.Place != 1 || !e.Tied || entry(table, "media-linha").Place != 1 {
		t.Errorf("exact: %+v", e)
	}
	if class := entry(table, ""); class.Typical != 0.5 || class.Place != entry(table, "near").Place {
		t.Errorf("the class's median should be near's guess: %+v", class)
	}
	if entry(table, "wild").Place != 9 || entry(table, "absent").Place != -1 || table.Students != 3 {
		t.Errorf("ranking %+v", table.Entries)
	}
	if results.Beaten["media-linha"] != 0 || results.Beaten["media-global"] != 2 {
		t.Errorf("beaten: %v", results.Beaten)
	}
	if excerpt := table.Excerpt(0, entry(table, "wild").Seat); len(excerpt) != 7 || excerpt[6].Name != "wild" {
		t.Errorf("excerpt %+v", excerpt)
	}
}

func TestAMissedRoundScoresAsTheGlobalMean(t *testing.T) {
	c := newClass(t, "early")
	c.start("listras", 0)
	c.must(c.answerStripes("early", 0))
	first := entry(c.reveal().Ranking, "media-global").Relative
	c.start("listras", 0)
	c.must(c.Join(t.Context(), "late", "late"))
	c.must(c.answerStripes("late", 0))
	results := c.reveal()
	second := entry(results.Ranking, "media-global").Relative

	for name, want := range map[string]float64{"early": second / 2, "late": first / 2, "media-global": (first + second) / 2, "": 0} {
		if got := entry(results.Standings, name).Relative; math.Abs(got-want) > 1e-12 {
			t.Errorf("%q stands at %v, want %v", name, got, want)
		}
	}
}

func TestARoomComesBackWholeFromTheDisk(t *testing.T) {
	c := newClass(t, "Ana", "Bia", "Caio")
	c.start("listras", 0)
	c.must(c.answerStripes("Ana", 0.1))
	c.must(c.answerStripes("Bia", 2))
	c.reveal()
	c.start("listras", time.Minute)
	c.must(c.answerStripes("Caio", 1))
	c.must(c.HideNames(t.Context(), true))
	c.must(c.Remove(t.Context(), c.host().Students[1].ID))

	describe := func() string {
		s := c.host()
		caio, err := c.ForStudent(t.Context(), "Caio")
		c.must(err)
		return fmt.Sprint(c.Dataset(), s.Students, s.HideNames, s.Observed, s.TimeLimit, s.Remaining, *s.History[0], caio.Guesses)
	}
	before := describe()
	c.restart()
	if after := describe(); after != before || strings.Contains(after, "Bia") {
		t.Errorf("before: %s\nafter:  %s", before, after)
	}
}

func TestARemovalRedrawsEvenIfALatecomerMakesUpTheNumbers(t *testing.T) {
	c := newClass(t, "Ana", "Bia")
	c.start("listras", 0)
	c.reveal()
	c.must(c.Join(t.Context(), "Caio", "Caio"))
	before := c.host()
	c.must(c.Remove(t.Context(), before.Students[0].ID))
	if after := c.host(); after.Phase() == before.Phase() {
		t.Errorf("still phase %q", after.Phase())
	}
}

func TestTheServerKeepsTheTime(t *testing.T) {
	c := newClass(t, "Ana")
	c.start("listras", time.Minute)
	c.now = c.now.Add(59 * time.Second)
	c.must(c.answerStripes("Ana", 0))

	c.now = c.now.Add(time.Second)
	c.restart()
	if err := c.answerStripes("Ana", 5); !errors.Is(err, classroom.ErrRoundOver) {
		t.Errorf("a late answer: %v", err)
	}
	c.now = c.now.Add(-time.Hour) // the truth is out, so a clock set back must not reopen the round
	c.restart()
	if s := c.host(); s.Open() || entry(s.Results.Ranking, "Ana").Typical != 0 {
		t.Errorf("snapshot %+v", s)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	c := newClass(t, "Ana")
	c.start("listras", 0)
	c.store.err = errors.New("disk full")
	for _, err := range []error{c.answerStripes("Ana", 0), c.Reveal(t.Context(), 0)} {
		if !errors.Is(err, classroom.ErrStorage) {
			t.Errorf("err = %v", err)
		}
	}
	if s := c.host(); s.Answered != 0 || !s.Open() {
		t.Errorf("snapshot %+v", s)
	}
}

func TestNames(t *testing.T) {
	c := newClass(t, "João", "Ana Lu")
	for name, want := range map[string]error{
		"joão ": classroom.ErrNameTaken, "JOA\u0303O": classroom.ErrNameTaken, "Jo\u200bão": classroom.ErrNameTaken,
		"ana\r\n lu": classroom.ErrNameTaken, " \t\u200b\u3164": classroom.ErrBadName, strings.Repeat("é", 41): classroom.ErrBadName,
		"Joao": nil, strings.Repeat("é", 40): nil,
	} {
		if err := c.Join(t.Context(), "token of "+name, name); !errors.Is(err, want) {
			t.Errorf("%q: err = %v, want %v", name, err, want)
		}
	}
}

func TestEveryRoundIsASecretCase(t *testing.T) {
	c := newClass(t)
	for _, public := range lab.Specimens() {
		c.start(public.ID, 0)
		results := c.reveal()
		if fmt.Sprint(results.Truth) == fmt.Sprint(public.Truth) ||
			fmt.Sprint(results.Observed.Holes()) == fmt.Sprint(public.Case(lab.Draw{Share: 30}).Observed.Holes()) {
			t.Errorf("%s can be looked up in the lab", public.ID)
		}
	}
	if strings.ContainsAny(c.Code(), "0O1IL5S8B2Z6GUV") {
		t.Errorf("code %s has look-alikes", c.Code())
	}
}
