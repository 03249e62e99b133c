-- Words are now indexed in simplified characters, so every session is indexed again before the next search.
-- The table is made anew, since deleting its rows securely one by one would hold up the start.
DROP TABLE words;
CREATE VIRTUAL TABLE words USING fts5 (
    text, detail = none, columnsize = 0, prefix = '1 2 3 4', tokenize = "ascii tokenchars '_'"
);
INSERT INTO words (words, rank) VALUES ('secure-delete', 1);

DELETE FROM uses;
DELETE FROM searchable;
DELETE FROM unindexed;
INSERT INTO unindexed (session) SELECT id FROM sessions ORDER BY updated;
