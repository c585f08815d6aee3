-- +goose Up
-- The dataset that a room was opened on. It may have been deleted since.
ALTER TABLE rooms ADD COLUMN dataset TEXT NOT NULL DEFAULT '';

ALTER TABLE rounds ADD COLUMN limit_ms INTEGER NOT NULL DEFAULT 0;
