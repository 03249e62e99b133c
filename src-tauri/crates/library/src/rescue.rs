//! What a new index takes over from a damaged one. The rest is read again from the user's files.

use std::path::Path;

use footnote_protocol::Result;
use rusqlite::{Connection, OpenFlags};

use crate::{Library, Shelf};

impl Library {
    /// Takes the folders, projects and records of `damaged`, as far as they can be read.
    pub fn carry_over(&self, damaged: &Path) -> Result<()> {
        let Ok(old) = Connection::open_with_flags(damaged, OpenFlags::SQLITE_OPEN_READ_ONLY) else { return Ok(()) };
        // With this, SQLite reads on in a file that is shorter than it should be.
        let _ = old.execute_batch("PRAGMA writable_schema = ON");
        let shelf = Shelf::read(&old).unwrap_or_else(|_| Shelf {
            roots: Shelf::roots_in(&old).unwrap_or_default(),
            projects: crate::projects::all(&old).unwrap_or_default(),
            ..Shelf::default()
        });
        let last_id: rusqlite::Result<i64> =
            old.query_row("SELECT seq FROM sqlite_sequence WHERE name = 'documents'", [], |row| row.get(0));
        self.write(|db| {
            // Sessions remember documents by their ids, which must not come to mean others.
            last_id
                .map_or(Ok(()), |id| db.execute("INSERT INTO sqlite_sequence VALUES ('documents', ?)", [id]).map(drop))
        })?;
        self.restore(shelf)
    }
}
