-- A table of its own: new columns would come after the text, and listing sources would then have to read past it.
CREATE TABLE snapshot_details (
    session  TEXT NOT NULL,
    snapshot INTEGER NOT NULL,
    author   TEXT,
    pages    TEXT NOT NULL, -- JSON list of the offsets at which pages begin
    PRIMARY KEY (session, snapshot),
    FOREIGN KEY (session, snapshot) REFERENCES snapshots ON DELETE CASCADE
) STRICT;

-- Copies of the pictures that calls showed. A file in the workspace may be replaced by the next call.
CREATE TABLE pictures (
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id      TEXT NOT NULL, -- SHA-256 of the bytes
    bytes   BLOB NOT NULL,
    PRIMARY KEY (session, id)
) STRICT;
