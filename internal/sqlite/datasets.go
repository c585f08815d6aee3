package sqlite

import (
	"context"
	"database/sql"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/lab"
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
		if s.Fixed {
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
func (db *DB) LoadDataset(ctx context.Context, id string) (d dataset.Dataset, err error) {
	if d, ok := db.recent.Get(id); ok {
		return d, nil
	}
	db.datasetMu.Lock()
	defer db.datasetMu.Unlock()
	if d, ok := db.recent.Get(id); ok { // a class opens a link all at once
		return d, nil
	}
	if d, err = db.readDataset(ctx, id); err == nil {
		db.recent.Add(id, d)
	}
	return d, err
}

func (db *DB) readDataset(ctx context.Context, id string) (dataset.Dataset, error) {
	d := dataset.Dataset{ID: id}
	var (
		name            string
		names           *lab.Names
		columns         int
		truth, observed []byte
	)
	err := db.each(ctx, `SELECT owner, name, options, reading, m.id, names, columns, truth, observed
		FROM datasets JOIN dataset_matrices m ON dataset = datasets.id WHERE dataset = ? ORDER BY m.rowid`, []any{id},
		[]any{&d.Owner, &d.Name, jsonOf(&d.Options), jsonOf(&d.Reading), &name, jsonOf(&names), &columns, &truth, &observed}, func() {
			s := lab.Own(unpackMatrix(truth, columns), unpackMatrix(observed, columns).Holes())
			s.ID, s.Names, s.Fixed = name, names, observed != nil
			d.Specimens = append(d.Specimens, s)
		})
	if err == nil && d.Specimens == nil {
		err = dataset.ErrNotFound
	}
	return d, err
}

// DatasetFile returns the file that a dataset was read from.
func (db *DB) DatasetFile(ctx context.Context, id string) (file []byte, err error) {
	err = db.each(ctx, `SELECT file FROM datasets WHERE id = ?`, []any{id}, []any{&file}, func() {})
	return file, err
}

// DatasetsOf returns the ID and name of an owner's datasets, the latest first.
func (db *DB) DatasetsOf(ctx context.Context, owner string) (all []dataset.Dataset, err error) {
	var d dataset.Dataset
	err = db.each(ctx, `SELECT id, name FROM datasets WHERE owner = ? ORDER BY rowid DESC LIMIT 100`, []any{owner},
		[]any{&d.ID, &d.Name}, func() { all = append(all, d) })
	return all, err
}

// DeleteDataset deletes a dataset.
func (db *DB) DeleteDataset(ctx context.Context, id string) error {
	db.datasetMu.Lock()
	defer db.datasetMu.Unlock()
	defer db.recent.Remove(id)
	return db.erase(ctx, `DELETE FROM datasets WHERE id = ?`, id)
}
