package classroom

import (
	"context"
	"errors"
	"sync"
	"time"
	"weak"

	"golang.org/x/sync/singleflight"

	"matrizoculta/internal/secret"
)

// inMemoryFor is how long a room stays loaded after it was last asked for.
const inMemoryFor = 30 * time.Minute

// Rooms finds and opens rooms. It is safe for concurrent use.
type Rooms struct {
	store    Store
	clock    *clock
	reserved map[string]bool // by looseKey
	loading  singleflight.Group

	mu sync.Mutex
	// The pointers are weak so that an idle room is freed, while one that anybody
	// still holds can never be loaded a second time.
	loaded map[string]weak.Pointer[Room]
}

// NewRooms returns the rooms in store, in which no student may take a reserved name.
// Timed rounds end only while [Rooms.KeepTime] runs.
func NewRooms(store Store, now func() time.Time, reservedNames []string) *Rooms {
	rs := &Rooms{
		store:    store,
		clock:    &clock{store: store, wall: now},
		reserved: map[string]bool{},
		loaded:   map[string]weak.Pointer[Room]{},
	}
	for _, name := range reservedNames {
		rs.reserved[looseKey(name)] = true
	}
	return rs
}

// Open makes a room, on a dataset or on none, and returns it with its host's key.
func (rs *Rooms) Open(ctx context.Context, dataset string) (room *Room, hostKey string, err error) {
	count, err := rs.store.CountRooms(ctx)
	if err != nil {
		return nil, "", err
	}
	if count >= MaxRooms {
		return nil, "", ErrTooManyRooms
	}
	hostKey = secret.New()
	for {
		record := Record{Code: newCode(), HostDigest: secret.Digest(hostKey), Dataset: dataset}
		created, err := rs.store.CreateRoom(ctx, record, rs.clock.wall())
		if err != nil {
			return nil, "", err
		}
		if created {
			room, err = rs.Find(ctx, record.Code)
			return room, hostKey, err
		}
	}
}

// Find returns the room with that code. Loading one holds up no other.
func (rs *Rooms) Find(ctx context.Context, code string) (*Room, error) {
	if len(code) != codeLength {
		return nil, ErrNoRoom
	}
	room, err, _ := rs.loading.Do(code, func() (any, error) {
		return rs.findOrLoad(context.WithoutCancel(ctx), code) // others may be waiting for it too
	})
	return room.(*Room), err
}

func (rs *Rooms) findOrLoad(ctx context.Context, code string) (*Room, error) {
	rs.mu.Lock()
	room := rs.loaded[code].Value()
	rs.mu.Unlock()
	if room != nil && !room.deleted.Load() {
		room.keepAlive.Reset(inMemoryFor)
		return room, nil
	}

	record, err := rs.store.LoadRoom(ctx, code)
	if err != nil {
		return nil, err
	}
	if record == nil {
		return nil, ErrNoRoom
	}
	if err := rs.clock.load(ctx); err != nil {
		return nil, err
	}
	room = rs.newRoom(*record)
	if err := room.resume(ctx); err != nil {
		return nil, err
	}
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.loaded[code] = weak.Make(room)
	return room, nil
}

// EraseDataset takes a dataset that has been deleted out of the rooms that were opened on it.
func (rs *Rooms) EraseDataset(ctx context.Context, id string) error {
	codes, err := rs.store.RoomsOn(ctx, id)
	if err != nil {
		return err
	}
	for _, code := range codes {
		room, err := rs.Find(ctx, code)
		if err == nil {
			err = room.locked(ctx, room.eraseDataset)
		}
		if err != nil && !errors.Is(err, ErrNoRoom) {
			return err
		}
	}
	return nil
}
