ALTER TABLE snapshot_details ADD COLUMN work TEXT; -- JSON of Work
ALTER TABLE sessions ADD COLUMN project TEXT; -- its id in library.db
