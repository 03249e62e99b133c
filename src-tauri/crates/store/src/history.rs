//! Sessions and their items, in SQLite.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use footnote_protocol::record::{Entry, Item, ItemId};
use footnote_protocol::{Problem, Result, SessionId, SessionSummary};
use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, Transaction, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations};
use serde::de::DeserializeOwned;

use crate::home::remove_folder;
use crate::{Home, SessionLock, Workspace};

const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/001_history.sql")),
    M::up(include_str!("../migrations/002_pages_and_pictures.sql")),
    M::up(include_str!("../migrations/003_documents.sql")),
    M::up(include_str!("../migrations/004_imports.sql")),
];

pub struct History {
    pub(crate) home: Home,
    connection: Mutex<Connection>,
}

impl History {
    pub fn open(home: &Home) -> Result<Self> {
        let failed = |error: &dyn std::error::Error| database_problem(home, error);
        // Two processes that start together must not both migrate.
        let connection = home.exclusively("_history", || {
            let mut connection = Connection::open(home.history()).map_err(|error| failed(&error))?;
            connection.busy_timeout(Duration::from_secs(5)).map_err(|error| failed(&error))?;
            let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
            if version.map_err(|error| failed(&error))? as usize > MIGRATIONS.len() {
                return Err(Problem::DatabaseNewer { path: home.history().display().to_string() });
            }
            let pragmas = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";
            connection.execute_batch(pragmas).map_err(|error| failed(&error))?;
            Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| failed(&error))?;
            Ok(connection)
        })?;
        Ok(Self { home: home.clone(), connection: Mutex::new(connection) })
    }

    pub fn create(&self, title: &str) -> Result<SessionId> {
        let id = new_session_id();
        let now = Timestamp::now().as_millisecond();
        self.write(|db| db.execute("INSERT INTO sessions VALUES (?1, ?2, ?3, ?3)", params![id, title, now]))?;
        Ok(id)
    }

    /// The most recently used first.
    pub fn sessions(&self) -> Result<Vec<SessionSummary>> {
        self.read(|db| db.prepare("SELECT * FROM sessions ORDER BY updated DESC")?.query_map([], summary)?.collect())
    }

    pub fn summary(&self, session: &str) -> Result<SessionSummary> {
        let found =
            self.read(|db| db.query_row("SELECT * FROM sessions WHERE id = ?1", [session], summary).optional())?;
        found.ok_or_else(|| Problem::NoSuchSession { session: session.into() })
    }

    /// Fails at once if a turn is running in the session, in this process or another.
    pub fn lock(&self, session: &str) -> Result<SessionLock> {
        SessionLock::take(&self.home, &self.summary(session)?.session)
    }

    pub fn is_running(&self, session: &SessionSummary) -> bool {
        SessionLock::is_held(&self.home, &session.session)
    }

    pub fn workspace(&self, session: &str) -> Result<Workspace> {
        Ok(Workspace(self.home.path().join("workspaces").join(self.summary(session)?.session)))
    }

    /// It is outside the workspace, where sandboxed code could change it.
    pub fn tables_folder(&self, session: &str) -> Result<PathBuf> {
        Ok(self.home.path().join("tables").join(self.summary(session)?.session))
    }

    pub fn delete(&self, session: &str) -> Result<()> {
        let lock = self.lock(session)?;
        remove_folder(self.workspace(session)?.path())?;
        remove_folder(&self.tables_folder(session)?)?;
        self.write(|db| db.execute("DELETE FROM sessions WHERE id = ?1", [session]))?;
        // The deleted text would otherwise linger in the write-ahead log.
        self.read(|db| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"))?;
        drop(lock);
        let _ = std::fs::remove_file(self.home.lock(session));
        Ok(())
    }

    /// Every branch, oldest item first.
    pub fn items(&self, session: &str) -> Result<Vec<Item>> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT id, parent, at, entry FROM items WHERE session = ?1 ORDER BY id")?;
            let item = |row: &Row<'_>| {
                Ok(Item { id: row.get(0)?, parent: row.get(1)?, at: time(row, 2)?, entry: json(row, 3)? })
            };
            query.query_map([session], item)?.collect()
        })
    }

    pub fn append(&self, session: &str, parent: Option<ItemId>, entry: Entry) -> Result<Item> {
        let text = serde_json::to_string(&entry).map_err(|error| database_problem(&self.home, &error))?;
        self.write(|db| {
            let now = Timestamp::now().as_millisecond();
            db.execute("UPDATE sessions SET updated = ?2 WHERE id = ?1", params![session, now])?;
            db.query_row(
                "INSERT INTO items SELECT ?1, coalesce(max(id), 0) + 1, ?2, ?3, ?4 FROM items WHERE session = ?1 RETURNING id, at",
                params![session, parent, now, text],
                |row| Ok(Item { id: row.get(0)?, parent, at: time(row, 1)?, entry }),
            )
        })
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        query(&mut connection).map_err(|error| database_problem(&self.home, &error))
    }

    /// Immediate, so that a busy database is waited for at the start and never fails a transaction half-way.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T> {
        self.read(|db| {
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit().map(|()| result)
        })
    }
}

/// No letter that reads like a digit, since people type these.
pub fn new_session_id() -> SessionId {
    (0..10).filter_map(|_| fastrand::choice(b"23456789abcdefghjkmnpqrstuvwxyz")).map(|&b| char::from(b)).collect()
}

fn database_problem(home: &Home, error: &dyn std::error::Error) -> Problem {
    Problem::Database { path: home.history().display().to_string(), detail: error.to_string() }
}

fn summary(row: &Row<'_>) -> rusqlite::Result<SessionSummary> {
    Ok(SessionSummary { session: row.get(0)?, title: row.get(1)?, created: time(row, 2)?, updated: time(row, 3)? })
}

pub(crate) fn time(row: &Row<'_>, column: usize) -> rusqlite::Result<Timestamp> {
    Timestamp::from_millisecond(row.get(column)?).map_err(|error| damaged(column, error))
}

pub(crate) fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|error| damaged(column, error))
}

pub(crate) fn damaged(column: usize, error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into())
}

#[cfg(test)]
mod tests {
    use footnote_protocol::record::Ending;

    use super::*;

    #[test]
    fn items_come_back_as_they_were_appended() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        let history = History::open(&home).unwrap();
        let session = history.create("A title").unwrap();
        let first = history.append(&session, None, Entry::End(Ending::Done)).unwrap();
        let failed = Entry::End(Ending::Failed { error: Problem::ModelStalled { seconds: 3 } });
        let second = history.append(&session, Some(first.id), failed).unwrap();
        assert_eq!(History::open(&home).unwrap().items(&session).unwrap(), [first, second]);
    }

    #[test]
    fn a_session_has_one_writer_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::open(&Home::at(folder.path()).unwrap()).unwrap();
        let session = history.create("A title").unwrap();
        let summary = history.summary(&session).unwrap();
        let lock = history.lock(&session).unwrap();
        assert!(history.is_running(&summary));
        assert_eq!(history.delete(&session).unwrap_err().code(), "session_busy");
        drop(lock);
        assert!(!history.is_running(&summary));
        history.delete(&session).unwrap();
        assert_eq!(history.summary(&session).unwrap_err().code(), "no_such_session");
    }

    #[test]
    fn a_newer_database_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        Connection::open(home.history()).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
        let before = std::fs::read(home.history()).unwrap();
        assert_eq!(History::open(&home).err().unwrap().code(), "database_newer");
        assert_eq!(std::fs::read(home.history()).unwrap(), before);
    }
}
