ALTER TABLE documents ADD COLUMN tables TEXT NOT NULL DEFAULT '[]'; -- JSON of where each DocumentTable lies in the text
