//! Stored copies of figures, plots and screenshots.

use footnote_protocol::{Picture, Result};
use rusqlite::{Connection, params};

use crate::{History, sha256};

/// The media type of a picture that a web view can show, by its first bytes and never by its name.
pub fn picture_type(bytes: &[u8]) -> Option<&'static str> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]);
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ if opening.starts_with("<svg") || opening.starts_with("<?xml") && opening.contains("<svg") => {
            Some("image/svg+xml")
        }
        _ => None,
    }
}

impl History {
    /// None if it is no picture.
    pub fn add_picture(&self, session: &str, name: &str, bytes: &[u8]) -> Result<Option<Picture>> {
        if picture_type(bytes).is_none() {
            return Ok(None);
        }
        let id = self.write(|db| insert_picture(db, session, bytes))?;
        Ok(Some(Picture { id, name: name.into() }))
    }

    pub fn picture(&self, session: &str, id: &str) -> Result<Vec<u8>> {
        self.read(|db| {
            db.query_row("SELECT bytes FROM pictures WHERE session = ?1 AND id = ?2", [session, id], |row| row.get(0))
        })
    }
}

/// Returns the picture's id.
pub(crate) fn insert_picture(db: &Connection, session: &str, bytes: &[u8]) -> rusqlite::Result<String> {
    let id = sha256(bytes);
    db.execute("INSERT OR IGNORE INTO pictures VALUES (?1, ?2, ?3)", params![session, id, bytes])?;
    Ok(id)
}
