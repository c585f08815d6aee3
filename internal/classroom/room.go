package classroom

import (
	"context"
	"crypto/subtle"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"matrizoculta/internal/secret"
)

// Room is a class and its rounds. It is safe for concurrent use. Its methods do
// not ask who is calling: see [Room.IsHost].
type Room struct {
	store     Store
	clock     *clock
	reserved  map[string]bool
	keepAlive *time.Timer
	deleted   atomic.Bool
	saves     saveQueue

	mu       sync.Mutex
	record   Record
	byDigest map[string]Seat
	byName   map[string]Seat // by nameKey
	// These are of the latest round. Its results are worked out when first asked for.
	answers map[int64]Answer
	orders  map[int64]int64 // the highest [Change.Order] of each seat
	results *Results
	// Students are woken only when their page changes, and the host at any change at all.
	studentSignal, hostSignal signal
}

// signal wakes any number of waiters without waiting for one of them.
type signal chan struct{}

func (s *signal) broadcast() {
	close(*s)
	*s = make(signal)
}

func (rs *Rooms) newRoom(record Record) *Room {
	r := &Room{
		store: rs.store, clock: rs.clock, reserved: rs.reserved, record: record,
		byDigest: map[string]Seat{}, byName: map[string]Seat{}, orders: map[int64]int64{},
		studentSignal: make(signal), hostSignal: make(signal),
	}
	r.keepAlive = time.AfterFunc(inMemoryFor, func() { runtime.KeepAlive(r) })
	for _, seat := range record.Seats {
		r.index(seat)
	}
	return r
}

// resume reads the answers of the rounds that have no marks, and finishes what a stop cut short.
func (r *Room) resume(ctx context.Context) (err error) {
	for _, round := range r.record.Rounds {
		if round.Marks != nil {
			continue
		}
		r.answers, err = r.store.LoadAnswers(ctx, r.Code(), round.Number)
		if err != nil {
			return err
		}
		if round != r.current() {
			r.archive(ctx, round, mark(round, r.record.Seats, r.answers).marks)
		}
	}
	if r.record.DatasetDeleted {
		return r.eraseDataset(ctx)
	}
	return nil
}

// Code returns the room's code.
func (r *Room) Code() string { return r.record.Code }

// IsHost reports whether key is the host's.
func (r *Room) IsHost(key string) bool {
	return subtle.ConstantTimeCompare([]byte(secret.Digest(key)), []byte(r.record.HostDigest)) == 1
}

// locked runs action on the room as it stands now. Its context outlives the
// caller's: a commit cut short could leave the disk ahead of the memory.
func (r *Room) locked(ctx context.Context, action func(context.Context) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.deleted.Load() {
		return ErrNoRoom
	}
	ctx = context.WithoutCancel(ctx)
	r.endIfTimeIsUp(ctx)
	return action(ctx)
}

func (r *Room) notifyAll() {
	r.studentSignal.broadcast()
	r.hostSignal.broadcast()
}

// HideNames sets whether pages show the students' names.
func (r *Room) HideNames(ctx context.Context, hide bool) error {
	return r.locked(ctx, func(ctx context.Context) error {
		if err := r.store.SetHideNames(ctx, r.Code(), hide); err != nil {
			return err
		}
		r.record.HideNames = hide
		r.notifyAll()
		return nil
	})
}

// Delete removes the room and all that was stored of it.
func (r *Room) Delete(ctx context.Context) error {
	return r.locked(ctx, func(ctx context.Context) error {
		if err := r.store.DeleteRoom(ctx, r.Code()); err != nil {
			return err
		}
		r.deleted.Store(true)
		r.notifyAll()
		return nil
	})
}
