package classroom

import (
	"context"
	"crypto/subtle"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"matrizoculta/internal/secret"
)

// Room is a class and its rounds. It is safe for concurrent use. Its methods do
// not ask who is calling: see [Room.IsHost].
type Room struct {
	store     Store
	now       func() time.Time
	keepAlive *time.Timer
	deleted   atomic.Bool

	mu       sync.Mutex
	record   Record
	byDigest map[string]Seat
	names    map[string]bool
	// results has those of the first rounds, worked out when first asked for.
	results []*Results
	// Students wait for a turn of the game, and the host for any activity at all.
	turn, activity signal
}

// signal wakes any number of waiters without waiting for one of them.
type signal chan struct{}

func (s *signal) raise() {
	close(*s)
	*s = make(signal)
}

func newRoom(record Record, store Store, now func() time.Time) *Room {
	r := &Room{
		store: store, now: now, record: record,
		byDigest: map[string]Seat{}, names: map[string]bool{}, turn: make(signal), activity: make(signal),
	}
	r.keepAlive = time.AfterFunc(inMemoryFor, func() { runtime.KeepAlive(r) })
	for _, seat := range record.Seats {
		r.byDigest[seat.Digest], r.names[nameKey(seat.Name)] = seat, true
	}
	return r
}

// Code returns the room's code.
func (r *Room) Code() string { return r.record.Code }

// Dataset returns the id of the dataset that the room was opened on, if any. It
// leads to the hidden values, so no page of the room may show it.
func (r *Room) Dataset() string { return r.record.Dataset }

// IsHost reports whether key is the host's.
func (r *Room) IsHost(key string) bool {
	return subtle.ConstantTimeCompare([]byte(secret.Digest(key)), []byte(r.record.HostDigest)) == 1
}

// IsSeated reports whether token has a seat.
func (r *Room) IsSeated(token string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, ok := r.byDigest[secret.Digest(token)]
	return ok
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
	r.keepTime(ctx)
	return action(ctx)
}

func (r *Room) announceTurn() {
	r.turn.raise()
	r.activity.raise()
}

// Join gives token a seat. If it has one already, it keeps it, name and all.
func (r *Room) Join(ctx context.Context, token, typedName string) error {
	return r.locked(ctx, func(ctx context.Context) (err error) {
		seat := Seat{Digest: secret.Digest(token)}
		if _, seated := r.byDigest[seat.Digest]; seated {
			return nil
		}
		if seat.Name, err = cleanName(typedName); err != nil {
			return err
		}
		key := nameKey(seat.Name)
		switch {
		case r.names[key]:
			return ErrNameTaken
		case len(r.record.Seats) >= MaxSeats:
			return ErrRoomFull
		}
		if seat.ID, err = r.store.AddSeat(ctx, r.Code(), seat.Name, seat.Digest); err != nil {
			return stored(err)
		}
		r.record.Seats = append(r.record.Seats, seat)
		r.byDigest[seat.Digest], r.names[key] = seat, true
		r.activity.raise()
		return nil
	})
}

// Remove takes away a seat, if it is there, with all its answers.
func (r *Room) Remove(ctx context.Context, id int64) error {
	return r.locked(ctx, func(ctx context.Context) error {
		k := slices.IndexFunc(r.record.Seats, func(s Seat) bool { return s.ID == id })
		if k < 0 {
			return nil
		}
		if err := r.store.RemoveSeat(ctx, id); err != nil {
			return stored(err)
		}
		delete(r.byDigest, r.record.Seats[k].Digest)
		delete(r.names, nameKey(r.record.Seats[k].Name))
		r.record.Seats = slices.Delete(r.record.Seats, k, k+1)
		for _, round := range r.record.Rounds {
			delete(round.Answers, id)
		}
		r.results = nil
		r.announceTurn()
		return nil
	})
}

// HideNames sets whether pages show the students' names.
func (r *Room) HideNames(ctx context.Context, hide bool) error {
	return r.locked(ctx, func(ctx context.Context) error {
		if err := r.store.SetHideNames(ctx, r.Code(), hide); err != nil {
			return stored(err)
		}
		r.record.HideNames = hide
		r.announceTurn()
		return nil
	})
}

// Delete removes the room and all that was stored of it.
func (r *Room) Delete(ctx context.Context) error {
	return r.locked(ctx, func(ctx context.Context) error {
		if err := r.store.DeleteRoom(ctx, r.Code()); err != nil {
			return stored(err)
		}
		r.deleted.Store(true)
		r.announceTurn()
		return nil
	})
}
