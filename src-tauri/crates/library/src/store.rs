//! Puts a document in the index, each in one transaction, so that an interrupted indexing goes on where it stopped.

use std::path::Path;

use footnote_protocol::library::DocumentId;
use footnote_protocol::{FileProblem, Problem, Result};
use rusqlite::{OptionalExtension, params};
use serde_json::json;

use crate::collection::is_wanted;
use crate::passages::{Prepared, name_of, put_terms_again};
use crate::records::settle_file;
use crate::{File, Library, Text};

impl Library {
    /// A file that could not be read loses its old text, and is listed with the reason.
    pub fn put(&self, file: &File, read: Result<Text>) -> Result<()> {
        // Such a file is tried again each time: whatever frees it need not change its time.
        let is_locked = matches!(read, Err(Problem::File(FileProblem::Unreadable { .. })));
        let problem = read.as_ref().err().map(|problem| json!(problem).to_string());
        let text = read.unwrap_or_else(|_| Text { title: name_of(&file.path), ..Text::default() });
        let (prepared, file) = (
            Prepared::new(file, &text),
            &File { stamp: if is_locked { String::new() } else { file.stamp.clone() }, ..file.clone() },
        );
        self.write(|db| {
            // Its folder may have been removed while it was being read.
            if !is_wanted(db, &file.path)? {
                return Ok(());
            }
            prepared.store(db, file, problem)?;
            settle_file(db, &file.key())
        })
    }

    /// Gives `file` the text that its path, or else the document `renamed`, has for the same bytes. Returns whether
    /// there was any.
    pub(crate) fn adopt(&self, file: &File, renamed: Option<DocumentId>) -> Result<bool> {
        let path = file.key();
        self.write(|db| {
            let touch = "UPDATE documents SET stamp = ?3 WHERE path = ?1 AND file_hash = ?2 AND problem IS NULL";
            let is_touched = db.prepare_cached(touch)?.execute(params![path, file.hash, file.stamp])? > 0;
            let Some(id) = renamed else { return Ok(is_touched) };
            let find = "SELECT path, title FROM documents WHERE id = ?1 AND problem IS NULL";
            let old =
                db.query_row(find, [id], |row| Ok((row.get::<_, String>(0)?, row.get::<_, String>(1)?))).optional()?;
            let Some((old_path, title)) = old.filter(|_| !is_touched) else {
                return db.execute("DELETE FROM documents WHERE id = ?1", [id]).map(|_| is_touched);
            };
            let title = if title == name_of(Path::new(&old_path)) { name_of(&file.path) } else { title };
            db.execute("DELETE FROM documents WHERE path = ?1", [&path])?;
            let rename = "UPDATE documents SET (path, title, stamp) = (?2, ?3, ?4) WHERE id = ?1";
            db.execute(rename, params![id, path, title, file.stamp])?;
            put_terms_again(db, id, &title, &file.path)?;
            db.execute("UPDATE OR IGNORE records SET file = ?2 WHERE file = ?1", [&old_path, &path])?;
            db.execute("UPDATE OR IGNORE unticked SET path = ?2 WHERE path = ?1", [&old_path, &path])?;
            settle_file(db, &path).map(|()| true)
        })
    }
}
