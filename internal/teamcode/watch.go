package teamcode

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// debounce is how long a save may take: editors write, rename and touch a file in turn.
const debounce = 30 * time.Millisecond

// Watch moves to a new version whenever a team's file, or a Python file beside it,
// is saved, until ctx is done. It watches the folders, as many editors save by
// putting a new file in place of the old one.
func (s *Set) Watch(ctx context.Context) error {
	if len(s.files) == 0 {
		return nil
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	for _, f := range s.files {
		if err := watcher.Add(filepath.Dir(f.path)); err != nil {
			return errors.Join(err, watcher.Close())
		}
	}
	go func() {
		defer func() { _ = watcher.Close() }() // nothing is left to tell
		var debounced <-chan time.Time
		for {
			select {
			case event := <-watcher.Events:
				named := slices.ContainsFunc(s.files, func(f *file) bool { return f.path == event.Name })
				if (named || filepath.Ext(event.Name) == ".py") && event.Has(fsnotify.Write|fsnotify.Create) {
					debounced = time.After(debounce)
				}
			case err := <-watcher.Errors:
				if errors.Is(err, fsnotify.ErrEventOverflow) { // one of the lost events may have been a save
					debounced = time.After(debounce)
				}
			case <-debounced:
				s.newVersion()
			case <-ctx.Done():
				return
			}
		}
	}()
	return nil
}
