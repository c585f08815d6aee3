package classroom

import (
	"context"
	"slices"
	"time"

	"matrizoculta/internal/secret"
)

// ReleasedFor is how long a released seat waits for its student's other browser.
const ReleasedFor = 10 * time.Minute

// IsSeated reports whether token has a seat.
func (r *Room) IsSeated(token string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, ok := r.byDigest[secret.Digest(token)]
	return ok
}

// Join gives token a seat: a new one, or a released one that has that name. If
// it has one already, it keeps it, name and all.
func (r *Room) Join(ctx context.Context, token, typedName string) error {
	return r.locked(ctx, func(ctx context.Context) error {
		digest := secret.Digest(token)
		if _, seated := r.byDigest[digest]; seated {
			return nil
		}
		name, err := cleanName(typedName)
		if err != nil {
			return err
		}
		seat, taken := r.byName[nameKey(name)]
		switch {
		case taken && r.isReleased(seat):
			return r.moveSeat(ctx, seat, digest)
		case taken:
			return ErrNameTaken
		case r.reserved[looseKey(name)]:
			return ErrNameReserved
		case len(r.record.Seats) >= MaxSeats:
			return ErrRoomFull
		}
		seat = Seat{Name: name, Digest: digest, JoinedAfter: len(r.revealed())}
		seat.ID, err = r.store.AddSeat(ctx, r.Code(), seat)
		if err != nil {
			return err
		}
		r.record.Seats = append(r.record.Seats, seat)
		r.index(seat)
		r.hostSignal.broadcast()
		return nil
	})
}

// Release lets the next browser that joins with a seat's name take the seat, with its guesses and marks.
func (r *Room) Release(ctx context.Context, id int64) error {
	return r.locked(ctx, func(ctx context.Context) error {
		k := r.seatIndex(id)
		if k < 0 {
			return nil
		}
		seat := r.record.Seats[k]
		seat.ReleasedUntil = r.clock.wall().Add(ReleasedFor)
		return r.updateSeat(ctx, seat)
	})
}

func (r *Room) isReleased(seat Seat) bool { return r.clock.wall().Before(seat.ReleasedUntil) }

func (r *Room) moveSeat(ctx context.Context, seat Seat, digest string) error {
	seat.Digest, seat.ReleasedUntil = digest, time.Time{}
	if err := r.updateSeat(ctx, seat); err != nil {
		return err
	}
	delete(r.orders, seat.ID) // the new browser numbers its changes in its own way
	r.notifyAll()
	return nil
}

func (r *Room) updateSeat(ctx context.Context, seat Seat) error {
	if err := r.store.UpdateSeat(ctx, seat); err != nil {
		return err
	}
	k := r.seatIndex(seat.ID)
	r.unindex(r.record.Seats[k])
	r.record.Seats[k] = seat
	r.index(seat)
	return nil
}

// Remove takes away a seat, if it is there, with all its answers.
func (r *Room) Remove(ctx context.Context, id int64) error {
	return r.locked(ctx, func(ctx context.Context) error {
		k := r.seatIndex(id)
		if k < 0 {
			return nil
		}
		if err := r.store.RemoveSeat(ctx, id); err != nil {
			return err
		}
		r.unindex(r.record.Seats[k])
		r.record.Seats = slices.Delete(r.record.Seats, k, k+1)
		delete(r.answers, id)
		r.results = nil
		r.notifyAll()
		return nil
	})
}

func (r *Room) seatIndex(id int64) int {
	return slices.IndexFunc(r.record.Seats, func(s Seat) bool { return s.ID == id })
}

func (r *Room) index(seat Seat) {
	r.byDigest[seat.Digest] = seat
	r.byName[nameKey(seat.Name)] = seat
}

func (r *Room) unindex(seat Seat) {
	delete(r.byDigest, seat.Digest)
	delete(r.byName, nameKey(seat.Name))
}
