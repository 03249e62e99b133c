//! Opens a database in a data folder that is read-only or full, so that what it holds can still be read and exported.

use std::path::Path;
use std::time::Duration;

use footnote_protocol::{FileProblem, Problem, Result, StoreProblem};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::Migrations;
use url::Url;

use crate::Home;
use crate::damage::beside;
use crate::database::{CAREFULLY, MIGRATIONS, Opened, rescuing};

/// SQLite's layer for files that it takes no lock on.
const WITHOUT_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

/// `problem` is why it could not be opened in the usual way, and is returned if this way does not help.
pub(crate) fn open_history(home: &Home, problem: Problem) -> Result<Opened> {
    let is_of_the_disk = matches!(
        problem,
        Problem::Store(StoreProblem::Database { .. }) | Problem::File(FileProblem::Unwritable { .. })
    );
    // Half a rescue would pass for the whole history.
    let connection = (is_of_the_disk && !rescuing(home).exists()).then(|| up_to_date(&home.history())).flatten();
    let opened = |connection| Opened { connection, presence: None, set_aside: None, found_version: 0 };
    connection.map(opened).ok_or(problem)
}

fn up_to_date(path: &Path) -> Option<Connection> {
    let mut connection = open_to_read(path).ok()?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0)).ok()?;
    if version as usize != MIGRATIONS.len() {
        use_passing_copy(&mut connection).ok()?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).ok()?;
    }
    Some(connection)
}

/// Opens any database without writing to it or beside it.
pub fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    let mut address = Url::from_file_path(path).map_err(|()| rusqlite::Error::InvalidPath(path.into()))?;
    let has_log = beside(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
    address.set_query(Some(&if has_log { format!("vfs={WITHOUT_LOCKS}") } else { "immutable=1".into() }));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    // SQLite takes the server of a network path on Windows as part of the path.
    let address = match address.host() {
        Some(_) => address.as_str().replacen("file://", "file:////", 1),
        None => address.into(),
    };
    let connection = Connection::open_with_flags(address, flags)?;
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // The log's index is then kept in memory, and needs no file.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

/// Goes on with a copy that can be written. It has no name, so it is gone when the process ends.
pub(crate) fn use_passing_copy(connection: &mut Connection) -> rusqlite::Result<()> {
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        let mut copy = Connection::open("")?;
        Backup::new(connection, &mut copy)?.run_to_completion(1 << 20, Duration::ZERO, None)?;
        copy.execute_batch(CAREFULLY)?;
        *connection = copy;
    }
    Ok(())
}
