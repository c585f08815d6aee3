package classroom

import (
	"context"
	"sync"
	"time"
	"weak"

	"matrizoculta/internal/secret"
)

// inMemoryFor is how long a room stays loaded after it was last asked for.
const inMemoryFor = 30 * time.Minute

// Rooms finds and opens rooms. It is safe for concurrent use.
type Rooms struct {
	store Store
	now   func() time.Time

	mu sync.Mutex
	// The pointers are weak so that an idle room is freed, while one that anybody
	// still holds can never be loaded a second time.
	loaded map[string]weak.Pointer[Room]
}

// NewRooms returns the rooms in store, on the clock now.
func NewRooms(store Store, now func() time.Time) *Rooms {
	return &Rooms{store: store, now: now, loaded: map[string]weak.Pointer[Room]{}}
}

// Open makes a room, on a dataset or on none, and returns it with its host's key.
func (rs *Rooms) Open(ctx context.Context, dataset string) (room *Room, hostKey string, err error) {
	count, err := rs.store.CountRooms(ctx)
	if err != nil {
		return nil, "", stored(err)
	}
	if count >= MaxRooms {
		return nil, "", ErrTooManyRooms
	}
	hostKey = secret.New()
	for {
		code := newCode()
		created, err := rs.store.CreateRoom(ctx, Record{Code: code, HostDigest: secret.Digest(hostKey), Dataset: dataset}, rs.now())
		if err != nil {
			return nil, "", stored(err)
		}
		if created {
			room, err = rs.Find(ctx, code)
			return room, hostKey, err
		}
	}
}

// Find returns the room with that code.
func (rs *Rooms) Find(ctx context.Context, code string) (*Room, error) {
	if len(code) != codeLength {
		return nil, ErrNoRoom
	}
	rs.mu.Lock()
	defer rs.mu.Unlock()

	room := rs.loaded[code].Value()
	if room == nil || room.deleted.Load() {
		delete(rs.loaded, code)
		record, err := rs.store.LoadRoom(ctx, code)
		if err != nil {
			return nil, stored(err)
		}
		if record == nil {
			return nil, ErrNoRoom
		}
		room = newRoom(*record, rs.store, rs.now)
		rs.loaded[code] = weak.Make(room)
	}
	room.keepAlive.Reset(inMemoryFor)
	return room, nil
}
