ALTER TABLE snapshot_details ADD COLUMN work TEXT; -- JSON of Work
