package sqlite

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
)

func TestDatasetsAreListedByWhoStoresMost(t *testing.T) {
	db := newDB(t)
	save := func(d dataset.Dataset, fileSize, rows, cols int) StoredDataset {
		file := make([]byte, fileSize)
		must(t, db.SaveDataset(t.Context(), d, file, dataset.DefaultQuota))
		return StoredDataset{ID: d.ID, Owner: d.Owner, Name: d.Name, Bytes: d.StoredSize(file), Rows: rows, Cols: cols}
	}
	// Ana has the largest one, and Bia more in all.
	largest := save(dataset.Dataset{ID: "a", Owner: "Ana"}, 30_000, 0, 0)
	bank := save(smallBank("b", "Bia"), 15_000, 2, 3)
	unanswered := save(dataset.Dataset{ID: "c", Owner: "Bia"}, 20_000, 0, 0)

	got, err := reopen(t, db).Datasets(t.Context())
	must(t, err)
	wantEqual(t, "datasets", got, []StoredDataset{unanswered, bank, largest})
}

func TestRoomsAreListedOldestFirst(t *testing.T) {
	db, earlier := newDB(t), noon.Add(-time.Hour)
	addRoom(t, db, "NEW", "Ana", "Bia")
	must(t, db.AddRound(t.Context(), "NEW", fileRound(1)))
	_, err := db.CreateRoom(t.Context(), classroom.Record{Code: "OLD", HostDigest: "host"}, earlier)
	must(t, err)

	got, err := reopen(t, db).Rooms(t.Context())
	must(t, err)
	wantEqual(t, "rooms", got, []StoredRoom{
		{Code: "OLD", Opened: earlier},
		{Code: "NEW", Opened: noon, Seats: 2, Rounds: 1},
	})
}

func TestShrinkGivesBackTheSpaceOfWhatWasDeleted(t *testing.T) {
	const size = 1_000_000
	db := newDB(t)
	must(t, db.SaveDataset(t.Context(), dataset.Dataset{ID: "a"}, make([]byte, size), dataset.DefaultQuota))
	must(t, db.DeleteDataset(t.Context(), "a"))
	must(t, db.Shrink(t.Context()))
	must(t, db.Close())
	file, err := os.Stat(filepath.Join(db.dir, FileName))
	must(t, err)
	if file.Size() > size/4 {
		t.Errorf("the file has %d bytes", file.Size())
	}
}
