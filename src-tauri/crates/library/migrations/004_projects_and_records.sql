CREATE TABLE projects (
    id           TEXT PRIMARY KEY,
    name         TEXT NOT NULL,
    instructions TEXT NOT NULL
) STRICT;

-- Wherever a table names a project, the empty text stands for the library itself.
ALTER TABLE roots RENAME TO old_roots;
CREATE TABLE roots (
    path      TEXT NOT NULL,
    is_folder INTEGER NOT NULL,
    project   TEXT NOT NULL,
    PRIMARY KEY (path, project)
) STRICT;
INSERT INTO roots SELECT path, is_folder, '' FROM old_roots;
DROP TABLE old_roots;

CREATE TABLE records (
    id       TEXT PRIMARY KEY,
    file     TEXT UNIQUE,
    doi      TEXT NOT NULL, -- in lower case
    likeness TEXT NOT NULL, -- its title, first author and year, by which a duplicate is known
    work     TEXT NOT NULL, -- JSON of Work
    summary  TEXT NOT NULL,
    page     TEXT           -- JSON of SavedPage
) STRICT;
CREATE INDEX records_by_doi ON records (doi);
CREATE INDEX records_by_likeness ON records (likeness);

-- A record that is filed nowhere only corrects the details of a file.
CREATE TABLE filed (
    record  TEXT NOT NULL REFERENCES records ON DELETE CASCADE,
    project TEXT NOT NULL,
    origin  TEXT NOT NULL, -- the file of references that it came in, or empty
    PRIMARY KEY (record, project, origin)
) STRICT;

CREATE TABLE unticked (
    project TEXT NOT NULL,
    path    TEXT NOT NULL,
    PRIMARY KEY (project, path)
) STRICT;

ALTER TABLE documents ADD COLUMN work TEXT; -- JSON of the Work that its file describes
ALTER TABLE documents ADD COLUMN record TEXT REFERENCES records ON DELETE SET NULL;
CREATE INDEX documents_by_record ON documents (record);
