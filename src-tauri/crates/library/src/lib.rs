//! The index of the user's own documents, in a database file of its own. It is given their text and never reads a
//! format. All of it blocks.

mod catalogue;
mod changes;
mod collection;
mod keywords;
mod passages;
mod projects;
mod records;
mod rescue;
mod roots;
mod search;
mod shelf;
mod store;
mod vectors;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use footnote_protocol::{Problem, Result, StoreProblem};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

pub use catalogue::Stored;
pub use changes::{File, is_document};
pub use collection::Collection;
pub use passages::Text;
pub use records::RECORD_LEAD;
pub use search::Hit;
pub use shelf::{Shelf, ShelvedRoot};

fn migrations() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("../migrations/001_library.sql")),
        M::up_with_hook(include_str!("../migrations/002_both_scripts.sql"), |db| Ok(passages::put_all_terms(db)?)),
        M::up(include_str!("../migrations/003_tables.sql")),
        M::up(include_str!("../migrations/004_projects_and_records.sql")),
    ]
}

const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Library {
    path: PathBuf,
    /// Two connections, so that a search does not wait for a long document to be written.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
}

impl Library {
    /// Two processes must not call this at once, since both would migrate.
    pub fn open(path: &Path) -> Result<Self> {
        let connect = || {
            let connection = Connection::open(path)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            // Closing would otherwise write the log into a file that is refused.
            connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            connection
                .execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
            Ok(connection)
        };
        let failed = |error: rusqlite::Error| broken(path, &error);
        let mut writer = connect().map_err(failed)?;
        let version: u32 = writer.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failed)?;
        let migrations = migrations();
        if version as usize > migrations.len() {
            return Err(StoreProblem::DatabaseNewer { path: path.display().to_string() }.into());
        }
        writer.execute_batch("PRAGMA journal_mode = WAL").map_err(failed)?;
        Migrations::new(migrations).to_latest(&mut writer).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => failed(err),
            error => {
                Problem::from(StoreProblem::Database { path: path.display().to_string(), detail: error.to_string() })
            }
        })?;
        // A reader may have kept the last purge from emptying the log. If one is still there, it is not waited for.
        let _ = writer.execute_batch("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
        writer.busy_timeout(BUSY_TIMEOUT).map_err(failed)?;
        // The writer is the last to close.
        writer.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failed)?;
        Ok(Self { path: path.into(), reader: Mutex::new(connect().map_err(failed)?), writer: Mutex::new(writer) })
    }

    /// Returns whether this is the first time.
    pub fn announce(&self, host: &str) -> Result<bool> {
        self.write(|db| db.execute("INSERT OR IGNORE INTO announced VALUES (?1)", [host])).map(|added| added > 0)
    }

    /// In one transaction, so that it sees no half of a change.
    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let mut connection = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        connection.transaction().and_then(|db| query(&db)).map_err(|error| broken(&self.path, &error))
    }

    fn write<T>(&self, change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T> {
        let mut connection = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = connection.transaction_with_behavior(TransactionBehavior::Immediate).and_then(|db| {
            let result = change(&db)?;
            db.commit().map(|()| result)
        });
        changed.map_err(|error| broken(&self.path, &error))
    }

    /// Deleted terms stay in the index until it is merged, and deleted text in the log until it is emptied.
    fn purge(&self) -> Result<()> {
        let connection = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let purged =
            connection.execute_batch("INSERT INTO terms (terms) VALUES ('optimize'); PRAGMA wal_checkpoint(TRUNCATE)");
        purged.map_err(|error| broken(&self.path, &error))
    }
}

fn broken(path: &Path, error: &rusqlite::Error) -> Problem {
    let (path, detail) = (path.display().to_string(), error.to_string());
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            StoreProblem::DatabaseDamaged { path, detail }.into()
        }
        _ => StoreProblem::Database { path, detail }.into(),
    }
}

fn count(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<usize> {
    row.get::<_, u32>(column).map(|number| number as usize)
}

fn new_id() -> String {
    format!("{:016x}", fastrand::u64(..))
}

/// What does not parse counts as absent, so that one damaged row does not hide the rest.
fn json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<Option<T>> {
    Ok(row.get_ref(column)?.as_str_or_null()?.and_then(|text| serde_json::from_str(text).ok()))
}
