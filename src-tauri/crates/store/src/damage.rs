//! Tells whether a database is damaged, and moves one that is into `damaged/`. Nothing there is ever deleted.

use std::path::{Path, PathBuf};
use std::{fs, io};

use footnote_protocol::{Problem, Result};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::{Home, new_session_id};

impl Home {
    /// Checks all of the database at `path`, which nobody may be writing. Returns where it is now, if it was damaged.
    pub fn set_aside_if_damaged(&self, path: &Path) -> Result<Option<PathBuf>> {
        let checked = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(|connection| {
            connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).and_then(|_| found_in(&connection))
        });
        // A file that is locked, missing or on a full disk is not thereby damaged.
        let (Ok(Some(_)), Some(name)) = (checked, path.file_name()) else { return Ok(None) };
        let folder = new_folder(self);
        shift(path, &folder).map_err(|error| Problem::unwritable(&folder, &error))?;
        Ok(Some(folder.join(name)))
    }
}

pub fn is_met(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// The first thing that is wrong with it.
pub fn found_in(database: &Connection) -> rusqlite::Result<Option<String>> {
    match database.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0)) {
        Err(error) if is_met(&error) => Ok(Some(error.to_string())),
        verdict => verdict.map(|verdict| (verdict != "ok").then_some(verdict)),
    }
}

/// It is not made yet.
pub fn new_folder(home: &Home) -> PathBuf {
    home.damaged().join(format!("{}-{}", jiff::ZonedDateTime::now().strftime("%F"), new_session_id()))
}

pub fn shift(database: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // The log goes first: left behind, it would be taken for the next database's.
    for file in ["-wal", "-shm", "-journal", ""].map(|ending| beside(database, ending)) {
        if let Some(name) = file.file_name().filter(|_| file.exists()) {
            fs::rename(&file, folder.join(name))?;
        }
    }
    Ok(())
}

/// One of the files that SQLite keeps with a database.
pub fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
