//! What a new index takes over from a damaged one. The rest is read again from the user's files.

use std::path::Path;

use footnote_protocol::Result;
use rusqlite::{Connection, OpenFlags, params};

use crate::{Library, roots};

impl Library {
    /// Takes the files and folders that were added to `damaged`, if they can be read.
    pub fn carry_over(&self, damaged: &Path) -> Result<()> {
        let Ok(old) = Connection::open_with_flags(damaged, OpenFlags::SQLITE_OPEN_READ_ONLY) else { return Ok(()) };
        // With this, SQLite reads on in a file that is shorter than it should be.
        let roots = old.execute_batch("PRAGMA writable_schema = ON").and_then(|()| roots::all(&old));
        let last_id: rusqlite::Result<i64> =
            old.query_row("SELECT seq FROM sqlite_sequence WHERE name = 'documents'", [], |row| row.get(0));
        self.write(|db| {
            for (path, is_folder) in roots.unwrap_or_default() {
                db.execute("INSERT OR IGNORE INTO roots VALUES (?1, ?2)", params![path.to_string_lossy(), is_folder])?;
            }
            // Sessions remember documents by their ids, which must not come to mean others.
            last_id
                .map_or(Ok(()), |id| db.execute("INSERT INTO sqlite_sequence VALUES ('documents', ?)", [id]).map(drop))
        })
    }
}
