-- +goose Up
-- The file is kept so that it can be read again with other options. Its matrices are
-- kept too, so that they open as they were whatever becomes of the reader.
CREATE TABLE datasets (
    id      TEXT PRIMARY KEY,
    owner   TEXT NOT NULL,
    name    TEXT NOT NULL,
    options TEXT NOT NULL, -- JSON
    reading TEXT NOT NULL, -- JSON
    bytes   INTEGER NOT NULL,
    file    BLOB NOT NULL
) STRICT;

CREATE INDEX datasets_by_owner ON datasets (owner);

CREATE TABLE dataset_matrices (
    dataset  TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    id       TEXT NOT NULL,
    names    TEXT NOT NULL, -- JSON
    columns  INTEGER NOT NULL,
    truth    BLOB NOT NULL,
    observed BLOB, -- only if it came with its holes
    PRIMARY KEY (dataset, id)
) STRICT;

-- Of a round on a visitor's matrix, in JSON.
ALTER TABLE rounds ADD COLUMN names TEXT NOT NULL DEFAULT 'null';
