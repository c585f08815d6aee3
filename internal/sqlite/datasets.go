package sqlite

import (
	"cmp"
	"context"
	"database/sql"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/photofile"
)

// SaveDataset adds a dataset and the file that it was read from, or replaces the
// one with its ID. It fails with [dataset.ErrFull] or [dataset.ErrShareFull] if it would pass the quota.
func (db *DB) SaveDataset(ctx context.Context, d dataset.Dataset, file []byte, quota dataset.Quota) error {
	db.datasetMu.Lock()
	defer db.datasetMu.Unlock()
	defer db.recent.Remove(d.ID)
	size := d.StoredSize(file)
	return db.write(ctx, func(tx *sql.Tx) error {
		var all, owners, replaced int
		err := tx.QueryRowContext(ctx, `
			SELECT coalesce(sum(bytes), 0), coalesce(sum(bytes * (owner = ?)), 0), coalesce(sum(bytes * (id = ?)), 0)
			FROM datasets`,
			d.Owner, d.ID).Scan(&all, &owners, &replaced)
		switch {
		case err != nil:
			return err
		case replaced == 0 && owners+size > quota.PerOwner: // an owner past the share may still correct a reading
			return dataset.ErrShareFull
		case all-replaced+size > quota.Total:
			return dataset.ErrFull
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM datasets WHERE id = ?`, d.ID); err != nil {
			return err
		}
		return insertDataset(ctx, tx, d, file, size)
	})
}

func insertDataset(ctx context.Context, tx *sql.Tx, d dataset.Dataset, file []byte, size int) error {
	_, err := tx.ExecContext(ctx,
		`INSERT INTO datasets (id, owner, name, options, reading, bytes, file) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		d.ID, d.Owner, d.Name, jsonOf(&d.Options), jsonOf(&d.Reading), size, file)
	if err != nil {
		return err
	}
	for _, s := range d.Specimens {
		var observed any
		if !s.Mask.FollowsDraw() {
			observed = pack(s.Case(lab.Draw{}).Observed.Entries())
		}
		_, err = tx.ExecContext(ctx,
			`INSERT INTO dataset_matrices (dataset, id, names, columns, truth, observed) VALUES (?, ?, ?, ?, ?, ?)`,
			d.ID, s.ID, jsonOf(&s.Names), s.Truth.Cols(), pack(s.Truth.Entries()), observed)
		if err != nil {
			return err
		}
	}
	return nil
}

// LoadDataset returns a dataset, whose matrices all callers share, or [dataset.ErrNotFound].
func (db *DB) LoadDataset(ctx context.Context, id string) (dataset.Dataset, error) {
	if d, ok := db.recent.Get(id); ok {
		return d, nil
	}
	db.datasetMu.Lock()
	defer db.datasetMu.Unlock()
	if d, ok := db.recent.Get(id); ok { // a class opens a link all at once
		return d, nil
	}
	d, err := db.readDataset(ctx, id)
	if err == nil {
		db.recent.Add(id, d)
	}
	return d, err
}

func (db *DB) readDataset(ctx context.Context, id string) (dataset.Dataset, error) {
	var d dataset.Dataset
	err := db.each(ctx, `SELECT id, owner, name, options, reading FROM datasets WHERE id = ?`, []any{id},
		[]any{&d.ID, &d.Owner, &d.Name, jsonOf(&d.Options), jsonOf(&d.Reading)}, func() {})
	if err != nil || d.ID == "" {
		return d, cmp.Or(err, dataset.ErrNotFound)
	}
	if d.IsPicture() {
		file, err := db.DatasetFile(ctx, id)
		if err == nil {
			d.Photo, _, err = photofile.Read(file, photofile.MaxPixels)
		}
		return d, err
	}
	var (
		name            string
		names           lab.Names
		columns         int
		truth, observed []byte
	)
	err = db.each(ctx,
		`SELECT id, names, columns, truth, observed FROM dataset_matrices WHERE dataset = ? ORDER BY rowid`, []any{id},
		[]any{&name, jsonOf(&names), &columns, &truth, &observed}, func() {
			var mask lab.Mask = lab.RandomMask{}
			if observed != nil {
				mask = lab.FixedMask(unpackMatrix(observed, columns).Holes())
			}
			d.Specimens = append(d.Specimens, lab.FileSpecimen(name, names, unpackMatrix(truth, columns), mask))
		})
	return d, err
}

// TwinOf returns the ID of the owner's latest dataset if it has the same name, options and file,
// as after a double click.
func (db *DB) TwinOf(ctx context.Context, d dataset.Dataset, file []byte) (id string, err error) {
	err = db.each(ctx, `
		SELECT id FROM datasets WHERE rowid = (SELECT max(rowid) FROM datasets WHERE owner = ?)
			AND name = ? AND options = ? AND file = ?`,
		[]any{d.Owner, d.Name, jsonOf(&d.Options), file}, []any{&id}, func() {})
	return id, err
}

// DatasetFile returns the file that a dataset was read from.
func (db *DB) DatasetFile(ctx context.Context, id string) (file []byte, err error) {
	err = db.each(ctx, `SELECT file FROM datasets WHERE id = ?`, []any{id}, []any{&file}, func() {})
	return file, err
}

// DatasetFileSize returns the length of that file.
func (db *DB) DatasetFileSize(ctx context.Context, id string) (size int64, err error) {
	err = db.each(ctx, `SELECT length(file) FROM datasets WHERE id = ?`, []any{id}, []any{&size}, func() {})
	return size, err
}

// DatasetsOf returns the ID, name and reading of an owner's datasets, the latest first.
func (db *DB) DatasetsOf(ctx context.Context, owner string) (all []dataset.Dataset, err error) {
	var d dataset.Dataset
	err = db.each(ctx, `SELECT id, name, reading FROM datasets WHERE owner = ? ORDER BY rowid DESC LIMIT 100`,
		[]any{owner}, []any{&d.ID, &d.Name, jsonOf(&d.Reading)}, func() {
			all = append(all, d)
			d = dataset.Dataset{} // or the next reading would be merged into this one
		})
	return all, err
}

// DeleteDataset deletes a dataset.
func (db *DB) DeleteDataset(ctx context.Context, id string) error {
	db.datasetMu.Lock()
	defer db.datasetMu.Unlock()
	defer db.recent.Remove(id)
	return db.erase(ctx, `DELETE FROM datasets WHERE id = ?`, id)
}
