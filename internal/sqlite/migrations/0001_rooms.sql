-- Migrations are append-only: once released, a file never changes.

-- +goose Up
CREATE TABLE rooms (
    code        TEXT PRIMARY KEY,
    host_digest TEXT NOT NULL,
    hide_names  INTEGER NOT NULL DEFAULT 0,
    created_ms  INTEGER NOT NULL
) STRICT;

CREATE TABLE seats (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    room   TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name   TEXT NOT NULL,
    digest TEXT NOT NULL,
    UNIQUE (room, digest)
) STRICT;

-- A round keeps its matrices, not their seeds, so it outlives any change to the generators.
-- Lists of numbers are little-endian float64, with NaN for a hole or a blank.
CREATE TABLE rounds (
    room        TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    share       INTEGER NOT NULL,
    columns     INTEGER NOT NULL,
    truth       BLOB NOT NULL,
    observed    BLOB NOT NULL,
    deadline_ms INTEGER,
    revealed    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (room, number)
) STRICT;

CREATE TABLE answers (
    seat    INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    round   INTEGER NOT NULL,
    guesses BLOB NOT NULL,
    PRIMARY KEY (seat, round)
) STRICT;
