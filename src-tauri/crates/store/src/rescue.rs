//! Carries the sessions of a damaged history, of any format version, into a new one. Each comes whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use footnote_protocol::{Problem, Result, StoreProblem};
use rusqlite::types::Value;
use rusqlite::{Connection, ErrorCode, params_from_iter};

use crate::Home;
use crate::damage::beside;
use crate::home::remove_folder;

/// The tables that hold a session's record, each after those that it refers to. The rest are derived from them.
const RECORD: [&str; 7] = ["items", "sources", "snapshots", "snapshot_details", "pictures", "imports", "unsent"];
/// A table's index and its rows are on different pages, so either way of reading may be the one that works.
const WAYS: [&str; 2] = ["", "NOT INDEXED"];

/// An error is the disk's, not the damaged file's, and trying again later takes up where this left off.
pub fn carry_over(home: &Home, damaged: &Path, fresh: &mut Connection) -> Result<()> {
    // SQLite is given a copy, since it writes to what it opens.
    let scratch = home.damaged().join("scratch");
    let copy = scratch.join("history.fresh");
    remove_folder(&scratch)?;
    let copied = copy_with_sound_header(damaged, &copy).map_err(|error| Problem::unwritable(&scratch, &error));
    let carried = copied.and_then(|()| {
        let failed = |error: rusqlite::Error| {
            Problem::from(StoreProblem::Database {
                path: home.history().display().to_string(),
                detail: error.to_string(),
            })
        };
        unless_unreadable(copy_sessions(fresh, &copy)).map(drop).map_err(failed)
    });
    carried.and(remove_folder(&scratch))
}

fn copy_with_sound_header(damaged: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir_all(copy.parent().unwrap_or(copy))?;
    for ending in ["", "-wal"].into_iter().filter(|ending| beside(damaged, ending).exists()) {
        fs::copy(beside(damaged, ending), beside(copy, ending))?;
    }
    // As in https://sqlite.org/fileformat.html: pages of 4096 bytes, WAL, schema format 4, UTF-8, and no stated length.
    let mut header = [0; 100];
    header[..24].copy_from_slice(b"SQLite format 3\0\x10\0\x02\x02\0\x40\x20\x20");
    (header[47], header[59]) = (4, 1);
    File::options().write(true).create(true).truncate(false).open(copy)?.write_all(&header)
}

pub fn copy_sessions(fresh: &mut Connection, copy: &Path) -> rusqlite::Result<()> {
    // A connection of its own, since damage that is met in a transaction forbids it any more writing.
    let damaged = Connection::open(copy)?;
    // With this, SQLite reads on in a file that is shorter than it should be, or whose schema is partly lost.
    damaged.execute_batch("PRAGMA writable_schema = ON")?;
    for session in sessions(&damaged) {
        let copying = fresh.transaction()?;
        if unless_unreadable(copy_session(&damaged, &copying, &session))? == Some(true) {
            copying.commit()?;
        }
    }
    Ok(())
}

/// From both ends of two tables, since a bad page stops a scan.
fn sessions(damaged: &Connection) -> BTreeSet<String> {
    let mut sessions = BTreeSet::new();
    for column in ["id FROM sessions", "session FROM items"] {
        for order in ["ASC", "DESC"] {
            if let Ok(mut query) = damaged.prepare(&format!("SELECT {column} NOT INDEXED ORDER BY rowid {order}")) {
                sessions.extend(query.query_map([], |row| row.get(0)).into_iter().flatten().map_while(|id| id.ok()));
            }
        }
    }
    sessions
}

/// Returns whether it is whole.
fn copy_session(damaged: &Connection, fresh: &Connection, session: &str) -> rusqlite::Result<bool> {
    if fresh.prepare("SELECT 1 FROM sessions WHERE id = ?")?.exists([session])? {
        return Ok(false);
    }
    let has_title = copy_rows(damaged, fresh, "sessions", "id", session)?.is_some_and(|rows| rows > 0);
    if !has_title {
        fresh.execute("INSERT INTO sessions (id, title, created, updated) VALUES (?, '', 0, 0)", [session])?;
    }
    for table in RECORD {
        // An unsent question is not worth a session.
        if copy_rows(damaged, fresh, table, "session", session)?.is_none() && table != "unsent" {
            return Ok(false);
        }
    }
    // One page lists many sessions, and their items tell nearly all that it did.
    if !has_title {
        fresh.execute(
            "UPDATE sessions SET (title, created, updated) = (
                 SELECT max(iif(id = 1, substr(entry ->> 'text', 1, 80), '')), min(at), max(at)
                 FROM items WHERE session = ?1
             ) WHERE id = ?1",
            [session],
        )?;
    }
    let is_whole = "SELECT count(*) = coalesce(max(id), 0) AND count(*) = total(json_valid(entry))
                    FROM items WHERE session = ?";
    fresh.query_row(is_whole, [session], |row| row.get(0))
}

/// Returns how many there were, or None if they cannot be read.
fn copy_rows(
    damaged: &Connection,
    fresh: &Connection,
    table: &str,
    key: &str,
    session: &str,
) -> rusqlite::Result<Option<usize>> {
    // An older format lacks some tables and columns.
    let (old, mut columns) = (columns_of(damaged, table)?, columns_of(fresh, table)?);
    columns.retain(|column| old.contains(column));
    if columns.is_empty() {
        return Ok(Some(0));
    }
    let (names, marks) = (columns.join(", "), vec!["?"; columns.len()].join(", "));
    let read = |way| -> rusqlite::Result<Vec<Vec<Value>>> {
        let mut query = damaged.prepare(&format!("SELECT {names} FROM {table} {way} WHERE {key} = ?"))?;
        query.query_map([session], |row| (0..columns.len()).map(|column| row.get(column)).collect())?.collect()
    };
    let Some(rows) = WAYS.into_iter().find_map(|way| read(way).ok()) else { return Ok(None) };
    let mut insert = fresh.prepare(&format!("INSERT INTO {table} ({names}) VALUES ({marks})"))?;
    rows.iter().try_for_each(|row| insert.execute(params_from_iter(row)).map(drop))?;
    Ok(Some(rows.len()))
}

fn columns_of(db: &Connection, table: &str) -> rusqlite::Result<Vec<String>> {
    db.prepare_cached("SELECT name FROM pragma_table_info(?)")?.query_map([table], |row| row.get(0))?.collect()
}

/// Rubbish fails in many ways, so only the disk's own failures count as errors.
fn unless_unreadable<T>(result: rusqlite::Result<T>) -> rusqlite::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)) => {
            Err(error)
        }
        result => Ok(result.ok()),
    }
}
