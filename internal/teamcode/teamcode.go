// Package teamcode runs a team's Python function as a strategy, in a process
// that is sent the observed matrix and nothing else.
package teamcode

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/matrix"
)

const (
	// TimeLimit is the course's limit for one matrix.
	TimeLimit = 2 * time.Second
	// LoadLimit is for starting Python and running the file's imports.
	LoadLimit = 10 * time.Second
	// reloadAfter is how long a file that passed that limit fails without another try.
	reloadAfter = 30 * time.Second
)

// Set is the teams' files named on a command line. It is safe for concurrent use.
type Set struct {
	python  string
	printed io.Writer
	files   []*file

	mu      sync.Mutex
	version string
	changed chan struct{}
}

// file is one team's code, and the process that runs it for one matrix at a time.
type file struct {
	path, id string
	// lock is a channel so that a context can end the wait for it.
	lock chan struct{}
	// The lock guards these. They are for one version of the file.
	version string
	worker  *worker
	loadErr error
	loaded  time.Time
}

var notInAnID = regexp.MustCompile(`[^\pL\pN_-]+`)

// Open returns the set of the files at paths. What they print goes to printed. An
// empty python stands for the usual one. No process starts until one is needed.
func Open(paths []string, python string, printed io.Writer) (*Set, error) {
	s := &Set{python: python, printed: printed, changed: make(chan struct{})}
	s.newVersion()
	taken := map[string]bool{}
	for _, id := range estimate.All().IDs() {
		taken[id] = true
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return nil, fmt.Errorf("--solution: there is no file %s", path)
		}
		path, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		name := "principal"
		if len(paths) > 1 {
			name = notInAnID.ReplaceAllString(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "-")
		}
		id := name
		for n := 2; taken[strings.ToLower(id)] || id == ""; n++ {
			id = fmt.Sprint(name, "-", n)
		}
		taken[strings.ToLower(id)] = true
		s.files = append(s.files, &file{path: path, id: id, lock: make(chan struct{}, 1)})
	}
	return s, nil
}

// Strategies returns a strategy for the function in each file, as it stands now.
func (s *Set) Strategies() estimate.List {
	version, _ := s.Version()
	var strategies estimate.List
	for _, f := range s.files {
		complete := func(ctx context.Context, observed matrix.Matrix) (matrix.Matrix, time.Duration, error) {
			return s.complete(ctx, f, observed)
		}
		strategies = append(strategies, estimate.Team(f.id, version, complete))
	}
	return strategies
}

// Version names the present state of the files, and returns a channel that is
// closed when one is saved. It is empty if there are none.
func (s *Set) Version() (version string, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.files) == 0 {
		return "", s.changed
	}
	return s.version, s.changed
}

func (s *Set) newVersion() {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.changed)
	s.version, s.changed = fmt.Sprint(time.Now().UnixNano()), make(chan struct{})
}

func (s *Set) complete(ctx context.Context, f *file, observed matrix.Matrix) (matrix.Matrix, time.Duration, error) {
	select {
	case f.lock <- struct{}{}:
		defer func() { <-f.lock }()
	case <-ctx.Done():
		return matrix.Matrix{}, 0, ctx.Err()
	}
	if version, _ := s.Version(); version != f.version {
		f.stopWorker()
		f.version, f.loadErr = version, nil
	}
	if os.IsTimeout(f.loadErr) && time.Since(f.loaded) > reloadAfter {
		f.loadErr = nil
	}
	if f.worker == nil && f.loadErr == nil {
		// Loading is not cut short: a visitor who clicks faster than Python starts would never see it done.
		f.worker, f.loadErr = startWorker(context.WithoutCancel(ctx), s.python, f.path, s.printed)
		f.loaded = time.Now()
	}
	if f.loadErr != nil { // a file that does not load fails on every matrix, without being tried again
		return matrix.Matrix{}, 0, f.loadErr
	}
	if err := ctx.Err(); err != nil {
		return matrix.Matrix{}, 0, err
	}
	completed, o, err := f.worker.complete(ctx, observed)
	if !o.alive {
		f.stopWorker()
	}
	return completed, o.took, err
}

func (f *file) stopWorker() {
	if f.worker != nil {
		f.worker.stop()
		f.worker = nil
	}
}

// Close ends every process, once the call that it is in returns.
func (s *Set) Close() {
	for _, f := range s.files {
		f.lock <- struct{}{}
		f.stopWorker()
		<-f.lock
	}
}
