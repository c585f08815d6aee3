package sqlite

import (
	"context"
	"time"
)

// StoredDataset is a dataset as the server's operator sees it.
type StoredDataset struct {
	ID, Owner, Name string
	Bytes           int
	// Rows and Cols are of one of its matrices, or 0 if it has none yet.
	Rows, Cols int
}

// StoredRoom is a room as the server's operator sees it.
type StoredRoom struct {
	Code          string
	Opened        time.Time
	Seats, Rounds int
}

// Datasets lists every dataset by its owner, the owners who store the most first.
func (db *DB) Datasets(ctx context.Context) (all []StoredDataset, err error) {
	var d StoredDataset
	err = db.each(ctx, `
		SELECT d.id, owner, name, bytes,
			coalesce(length(truth) / 8 / columns, reading ->> '$.Picture.Rows', 0),
			coalesce(columns, reading ->> '$.Picture.Cols', 0)
		FROM datasets d
		LEFT JOIN dataset_matrices m ON m.rowid = (SELECT min(rowid) FROM dataset_matrices WHERE dataset = d.id)
		ORDER BY sum(bytes) OVER (PARTITION BY owner) DESC, owner, bytes DESC`, nil,
		[]any{&d.ID, &d.Owner, &d.Name, &d.Bytes, &d.Rows, &d.Cols}, func() { all = append(all, d) })
	return all, err
}

// Rooms lists every room, the oldest first.
func (db *DB) Rooms(ctx context.Context) (all []StoredRoom, err error) {
	var r StoredRoom
	err = db.each(ctx, `
		SELECT code, created_ms,
			(SELECT count(*) FROM seats WHERE room = code), (SELECT count(*) FROM rounds WHERE room = code)
		FROM rooms ORDER BY created_ms`, nil,
		[]any{&r.Code, asMillis{&r.Opened}, &r.Seats, &r.Rounds}, func() { all = append(all, r) })
	return all, err
}

// Shrink gives the space of what was deleted back to the disk.
func (db *DB) Shrink(ctx context.Context) error {
	pool, err := db.open(ctx)
	if err == nil {
		_, err = pool.ExecContext(ctx, `VACUUM`)
	}
	return storageError(err)
}
