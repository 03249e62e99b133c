CREATE TABLE roots (
    path      TEXT PRIMARY KEY,
    is_folder INTEGER NOT NULL
) STRICT;

CREATE TABLE documents (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since models and sessions remember it
    path       TEXT NOT NULL UNIQUE,
    title      TEXT NOT NULL,
    author     TEXT,
    published  TEXT,
    doi        TEXT,
    page_count INTEGER NOT NULL,
    problem    TEXT,          -- JSON of why it was not read
    stamp      TEXT NOT NULL, -- the file's size and time
    file_hash  TEXT NOT NULL,
    text_hash  TEXT NOT NULL,
    pages      TEXT NOT NULL, -- JSON of Pagination
    outline    TEXT NOT NULL  -- JSON of Outline
) STRICT;
CREATE INDEX documents_by_text ON documents (text_hash);
CREATE INDEX documents_unread ON documents (id) WHERE problem IS NOT NULL;

-- A document's passages, in order, make up its whole text.
CREATE TABLE passages (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start    INTEGER NOT NULL,
    text     TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_document ON passages (document);

-- It is given terms that are split and stemmed already, so that the library and the check agree on what a word is.
CREATE VIRTUAL TABLE terms USING fts5 (title, body, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (terms, row);
CREATE TRIGGER forget_terms AFTER DELETE ON passages BEGIN
    DELETE FROM terms WHERE rowid = old.id;
END;

CREATE TABLE vectors (
    passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    vector  BLOB NOT NULL -- a signed byte for each dimension
) STRICT;

-- The hosts of models that the user has been told would see passages.
CREATE TABLE announced (host TEXT PRIMARY KEY) STRICT;
