package sqlite

import (
	"context"
	"database/sql"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/matrix"
)

var _ classroom.Store = (*DB)(nil)

// CreateRoom implements [classroom.Store].
func (db *DB) CreateRoom(ctx context.Context, room classroom.Record, now time.Time) (bool, error) {
	result, err := db.exec(ctx, `INSERT INTO rooms (code, host_digest, dataset, created_ms) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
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

// LoadRoom implements [classroom.Store].
func (db *DB) LoadRoom(ctx context.Context, code string) (*classroom.Record, error) {
	room, found, key := classroom.Record{Code: code}, false, []any{code}
	err := db.each(ctx, `SELECT host_digest, dataset, hide_names FROM rooms WHERE code = ?`, key,
		[]any{&room.HostDigest, &room.Dataset, &room.HideNames}, func() { found = true })
	if err != nil || !found {
		return nil, err
	}

	var seat classroom.Seat
	err = db.each(ctx, `SELECT id, name, digest FROM seats WHERE room = ? ORDER BY id`, key,
		[]any{&seat.ID, &seat.Name, &seat.Digest}, func() { room.Seats = append(room.Seats, seat) })
	if err != nil {
		return nil, err
	}
	if room.Rounds, err = db.loadRounds(ctx, code); err != nil {
		return nil, err
	}

	var round int
	var guesses []byte
	err = db.each(ctx, `SELECT seat, round, guesses FROM answers JOIN seats ON seats.id = seat WHERE room = ?`, key,
		[]any{&seat.ID, &round, &guesses}, func() { room.Rounds[round-1].Answers[seat.ID] = unpack(guesses) })
	return &room, err
}

func (db *DB) loadRounds(ctx context.Context, code string) (rounds []*classroom.Round, err error) {
	var (
		row             classroom.Round
		columns         int
		truth, observed []byte
		limit           int64
		deadline        sql.NullInt64
	)
	err = db.each(ctx, `SELECT number, kind, names, share, columns, truth, observed, limit_ms, deadline_ms, revealed FROM rounds WHERE room = ? ORDER BY number`,
		[]any{code}, []any{&row.Number, &row.Kind, jsonOf(&row.Names), &row.Share, &columns, &truth, &observed, &limit, &deadline, &row.Revealed}, func() {
			round := row
			round.Truth, round.Observed = unpackMatrix(truth, columns), unpackMatrix(observed, columns)
			round.TimeLimit, round.Answers = time.Duration(limit)*time.Millisecond, map[int64][]float64{}
			if deadline.Valid {
				round.Deadline = time.UnixMilli(deadline.Int64)
			}
			rounds = append(rounds, &round)
		})
	return rounds, err
}

func unpackMatrix(blob []byte, columns int) matrix.Matrix {
	entries := unpack(blob)
	return matrix.New(len(entries)/columns, columns, entries)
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
func (db *DB) AddSeat(ctx context.Context, code, name, digest string) (int64, error) {
	result, err := db.exec(ctx, `INSERT INTO seats (room, name, digest) VALUES (?, ?, ?)`, code, name, digest)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// RemoveSeat implements [classroom.Store].
func (db *DB) RemoveSeat(ctx context.Context, id int64) error {
	_, err := db.exec(ctx, `DELETE FROM seats WHERE id = ?`, id)
	return err
}

// AddRound implements [classroom.Store].
func (db *DB) AddRound(ctx context.Context, code string, r *classroom.Round) error {
	deadline := sql.NullInt64{Int64: r.Deadline.UnixMilli(), Valid: !r.Deadline.IsZero()}
	_, err := db.exec(ctx, `INSERT INTO rounds (room, number, kind, names, share, columns, truth, observed, limit_ms, deadline_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		code, r.Number, r.Kind, jsonOf(&r.Names), r.Share, r.Truth.Cols(), pack(r.Truth.Entries()), pack(r.Observed.Entries()), r.TimeLimit.Milliseconds(), deadline)
	return err
}

// RevealRound implements [classroom.Store].
func (db *DB) RevealRound(ctx context.Context, code string, number int) error {
	_, err := db.exec(ctx, `UPDATE rounds SET revealed = 1 WHERE room = ? AND number = ?`, code, number)
	return err
}

// SaveAnswer implements [classroom.Store].
func (db *DB) SaveAnswer(ctx context.Context, round int, seat int64, guesses []float64) error {
	_, err := db.exec(ctx, `INSERT INTO answers (seat, round, guesses) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET guesses = excluded.guesses`,
		seat, round, pack(guesses))
	return err
}
