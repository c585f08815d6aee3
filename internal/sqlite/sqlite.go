// Package sqlite keeps what visitors store, in one SQLite file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"matrizoculta/internal/dataset"
)

//go:embed migrations/*.sql
var migrations embed.FS

// With synchronous=FULL a commit is on the disk when it returns; with NORMAL a
// power cut could lose it. secure_delete overwrites the names in a deleted room.
const pragmas = "_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
	"&_pragma=foreign_keys(ON)&_pragma=secure_delete(ON)"

// DB is the database in a folder. It is opened on first use, and again at each
// use until that works, so a bad disk stops only the pages that need one.
type DB struct {
	dir string

	mu   sync.Mutex
	pool *sql.DB

	// Every click on a dataset needs it whole, and reading it holds up the rooms.
	recent *lru.Cache[string, dataset.Dataset]
	// datasetMu keeps a dataset that is being changed from being cached as it was.
	datasetMu sync.Mutex
}

const recentDatasets = 16

// New returns the database in dir, which is created when it is first needed.
func New(dir string) *DB {
	recent, _ := lru.New[string, dataset.Dataset](recentDatasets) // only a size below 1 fails
	return &DB{dir: dir, recent: recent}
}

// Close closes the database if it was opened.
func (db *DB) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool == nil {
		return nil
	}
	return db.pool.Close()
}

func (db *DB) open(ctx context.Context) (*sql.DB, error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool != nil {
		return db.pool, nil
	}
	if err := os.MkdirAll(db.dir, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(db.dir, "matriz-oculta.db")
	pool, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+"?"+pragmas)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1) // SQLite has one writer at a time, and reads are rare
	if err := migrate(context.WithoutCancel(ctx), pool); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), pool.Close())
	}
	db.pool = pool
	return pool, nil
}

func migrate(ctx context.Context, pool *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, files)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func (db *DB) exec(ctx context.Context, query string, args ...any) (sql.Result, error) {
	pool, err := db.open(ctx)
	if err != nil {
		return nil, err
	}
	return pool.ExecContext(ctx, query, args...)
}

// erase runs a deletion and empties the log, which would still have what was deleted.
func (db *DB) erase(ctx context.Context, query string, args ...any) error {
	if _, err := db.exec(ctx, query, args...); err != nil {
		return err
	}
	_, _ = db.exec(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`) // if this fails, it goes at the next checkpoint
	return nil
}

// each runs a query, scans each row into fields and then calls use.
func (db *DB) each(ctx context.Context, query string, args, fields []any, use func()) error {
	pool, err := db.open(ctx)
	if err != nil {
		return err
	}
	rows, err := pool.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		use()
	}
	return rows.Err()
}

// Packing a slice of a fixed-size type cannot fail, nor can unpacking into one of the right length.

func pack(numbers []float64) []byte {
	blob, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return blob
}

func unpack(blob []byte) []float64 {
	numbers := make([]float64, len(blob)/8)
	_, _ = binary.Decode(blob, binary.LittleEndian, numbers)
	return numbers
}
