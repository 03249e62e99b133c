//! Opens `history.db` without ever losing it: a copy is kept before a migration, a newer file is refused untouched,
//! and a damaged one is set aside.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::Duration;

use footnote_protocol::{Problem, Result, StoreProblem};
use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite_migration::{M, Migrations};

use crate::disk::keep_private;
use crate::{Home, Presence, backups, damage, rescue};

pub const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/001_history.sql")),
    M::up(include_str!("../migrations/002_pages_and_pictures.sql")),
    M::up(include_str!("../migrations/003_documents.sql")),
    M::up(include_str!("../migrations/004_imports.sql")),
    M::up(include_str!("../migrations/005_search_and_activity.sql")),
    M::up(include_str!("../migrations/006_both_scripts.sql")),
    M::up(include_str!("../migrations/007_tables_and_pictures.sql")),
    M::up(include_str!("../migrations/008_works_and_projects.sql")),
];
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(5);
pub const CAREFULLY: &str = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";

pub struct Opened {
    pub connection: Connection,
    /// None if the data folder cannot be written.
    pub presence: Option<Presence>,
    /// Where a damaged database was just put.
    pub set_aside: Option<PathBuf>,
    pub found_version: u32,
}

impl Opened {
    pub fn is_only_read(&self) -> bool {
        self.presence.is_none()
    }
}

pub fn open(home: &Home) -> Result<Opened> {
    // Two processes that start together must not both migrate.
    home.exclusively("_history", || {
        let is_alone = !home.is_attended("_history-open");
        let opened = if is_alone && rescuing(home).exists() {
            begin_anew(home)?
        } else {
            match connect(home, is_alone) {
                Err(Problem::Store(StoreProblem::DatabaseDamaged { .. })) if is_alone => begin_anew(home)?,
                connected => connected?,
            }
        };
        Ok(Opened { presence: Some(home.attend("_history-open")?), ..opened })
    })
}

fn connect(home: &Home, is_alone: bool) -> Result<Opened> {
    let failed = |error| problem(home, &error);
    let mut connection = Connection::open(home.history()).map_err(failed)?;
    keep_private(&home.history());
    connection.busy_timeout(BUSY_TIMEOUT).map_err(failed)?;
    // Closing would otherwise write the log into a file that is refused.
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(failed)?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map_err(failed)?;
    if version as usize > MIGRATIONS.len() {
        return Err(StoreProblem::DatabaseNewer { path: home.history().display().to_string() }.into());
    }
    // Checking reads the whole file, so it is done only once a query has met damage.
    if is_alone && suspicion(home).exists() {
        if let Some(detail) = damage::found_in(&connection).map_err(failed)? {
            return Err(StoreProblem::DatabaseDamaged { path: home.history().display().to_string(), detail }.into());
        }
        let _ = fs::remove_file(suspicion(home));
    }
    // The copy is written under these too, which lets a session be wiped from it.
    connection.execute_batch(CAREFULLY).map_err(failed)?;
    if (1..MIGRATIONS.len()).contains(&(version as usize)) {
        backups::make(home, &connection, version)?;
    }
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL").map_err(failed)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => failed(err),
        error => Problem::from(StoreProblem::Database {
            path: home.history().display().to_string(),
            detail: error.to_string(),
        }),
    })?;
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failed)?;
    Ok(Opened { connection, presence: None, set_aside: None, found_version: version })
}

/// Damage is also noted for the next start, which can deal with it.
pub fn problem(home: &Home, error: &rusqlite::Error) -> Problem {
    let (path, detail) = (home.history().display().to_string(), error.to_string());
    if damage::is_met(error) {
        let _ = File::create(suspicion(home));
        StoreProblem::DatabaseDamaged { path, detail }.into()
    } else {
        StoreProblem::Database { path, detail }.into()
    }
}

fn suspicion(home: &Home) -> PathBuf {
    home.path().join("history.suspect")
}

/// It holds the damaged file until its sessions are carried over, so that the next start finishes what a kill or a
/// full disk cut short.
pub fn rescuing(home: &Home) -> PathBuf {
    home.damaged().join("unfinished")
}

fn begin_anew(home: &Home) -> Result<Opened> {
    let (folder, unwritable) = (rescuing(home), |error| Problem::unwritable(&home.damaged(), &error));
    let damaged = folder.join("history.db");
    if !damaged.exists() && home.history().exists() {
        damage::shift(&home.history(), &folder).map_err(unwritable)?;
    }
    let _ = fs::remove_file(suspicion(home));
    let mut fresh = connect(home, true)?;
    rescue::carry_over(home, &damaged, &mut fresh.connection)?;
    let lasting = damage::new_folder(home);
    fs::rename(&folder, &lasting).map_err(unwritable)?;
    Ok(Opened { set_aside: Some(lasting.join("history.db")), ..fresh })
}
