package classroom_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/dataset"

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
	rooms *classroom.Rooms
	now   time.Time
}

// flakyStore can be made to fail at the writes that matter most.
type flakyStore struct {
	*sqlite.DB
	err error
}

func (s *flakyStore) SaveAnswers(ctx context.Context, round int, answers map[int64]classroom.Answer) error {
	if s.err != nil {
		return s.err
	}
	return s.DB.SaveAnswers(ctx, round, answers)
}

func (s *flakyStore) UpdateRound(ctx context.Context, code string, round *classroom.Round) error {
	if s.err != nil {
		return s.err
	}
	return s.DB.UpdateRound(ctx, code, round)
}

func (s *flakyStore) SaveClock(ctx context.Context, reading time.Time) error {
	if s.err != nil {
		return s.err
	}
	return s.DB.SaveClock(ctx, reading)
}

// own is the matrix of the class's dataset.
func own() lab.Specimen {
	truth := matrix.Generate(6, 6, func(i, _ int) float64 { return float64(i) })
	return lab.FileSpecimen("tabela", lab.Names{Title: "Mine"}, truth, lab.RandomMask{})
}

func newClass(t *testing.T, names ...string) *class {
	t.Helper()
	c := &class{t: t, store: &flakyStore{DB: sqlite.New(t.TempDir() + "/a b#ç?")}, now: time.UnixMilli(1e12)}
	t.Cleanup(func() { _ = c.store.Close() })
	d := dataset.Dataset{ID: "dataset", Specimens: []lab.Specimen{own()}}
	c.must(c.store.SaveDataset(t.Context(), d, []byte("file"), dataset.DefaultQuota))
	c.boot()
	var err error
	c.Room, _, err = c.rooms.Open(t.Context(), d.ID)
	c.must(err)
	for _, name := range names {
		c.must(c.Join(t.Context(), name, name))
	}
	return c
}

func (c *class) boot() {
	c.rooms = classroom.NewRooms(c.store, func() time.Time { return c.now }, []string{"Média global"})
}

// pass lets time go by with the program running.
func (c *class) pass(seconds int) {
	for range seconds {
		c.now = c.now.Add(time.Second)
		_ = c.rooms.Tick(c.t.Context())
	}
}

func (c *class) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// restart loads the room afresh from the disk.
func (c *class) restart() {
	c.boot()
	var err error
	c.Room, err = c.rooms.Find(c.t.Context(), c.Code())
	c.must(err)
}

func (c *class) start(id string, limit time.Duration) {
	specimen, ok := lab.Find(id)
	if !ok {
		specimen = own()
	}
	c.must(c.Start(c.t.Context(), classroom.Plan{Specimen: specimen, Share: 30, TimeLimit: limit}))
}

func (c *class) host() classroom.HostSnapshot {
	s, err := c.ForHost(c.t.Context())
	c.must(err)
	return s
}

