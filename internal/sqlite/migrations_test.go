package sqlite

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/secret"
)

// What a release with three migrations stored: a pasted table, and a room on it in its fourth round.
const (
	version3        = "../../web/testdata/version-3"
	version3Room    = "RW9XCA"
	version3Dataset = "PDCGD6THBZF5MJO5BSRWYRRG7Y"
)

var version3Table = lab.Identity{Source: lab.FromFile, ID: "tabela", Names: lab.Names{
	Rows: []string{"Recife", "Cuiabá", "Natal", "Belém"},
	Cols: []string{"jan", "fev", "mar"},
}}

// migrated returns a copy of that database, on the run after the one that migrated it.
func migrated(t *testing.T) *DB {
	t.Helper()
	db := newDB(t)
	must(t, os.CopyFS(db.dir, os.DirFS(version3)))
	must(t, db.Claim(t.Context(), "the test"))
	return reopen(t, db)
}

func TestARoomOfVersion3IsMigrated(t *testing.T) {
	db := migrated(t)
	room := loadRoom(t, db, version3Room)
	if room.Dataset != version3Dataset || room.DatasetDeleted {
		t.Errorf("room %+v", room)
	}
	wantEqual(t, "seats", room.Seats, []classroom.Seat{
		{ID: 1, Name: "Ana", Digest: secret.Digest("Ana")},
		{ID: 2, Name: "Bia", Digest: secret.Digest("Bia")},
		{ID: 3, Name: "Caio", Digest: secret.Digest("Caio")},
	})

	var rounds []classroom.Round
	var shapes [][2]int
	for _, round := range room.Rounds {
		shapes = append(shapes, [2]int{round.Observed.Rows(), round.Observed.Cols()})
		round.Case = lab.Case{}
		rounds = append(rounds, *round)
	}
	wantEqual(t, "shapes", shapes, [][2]int{{8, 6}, {4, 3}, {4, 3}, {8, 8}})
	wantEqual(t, "rounds", rounds, []classroom.Round{
		{Number: 1, Matrix: lab.Identity{Source: lab.FromCatalogue, ID: "filmes"}, Share: 30, Revealed: true},
		{Number: 2, Matrix: version3Table, Share: 30, Revealed: true},
		{
			Number: 3, Matrix: version3Table, Share: 30, Revealed: true,
			TimeLimit: time.Second, Deadline: time.UnixMilli(1_799_061_282_258),
		},
		{Number: 4, Matrix: lab.Identity{Source: lab.FromCatalogue, ID: "tabuada"}, Share: 30},
	})

	// That release took only whole answers, so they count as finished.
	answers := loadAnswers(t, db, version3Room, 4)
	if ana := answers[1]; len(answers) != 1 || !ana.Finished || len(ana.Guesses) != 19 || ana.Guesses[0] != 12.5 {
		t.Errorf("answers %v", answers)
	}
}

func TestADatasetOfVersion3IsWhatItsFileGives(t *testing.T) {
	db := migrated(t)
	stored := loadDataset(t, db, version3Dataset)
	wantEqual(t, "options", stored.Options, matrixfile.Options{})
	wantEqual(t, "corner", stored.Reading.Corner, "Cidade")
	wantEqual(t, "matrix", stored.Specimens[0].Identity, version3Table)

	file, err := db.DatasetFile(t.Context(), version3Dataset)
	must(t, err)
	again := stored
	must(t, again.Read(file))
	wantEqual(t, "matrices", stored.Specimens, again.Specimens)
}

func TestADatabaseOfALaterReleaseIsRefused(t *testing.T) {
	db := newDB(t)
	_, err := db.exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	must(t, err)
	_, err = reopen(t, db).CountRooms(t.Context())
	if !errors.Is(err, ErrStorage) || !strings.Contains(err.Error(), "at version 999") {
		t.Errorf("opening it gave %v", err)
	}
}
