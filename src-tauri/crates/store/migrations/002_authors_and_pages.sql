-- A table of its own: new columns would come after the text, and listing sources would then have to read past it.
CREATE TABLE snapshot_details (
    session  TEXT NOT NULL,
    snapshot INTEGER NOT NULL,
    author   TEXT,
    pages    TEXT NOT NULL, -- JSON list of the offsets at which pages begin
    PRIMARY KEY (session, snapshot),
    FOREIGN KEY (session, snapshot) REFERENCES snapshots ON DELETE CASCADE
) STRICT;
