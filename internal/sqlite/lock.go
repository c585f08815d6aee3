package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// The holder has a file of its own, since on Windows nobody can read one that is locked.
const (
	lockName   = "matriz-oculta.lock"
	holderName = "matriz-oculta.holder"
)

// InUseError says that another program has the folder.
type InUseError struct{ Dir, Holder string }

func (e *InUseError) Error() string { return fmt.Sprintf("%s is in use by %s", e.Dir, e.Holder) }

// Claim opens the database for this program alone, since it keeps rooms and
// datasets in memory too. Another that tries gets an [InUseError] that names holder.
// After any other failure, each use of the database tries again.
func (db *DB) Claim(ctx context.Context, holder string) error {
	db.mu.Lock()
	db.holder = holder
	db.mu.Unlock()
	_, err := db.open(ctx)
	return err
}

// lockFolder takes a lock that the system gives up when the program ends, however it does.
func (db *DB) lockFolder() error {
	if db.holder == "" {
		return nil
	}
	locked, err := db.lock.TryLock()
	if err != nil {
		return err
	}
	path := filepath.Join(db.dir, holderName)
	if !locked {
		holder, _ := os.ReadFile(path) // the refusal stands without it
		return &InUseError{Dir: db.dir, Holder: cmp.Or(string(holder), "another program")}
	}
	_ = os.WriteFile(path, []byte(db.holder), 0o600) // on a full disk, what is stored can still be read
	return nil
}
