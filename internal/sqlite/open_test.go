package sqlite

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
)

func TestAFolderHasOneHolderAtATime(t *testing.T) {
	first := newDB(t)
	must(t, first.Claim(t.Context(), "the first"))
	addRoom(t, first, "ROOM")

	second := dbIn(t, first.dir)
	err := second.Claim(t.Context(), "the second")
	inUse, ok := errors.AsType[*InUseError](err)
	if !ok {
		t.Fatalf("err = %v", err)
	}
	wantEqual(t, "refusal", *inUse, InUseError{Dir: first.dir, Holder: "the first"})
	if err := second.DeleteRoom(t.Context(), "ROOM"); !errors.Is(err, ErrStorage) {
		t.Errorf("a change after the refusal: err = %v", err)
	}
	loadRoom(t, dbIn(t, first.dir), "ROOM") // one that claims nothing may look, as the storage list does

	must(t, first.Close())
	must(t, second.Claim(t.Context(), "the second"))
	err = dbIn(t, first.dir).Claim(t.Context(), "the third")
	if err == nil || !strings.Contains(err.Error(), "in use by the second") {
		t.Errorf("err = %v", err)
	}
}

func TestAFolderMayHaveAnyName(t *testing.T) {
	db := dbIn(t, filepath.Join(t.TempDir(), "new", "João's 100% #1 & a=b"))
	addRoom(t, db, "ROOM")
	if _, err := os.Stat(filepath.Join(db.dir, FileName)); err != nil {
		t.Error(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestEveryUseFailsAsStorageUntilTheDatabaseOpens(t *testing.T) {
	db, ctx := newDB(t), t.Context()
	path := filepath.Join(db.dir, FileName)
	must(t, os.WriteFile(path, []byte(strings.Repeat("not a database", 100)), 0o600))

	for name, err := range map[string]error{
		"CreateRoom":      errorOf(db.CreateRoom(ctx, classroom.Record{}, noon)),
		"CountRooms":      errorOf(db.CountRooms(ctx)),
		"RoomsOn":         errorOf(db.RoomsOn(ctx, "a")),
		"RoomsOf":         errorOf(db.RoomsOf(ctx, "a")),
		"LoadRoom":        errorOf(db.LoadRoom(ctx, "ROOM")),
		"DeleteRoom":      db.DeleteRoom(ctx, "ROOM"),
		"SetHideNames":    db.SetHideNames(ctx, "ROOM", true),
		"AddSeat":         errorOf(db.AddSeat(ctx, "ROOM", classroom.Seat{})),
		"UpdateSeat":      db.UpdateSeat(ctx, classroom.Seat{}),
		"RemoveSeat":      db.RemoveSeat(ctx, 1),
		"AddRound":        db.AddRound(ctx, "ROOM", fileRound(1)),
		"UpdateRound":     db.UpdateRound(ctx, "ROOM", fileRound(1)),
		"LoadAnswers":     errorOf(db.LoadAnswers(ctx, "ROOM", 1)),
		"SaveAnswers":     db.SaveAnswers(ctx, 1, nil),
		"LoadClock":       errorOf(db.LoadClock(ctx)),
		"SaveClock":       db.SaveClock(ctx, noon),
		"SaveDataset":     db.SaveDataset(ctx, dataset.Dataset{}, []byte("1"), dataset.DefaultQuota),
		"LoadDataset":     errorOf(db.LoadDataset(ctx, "a")),
		"TwinOf":          errorOf(db.TwinOf(ctx, dataset.Dataset{}, nil)),
		"DatasetFile":     errorOf(db.DatasetFile(ctx, "a")),
		"DatasetFileSize": errorOf(db.DatasetFileSize(ctx, "a")),
		"DatasetsOf":      errorOf(db.DatasetsOf(ctx, "Ana")),
		"DeleteDataset":   db.DeleteDataset(ctx, "a"),
		"Datasets":        errorOf(db.Datasets(ctx)),
		"Rooms":           errorOf(db.Rooms(ctx)),
		"Shrink":          db.Shrink(ctx),
	} {
		if !errors.Is(err, ErrStorage) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: err = %v", name, err)
		}
	}

	must(t, os.Remove(path))
	addRoom(t, db, "ROOM")
	if _, err := db.LoadDataset(ctx, "a"); !errors.Is(err, dataset.ErrNotFound) || errors.Is(err, ErrStorage) {
		t.Errorf("once it opens: err = %v", err)
	}
}

func TestADamagedRowFailsAsStorage(t *testing.T) {
	db := newDB(t)
	addRoom(t, db, "ROOM")
	must(t, db.AddRound(t.Context(), "ROOM", fileRound(1)))
	_, err := db.exec(t.Context(), `UPDATE rounds SET marks = '[{'`)
	must(t, err)
	if room, err := db.LoadRoom(t.Context(), "ROOM"); room != nil || !errors.Is(err, ErrStorage) {
		t.Errorf("got %v, %v", room, err)
	}
}

func TestATemporaryFileIsUsableAndLeavesNothing(t *testing.T) {
	db := dbIn(t, filepath.Join(t.TempDir(), "new"))
	file, remove, err := db.TempFile()
	must(t, err)
	must(t, errorOf(file.WriteString("1,2")))
	remove()
	if left, err := os.ReadDir(db.dir); len(left) > 0 || err != nil {
		t.Errorf("left %v, %v", left, err)
	}

	must(t, os.Remove(db.dir))
	must(t, os.WriteFile(db.dir, nil, 0o600))
	if _, _, err := db.TempFile(); !errors.Is(err, ErrStorage) {
		t.Errorf("with a file in the folder's place: err = %v", err)
	}
}
