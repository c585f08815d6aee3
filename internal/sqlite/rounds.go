package sqlite

import (
	"context"
	"database/sql"
	"time"

	"matrizoculta/internal/classroom"
)

func (db *DB) loadRound(ctx context.Context, code string, number int) (*classroom.Round, error) {
	r := &classroom.Round{Number: number}
	var (
		columns         int
		truth, observed []byte
		limit           int64
	)
	err := db.each(ctx, `
		SELECT kind, names, share, columns, truth, observed, practice, limit_ms, deadline_ms, revealed, marks, erased
		FROM rounds WHERE room = ? AND number = ?`, []any{code, number},
		[]any{
			&r.Matrix.ID, asNames{&r.Matrix}, &r.Share, &columns, &truth, &observed, &r.Practice,
			&limit, asMillis{&r.Deadline}, &r.Revealed, jsonOf(&r.Marks), &r.Erased,
		}, func() {})
	r.Truth, r.Observed = unpackMatrix(truth, columns), unpackMatrix(observed, columns)
	r.TimeLimit = time.Duration(limit) * time.Millisecond
	return r, err
}

// AddRound implements [classroom.Store].
func (db *DB) AddRound(ctx context.Context, code string, r *classroom.Round) error {
	_, err := db.exec(ctx, `
		INSERT INTO rounds (room, number, kind, names, share, columns, truth, observed, practice, limit_ms, deadline_ms)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		code, r.Number, r.Matrix.ID, asNames{&r.Matrix}, r.Share,
		r.Truth.Cols(), pack(r.Truth.Entries()), pack(r.Observed.Entries()),
		r.Practice, r.TimeLimit.Milliseconds(), asMillis{&r.Deadline})
	return err
}

// UpdateRound implements [classroom.Store].
func (db *DB) UpdateRound(ctx context.Context, code string, r *classroom.Round) error {
	return db.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx,
			`UPDATE rounds SET deadline_ms = ?, revealed = ?, marks = ? WHERE room = ? AND number = ?`,
			asMillis{&r.Deadline}, r.Revealed, jsonOf(&r.Marks), code, r.Number)
		if err != nil || !r.Erased {
			return err
		}
		_, err = tx.ExecContext(ctx, `
			UPDATE rounds SET erased = 1, names = ?, columns = 0, truth = x'', observed = x''
			WHERE room = ? AND number = ?`, asNames{&r.Matrix}, code, r.Number)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx,
			`DELETE FROM answers WHERE round = ? AND seat IN (SELECT id FROM seats WHERE room = ?)`, r.Number, code)
		return err
	})
}

// LoadAnswers implements [classroom.Store].
func (db *DB) LoadAnswers(ctx context.Context, code string, round int) (map[int64]classroom.Answer, error) {
	answers := map[int64]classroom.Answer{}
	var (
		seat     int64
		guesses  []byte
		finished bool
	)
	err := db.each(ctx,
		`SELECT seat, guesses, finished FROM seats JOIN answers ON seat = id WHERE room = ? AND round = ?`,
		[]any{code, round}, []any{&seat, &guesses, &finished},
		func() { answers[seat] = classroom.Answer{Guesses: unpack(guesses), Finished: finished} })
	return answers, err
}

// SaveAnswers implements [classroom.Store].
func (db *DB) SaveAnswers(ctx context.Context, round int, answers map[int64]classroom.Answer) error {
	return db.write(ctx, func(tx *sql.Tx) error {
		upsert, err := tx.PrepareContext(ctx, `
			INSERT INTO answers (seat, round, guesses, finished) VALUES (?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET guesses = excluded.guesses, finished = excluded.finished`)
		if err != nil {
			return err
		}
		defer upsert.Close()
		for seat, answer := range answers {
			if _, err := upsert.ExecContext(ctx, seat, round, pack(answer.Guesses), answer.Finished); err != nil {
				return err
			}
		}
		return nil
	})
}

// LoadClock implements [classroom.Store].
func (db *DB) LoadClock(ctx context.Context) (reading time.Time, err error) {
	err = db.each(ctx, `SELECT reading_ms FROM clock`, nil, []any{asMillis{&reading}}, func() {})
	return reading, err
}

// SaveClock implements [classroom.Store].
func (db *DB) SaveClock(ctx context.Context, reading time.Time) error {
	_, err := db.exec(ctx, `UPDATE clock SET reading_ms = ?`, reading.UnixMilli())
	return err
}
