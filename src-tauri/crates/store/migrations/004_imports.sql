-- How much of a session came from a file. No address in that part counts as one that the user typed or was shown.
CREATE TABLE imports (
    session       TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    last_item     INTEGER NOT NULL,
    last_snapshot INTEGER NOT NULL
) STRICT;
