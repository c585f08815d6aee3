package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"matrizoculta/internal/dataset"
)

// storageError marks a failure of the database, as against a refusal.
func storageError(err error) error {
	if err == nil || errors.Is(err, dataset.ErrFull) || errors.Is(err, dataset.ErrShareFull) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrStorage, err)
}

// write makes some changes, all or none.
func (db *DB) write(ctx context.Context, changes func(*sql.Tx) error) error {
	pool, err := db.open(ctx)
	if err != nil {
		return storageError(err)
	}
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return storageError(err)
	}
	if err := changes(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done so already
		return storageError(err)
	}
	defer db.idle.Reset(checkpointAfter)
	return storageError(tx.Commit())
}

func (db *DB) exec(ctx context.Context, query string, args ...any) (result sql.Result, err error) {
	err = db.write(ctx, func(tx *sql.Tx) error {
		result, err = tx.ExecContext(ctx, query, args...)
		return err
	})
	return result, err
}

// erase runs a deletion and empties the log, which would still have what was deleted.
func (db *DB) erase(ctx context.Context, query string, args ...any) error {
	if _, err := db.exec(ctx, query, args...); err != nil {
		return err
	}
	db.checkpoint()
	return nil
}

// each runs a query, scans each row into fields and then calls use.
func (db *DB) each(ctx context.Context, query string, args, fields []any, use func()) error {
	pool, err := db.open(ctx)
	if err != nil {
		return storageError(err)
	}
	rows, err := pool.QueryContext(ctx, query, args...)
	if err != nil {
		return storageError(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return storageError(err)
		}
		use()
	}
	return storageError(rows.Err())
}
