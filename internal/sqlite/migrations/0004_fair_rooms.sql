-- +goose Up
ALTER TABLE seats ADD COLUMN joined_after INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN released_until_ms INTEGER;
CREATE INDEX seats_by_digest ON seats (digest);

ALTER TABLE rounds ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
-- In JSON. A round that has none is marked from its answers.
ALTER TABLE rounds ADD COLUMN marks TEXT NOT NULL DEFAULT 'null';
-- An erased round has empty matrices, with no columns.
ALTER TABLE rounds ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;

-- Every answer so far was handed in whole.
ALTER TABLE answers ADD COLUMN finished INTEGER NOT NULL DEFAULT 1;

-- The one clock that deadlines are set in. It starts from the time of day, as those stored so far are.
CREATE TABLE clock (reading_ms INTEGER NOT NULL) STRICT;
INSERT INTO clock VALUES (CAST(unixepoch('subsec') * 1000 AS INTEGER));
