package sqlite

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

var (
	hole = math.NaN()
	// noon has milliseconds, which is as fine as times are stored.
	noon = time.UnixMilli(1_800_014_400_123)
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantEqual compares values as Go prints them: unlike reflect.DeepEqual, that has NaN equal to NaN.
// It does not follow a pointer within a value.
func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func dbIn(t *testing.T, dir string) *DB {
	t.Helper()
	db := New(dir)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func newDB(t *testing.T) *DB {
	t.Helper()
	return dbIn(t, t.TempDir())
}

// reopen closes db and returns the database that the next run of the program would find.
func reopen(t *testing.T, db *DB) *DB {
	t.Helper()
	must(t, db.Close())
	return dbIn(t, db.dir)
}

func countRows(t *testing.T, db *DB, table string) (count int) {
	t.Helper()
	must(t, db.each(t.Context(), "SELECT count(*) FROM "+table, nil, []any{&count}, func() {}))
	return count
}

// addRoom returns the ids of the room's seats, one for each name.
func addRoom(t *testing.T, db *DB, code string, names ...string) (seats []int64) {
	t.Helper()
	_, err := db.CreateRoom(t.Context(), classroom.Record{Code: code, HostDigest: "host"}, noon)
	must(t, err)
	for _, name := range names {
		id, err := db.AddSeat(t.Context(), code, classroom.Seat{Name: name, Digest: "digest of " + name})
		must(t, err)
		seats = append(seats, id)
	}
	return seats
}

func loadRoom(t *testing.T, db *DB, code string) classroom.Record {
	t.Helper()
	room, err := db.LoadRoom(t.Context(), code)
	if room == nil || err != nil {
		t.Fatalf("room %s: %v, %v", code, room, err)
	}
	return *room
}

// fileRound is on a labelled table that is not square and has a gap.
func fileRound(number int) *classroom.Round {
	names := lab.Names{Title: "Chuva", Rows: []string{"Cuiabá", "Natal"}, Cols: []string{"jan", "fev", "mar"}}
	truth := matrix.FromRows([]float64{0.1, -2, 1e99}, []float64{4, hole, 1.0 / 3})
	return &classroom.Round{
		Number: number,
		Matrix: lab.Identity{Source: lab.FromFile, ID: "tabela", Names: names},
		Share:  30,
		Case:   lab.Case{Truth: truth, Observed: truth.Hide(matrix.Cell{Col: 1}, matrix.Cell{Row: 1})},
	}
}

func saveAnswer(t *testing.T, db *DB, round int, seat int64, guesses ...float64) {
	t.Helper()
	must(t, db.SaveAnswers(t.Context(), round, map[int64]classroom.Answer{seat: {Guesses: guesses}}))
}

func loadAnswers(t *testing.T, db *DB, code string, round int) map[int64]classroom.Answer {
	t.Helper()
	answers, err := db.LoadAnswers(t.Context(), code, round)
	must(t, err)
	return answers
}

// addTable stores the dataset that is read from some cells.
func addTable(t *testing.T, db *DB, id, owner, cells string) dataset.Dataset {
	t.Helper()
	d := dataset.Dataset{ID: id, Owner: owner, Name: "file " + id}
	must(t, d.Read([]byte(cells)))
	must(t, db.SaveDataset(t.Context(), d, []byte(cells), dataset.DefaultQuota))
	return d
}

func loadDataset(t *testing.T, db *DB, id string) dataset.Dataset {
	t.Helper()
	d, err := db.LoadDataset(t.Context(), id)
	must(t, err)
	return d
}

// onDisk reports whether text is anywhere in the folder's files, the log and the free pages included.
func onDisk(t *testing.T, db *DB, text string) bool {
	t.Helper()
	files, err := os.ReadDir(db.dir)
	must(t, err)
	return slices.ContainsFunc(files, func(file os.DirEntry) bool {
		if strings.HasSuffix(file.Name(), "-shm") { // only an index, and locked on Windows
			return false
		}
		content, err := os.ReadFile(filepath.Join(db.dir, file.Name()))
		must(t, err)
		return strings.Contains(string(content), text)
	})
}
