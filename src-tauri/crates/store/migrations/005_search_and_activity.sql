ALTER TABLE sessions ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN discarded INTEGER NOT NULL DEFAULT 0; -- hidden, while its deletion can be undone
DROP INDEX sessions_by_update;
CREATE INDEX sessions_in_order ON sessions (discarded, pinned, updated);

-- What is in a question box. The session is null for the one that is not begun yet.
CREATE TABLE unsent (
    session  TEXT UNIQUE REFERENCES sessions ON DELETE CASCADE,
    question TEXT NOT NULL -- JSON of UnsentQuestion
) STRICT;

-- All that follows is derived from the record, and is brought up to date before it is read.

CREATE TABLE unindexed (
    session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    token   INTEGER NOT NULL DEFAULT (random()) -- new with each change
) STRICT;
INSERT INTO unindexed (session) SELECT id FROM sessions ORDER BY updated;
CREATE TRIGGER session_begun AFTER INSERT ON sessions BEGIN
    INSERT INTO unindexed (session) VALUES (new.id);
END;
CREATE TRIGGER session_changed AFTER UPDATE OF title, updated ON sessions BEGIN
    INSERT INTO unindexed (session) VALUES (new.id) ON CONFLICT DO UPDATE SET token = random();
END;

CREATE TABLE searchable (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- the higher, the more recent
    session  TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    kind     TEXT NOT NULL,    -- title, turn or source
    part     INTEGER NOT NULL, -- the turn's first item, or the snapshot
    stamp    INTEGER NOT NULL, -- the turn's last item when it was indexed
    question TEXT NOT NULL,
    answer   TEXT NOT NULL,    -- without markup
    UNIQUE (session, kind, part)
) STRICT;

-- Each row holds the distinct words of one searchable text, and its kind as the word `_KIND`. It keeps its content,
-- unlike the library's index, because only then does a deletion overwrite the words and not just hide them.
CREATE VIRTUAL TABLE words USING fts5 (
    text, detail = none, columnsize = 0, prefix = '1 2 3 4', tokenize = "ascii tokenchars '_'"
);
INSERT INTO words (words, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER forget_words AFTER DELETE ON searchable BEGIN
    DELETE FROM words WHERE rowid = old.id;
END;

CREATE TABLE uses (
    turn          INTEGER NOT NULL REFERENCES searchable ON DELETE CASCADE,
    at            INTEGER NOT NULL,
    kind          TEXT NOT NULL, -- question, tool or model
    name          TEXT NOT NULL,
    failed        INTEGER NOT NULL,
    ms            INTEGER NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL
) STRICT;
CREATE INDEX uses_by_turn ON uses (turn);
