CREATE TABLE sessions (
    id      TEXT PRIMARY KEY,
    title   TEXT NOT NULL,
    created INTEGER NOT NULL, -- milliseconds since 1970, as are all times
    updated INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_update ON sessions (updated);

-- Only ever appended to. The branch that is shown ends at the newest item that is no late check.
CREATE TABLE items (
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    parent  INTEGER,
    at      INTEGER NOT NULL,
    entry   TEXT NOT NULL, -- JSON of record::Entry
    PRIMARY KEY (session, id)
) STRICT;

CREATE TABLE sources (
    session  TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    identity TEXT NOT NULL, -- a canonical address, a file's path or a computation's input
    PRIMARY KEY (session, id),
    UNIQUE (session, identity)
) STRICT;

-- The long columns come last, so that listing sources does not read them.
CREATE TABLE snapshots (
    session   TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id        INTEGER NOT NULL,
    source    INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    title     TEXT NOT NULL,
    url       TEXT,
    published TEXT,
    taken     INTEGER NOT NULL,
    hash      TEXT NOT NULL,
    links     TEXT NOT NULL, -- JSON list
    text      TEXT NOT NULL,
    PRIMARY KEY (session, id)
) STRICT;
CREATE INDEX snapshots_by_source ON snapshots (session, source);
