ALTER TABLE snapshot_details ADD COLUMN tables TEXT; -- JSON of where each DocumentTable lies in the text
ALTER TABLE snapshot_details ADD COLUMN picture TEXT; -- the id in `pictures`, if the source is one
