ALTER TABLE snapshot_details ADD COLUMN doi TEXT;
ALTER TABLE snapshot_details ADD COLUMN file TEXT; -- an attachment's copy, as a path within the workspace
ALTER TABLE snapshot_details ADD COLUMN outline TEXT; -- JSON of Outline