func (c *class) report() classroom.Report {
	report, err := c.Report(c.t.Context())
	c.must(err)
	return report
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
	return c.Save(c.t.Context(), name, classroom.Change{Round: s.Round, Guesses: guesses})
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
	exact, mean := results.Beaten(entry(table, "media-linha")), results.Beaten(entry(table, "media-global"))
	if exact != 0 || mean != 2 {
		t.Errorf("beaten by %d and %d", exact, mean)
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

	for name, want := range map[string]float64{
		"early":        second / 2,
		"late":         first / 2,
		"media-global": (first + second) / 2,
		"":             0,
	} {
		if got := entry(results.Standings.Table, name).Relative; math.Abs(got-want) > 1e-12 {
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
		report := c.report()
		return fmt.Sprint(s.Dataset, s.Students, s.HideNames, s.Observed, s.TimeLimit, s.Remaining, caio.Answer,
			report.Ranking(report.Rounds[0]), report.Standings())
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

func TestAFailedWriteChangesNothing(t *testing.T) {
	c := newClass(t, "Ana")
	c.start("listras", 0)
	c.store.err = errors.New("disk full")
	for _, err := range []error{c.answerStripes("Ana", 0), c.Reveal(t.Context(), 0)} {
		if !errors.Is(err, c.store.err) {
			t.Errorf("err = %v", err)
		}
	}
	if s := c.host(); s.Students[0].Started || !s.Open() {
		t.Errorf("snapshot %+v", s)
	}
}

func TestNames(t *testing.T) {
	c := newClass(t, "João", "Ana Lu")
	for name, want := range map[string]error{
		"joão ":                 classroom.ErrNameTaken,
		"JOA\u0303O":            classroom.ErrNameTaken,
		"Jo\u200bão":            classroom.ErrNameTaken,
		"ana\r\n lu":            classroom.ErrNameTaken,
		" \t\u200b\u3164":       classroom.ErrBadName,
		strings.Repeat("é", 41): classroom.ErrBadName,
		"média global":          classroom.ErrNameReserved,
		"Media  Global.":        classroom.ErrNameReserved,
		"Joao":                  nil,
		strings.Repeat("é", 40): nil,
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

func TestStandingsAreTheSameAfterARestart(t *testing.T) {
	c := newClass(t, "Ana", "Bia")
	for range 2 {
		c.start("listras", 0)
		c.must(c.answerStripes("Ana", 0.5))
		c.reveal()
	}
	c.must(c.Join(t.Context(), "Late", "Late"))
	before := c.host()
	c.restart()
	after := c.host()
	if fmt.Sprint(after.Results.Standings) != fmt.Sprint(before.Results.Standings) || after.Phase() != before.Phase() {
		t.Errorf("before: %v\nafter:  %v", before.Results.Standings, after.Results.Standings)
	}
	if after.Results.Standings.Students != 2 {
		t.Errorf("standings %v", after.Results.Standings)
	}
	c.start("listras", 0)
	if standings := c.reveal().Standings; standings.Students != 3 {
		t.Errorf("a round later: %v", standings)
	}
}

func TestARevealedMatrixIsOnlyPractice(t *testing.T) {
	c := newClass(t, "Ana")
	c.start("own", 0)
	c.must(c.answerStripes("Ana", 1))
	first := c.reveal().Standings
	twin := own()
	twin.ID = "the same values under another name"
	if s := c.host(); s.Practice || !s.WasRevealed(own()) || !s.WasRevealed(twin) {
		t.Errorf("snapshot %+v", s)
	}

	c.start("own", 0)
	c.must(c.answerStripes("Ana", 0))
	c.restart()
	results := c.reveal()
	sameStandings := fmt.Sprint(results.Standings) == fmt.Sprint(first)
	if !c.host().Practice || entry(results.Ranking, "Ana").Place != 1 || !sameStandings {
		t.Errorf("results %+v", results)
	}
}

func TestADeletedDatasetLeavesOnlyItsMarks(t *testing.T) {
	for name, erase := range map[string]func(*class){
		"at once":                   func(c *class) { c.must(c.rooms.EraseDataset(t.Context(), "dataset")) },
		"after a stop came between": (*class).restart,
	} {
		c := newClass(t, "Ana")
		c.start("own", 0)
		c.must(c.answerStripes("Ana", 0.5))
		c.must(c.store.DeleteDataset(t.Context(), "dataset"))
		erase(c)
		for range 2 {
			s := c.host()
			answers, err := c.store.LoadAnswers(t.Context(), c.Code(), 1)
			c.must(err)
			left := len(s.Observed.Entries()) + len(s.Results.Truth.Entries()) + len(answers)
			if !s.Erased || left > 0 || s.Dataset != "" {
				t.Errorf("%s: snapshot %+v, answers %v", name, s, answers)
			}
			if e := entry(s.Results.Ranking, "Ana"); e.Typical != 0.5 {
				t.Errorf("%s: entry %+v", name, e)
			}
			c.restart()
		}
		err := c.Start(t.Context(), classroom.Plan{Specimen: own(), Share: 30})
		if !errors.Is(err, classroom.ErrMatrixDeleted) {
			t.Errorf("%s: err = %v", name, err)
		}
		c.start("listras", 0)
		if standings := c.reveal().Standings; standings.Rounds != 2 {
			t.Errorf("%s: standings %+v", name, standings)
		}
	}
}

func TestAReleasedSeatMovesOnceAndNotForLong(t *testing.T) {
	c := newClass(t, "Ana", "Bia")
	c.start("listras", 0)
	c.must(c.answerStripes("Ana", 0))
	for _, student := range c.host().Students {
		c.must(c.Release(t.Context(), student.ID))
	}
	c.restart()
	c.must(c.Join(t.Context(), "new phone", "ana"))
	moved, err := c.ForStudent(t.Context(), "new phone")
	if err != nil || moved.Seat.Name != "Ana" || !moved.Answer.Given() || c.IsSeated("Ana") {
		t.Errorf("snapshot %+v, %v", moved, err)
	}
	if err := c.Join(t.Context(), "third phone", "Ana"); !errors.Is(err, classroom.ErrNameTaken) {
		t.Errorf("a second move: %v", err)
	}
	c.now = c.now.Add(classroom.ReleasedFor)
	if err := c.Join(t.Context(), "third phone", "Bia"); !errors.Is(err, classroom.ErrNameTaken) || !c.IsSeated("Bia") {
		t.Errorf("a late move: %v", err)
	}
}

// slowStore holds up the loading of one room.
type slowStore struct {
	*flakyStore
	code             string
	loading, release chan struct{}
}

func (s slowStore) LoadRoom(ctx context.Context, code string) (*classroom.Record, error) {
	if code == s.code {
		close(s.loading) // a second load would panic
		<-s.release
	}
	return s.flakyStore.LoadRoom(ctx, code)
}

func TestLoadingARoomHoldsUpNoOther(t *testing.T) {
	c := newClass(t)
	store := slowStore{c.store, c.Code(), make(chan struct{}), make(chan struct{})}
	rooms := classroom.NewRooms(store, time.Now, nil)
	found := make(chan *classroom.Room)
	for range 2 {
		go func() {
			room, _ := rooms.Find(t.Context(), store.code)
			found <- room
		}()
	}
	<-store.loading
	_, _, err := rooms.Open(t.Context(), "")
	c.must(err)
	close(store.release)
	if first, second := <-found, <-found; first == nil || first != second {
		t.Errorf("found %p and %p", first, second)
	}
}
