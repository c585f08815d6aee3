package sqlite

import (
	"context"
	"time"

	"matrizoculta/internal/classroom"
)

var _ classroom.Store = (*DB)(nil)

// CreateRoom implements [classroom.Store].
func (db *DB) CreateRoom(ctx context.Context, room classroom.Record, now time.Time) (bool, error) {
	result, err := db.exec(ctx,
		`INSERT INTO rooms (code, host_digest, dataset, created_ms) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		room.Code, room.HostDigest, room.Dataset, now.UnixMilli())
	if err != nil {
		return false, err
	}
	added, err := result.RowsAffected()
	return added == 1, err
}

// CountRooms implements [classroom.Store].
func (db *DB) CountRooms(ctx context.Context) (count int, err error) {
	err = db.each(ctx, `SELECT count(*) FROM rooms`, nil, []any{&count}, func() {})
	return count, err
}

// RoomsOn implements [classroom.Store].
func (db *DB) RoomsOn(ctx context.Context, dataset string) (codes []string, err error) {
	var code string
	err = db.each(ctx, `SELECT code FROM rooms WHERE dataset = ?`, []any{dataset},
		[]any{&code}, func() { codes = append(codes, code) })
	return codes, err
}

// LoadRoom implements [classroom.Store].
func (db *DB) LoadRoom(ctx context.Context, code string) (*classroom.Record, error) {
	room := classroom.Record{Code: code}
	var rounds int
	err := db.each(ctx, `
		SELECT host_digest, hide_names, dataset, dataset != '' AND dataset NOT IN (SELECT id FROM datasets),
			(SELECT count(*) FROM rounds WHERE room = code)
		FROM rooms WHERE code = ?`, []any{code},
		[]any{&room.HostDigest, &room.HideNames, &room.Dataset, &room.DatasetDeleted, &rounds}, func() {})
	if err != nil || room.HostDigest == "" {
		return nil, err
	}

	var seat classroom.Seat
	err = db.each(ctx,
		`SELECT id, name, digest, joined_after, released_until_ms FROM seats WHERE room = ? ORDER BY id`, []any{code},
		[]any{&seat.ID, &seat.Name, &seat.Digest, &seat.JoinedAfter, asMillis{&seat.ReleasedUntil}},
		func() { room.Seats = append(room.Seats, seat) })
	if err != nil {
		return nil, err
	}
	for number := 1; number <= rounds; number++ { // one at a time, so that other rooms can write in between
		round, err := db.loadRound(ctx, code, number)
		if err != nil {
			return nil, err
		}
		room.Rounds = append(room.Rounds, round)
	}
	return &room, nil
}

// DeleteRoom implements [classroom.Store].
func (db *DB) DeleteRoom(ctx context.Context, code string) error {
	return db.erase(ctx, `DELETE FROM rooms WHERE code = ?`, code)
}

// SetHideNames implements [classroom.Store].
func (db *DB) SetHideNames(ctx context.Context, code string, hide bool) error {
	_, err := db.exec(ctx, `UPDATE rooms SET hide_names = ? WHERE code = ?`, hide, code)
	return err
}

// AddSeat implements [classroom.Store].
func (db *DB) AddSeat(ctx context.Context, code string, seat classroom.Seat) (int64, error) {
	result, err := db.exec(ctx, `INSERT INTO seats (room, name, digest, joined_after) VALUES (?, ?, ?, ?)`,
		code, seat.Name, seat.Digest, seat.JoinedAfter)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// UpdateSeat implements [classroom.Store].
func (db *DB) UpdateSeat(ctx context.Context, seat classroom.Seat) error {
	_, err := db.exec(ctx, `UPDATE seats SET digest = ?, released_until_ms = ? WHERE id = ?`,
		seat.Digest, asMillis{&seat.ReleasedUntil}, seat.ID)
	return err
}

// RemoveSeat implements [classroom.Store].
func (db *DB) RemoveSeat(ctx context.Context, id int64) error {
	_, err := db.exec(ctx, `DELETE FROM seats WHERE id = ?`, id)
	return err
}

// RoomsOf returns the codes of the rooms in which the token with that digest has a seat, the latest first.
func (db *DB) RoomsOf(ctx context.Context, digest string) (codes []string, err error) {
	var code string
	err = db.each(ctx, `SELECT room FROM seats WHERE digest = ? ORDER BY id DESC LIMIT 5`, []any{digest},
		[]any{&code}, func() { codes = append(codes, code) })
	return codes, err
}
