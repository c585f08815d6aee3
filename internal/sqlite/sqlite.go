// Package sqlite keeps what visitors store, in one SQLite file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"matrizoculta/internal/dataset"
)

// FileName is that of the database, within its folder.
const FileName = "matriz-oculta.db"

// ErrStorage wraps any failure of the database. The change did not happen.
var ErrStorage = errors.New("storage failed")

//go:embed migrations/*.sql
var migrations embed.FS

var pragmas = url.Values{"_pragma": {
	"busy_timeout(5000)",
	"journal_mode(WAL)",
	"synchronous(FULL)", // a commit is on the disk when it returns,
	"fullfsync(ON)",     // and on macOS not merely in the drive's cache
	"foreign_keys(ON)",
	"secure_delete(ON)",  // overwrites what is deleted
	"temp_store(MEMORY)", // a container may have no folder for temporary files
}}

const (
	// checkpointAfter is how long after the last write the log is emptied into the database.
	checkpointAfter = 200 * time.Millisecond
	recentDatasets  = 16
)

// DB is the database in a folder. It is opened on first use, and again at each
// use until that works, so a bad disk stops only the pages that need one.
type DB struct {
	dir string

	mu   sync.Mutex
	pool *sql.DB
	// holder is what the program says of itself in the folder, once it has asked for the lock.
	holder string
	lock   *flock.Flock
	idle   *time.Timer

	// Every click on a dataset needs it whole, and reading it holds up the rooms.
	recent *lru.Cache[string, dataset.Dataset]
	// datasetMu keeps a dataset that is being changed from being cached as it was.
	datasetMu sync.Mutex
}

// New returns the database in dir, which is created when it is first needed.
func New(dir string) *DB {
	recent, _ := lru.New[string, dataset.Dataset](recentDatasets) // only a size below 1 fails
	return &DB{dir: dir, recent: recent, lock: flock.New(filepath.Join(dir, lockName))}
}

// Close closes the database if it was opened, and gives up the folder.
func (db *DB) Close() (err error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.pool != nil {
		db.idle.Stop()
		err = db.pool.Close()
	}
	return errors.Join(err, db.lock.Unlock())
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
	if err := db.lockFolder(); err != nil {
		return nil, err
	}
	path := filepath.Join(db.dir, FileName)
	pool, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+"?"+pragmas.Encode())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1) // SQLite has one writer at a time, and reads are rare
	if err := migrate(context.WithoutCancel(ctx), pool); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), pool.Close())
	}
	db.pool = pool
	db.idle = time.AfterFunc(checkpointAfter, db.checkpoint)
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
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known { // writing to it as if it were ours could lose what the later release keeps
		return fmt.Errorf("a later release left this database at version %d, and this one knows %d", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// checkpoint leaves everything in the database's one file, and nothing in its log.
func (db *DB) checkpoint() {
	// If this fails, the log still has it all for the next one.
	_, _ = db.pool.ExecContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`)
}

// TempFile returns a new file beside the database, and the function that removes it.
func (db *DB) TempFile() (file *os.File, remove func(), err error) {
	if err := os.MkdirAll(db.dir, 0o700); err != nil {
		return nil, nil, storageError(err)
	}
	file, err = os.CreateTemp(db.dir, "upload-")
	if err != nil {
		return nil, nil, storageError(err)
	}
	_ = os.Remove(file.Name()) // now, so that a crash leaves nothing; Windows allows it only once the file is closed
	return file, func() {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}, nil
}
