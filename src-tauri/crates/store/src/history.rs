//! Sessions and their items, in SQLite.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use footnote_protocol::record::{Entry, Item, ItemId};
use footnote_protocol::{Problem, Result, SessionId, SessionSummary, StoreProblem};
use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, ToSql, Transaction, TransactionBehavior, params};
use serde::de::DeserializeOwned;

use crate::database::{self, Opened};
use crate::disk::{FILE_TIME_SLACK, file_time, sync_folder};
use crate::{Home, SessionLock, Workspace, reading_only};

const SUMMARY: &str = "SELECT id, title, created, updated, pinned, project FROM sessions";

pub struct History {
    pub(crate) home: Home,
    opened: Mutex<Opened>,
    set_aside: Option<PathBuf>,
    found_version: u32,
}

impl History {
    /// A history that cannot be written is opened for reading, and each change then says what is in the way.
    pub fn open(home: &Home) -> Result<Self> {
        let opened = database::open(home).or_else(|problem| reading_only::open_history(home, problem))?;
        let (set_aside, found_version) = (opened.set_aside.clone(), opened.found_version);
        let history = Self { home: home.clone(), opened: Mutex::new(opened), set_aside, found_version };
        history.finish_leftovers();
        Ok(history)
    }

    /// Returns the format version that the file had before it was opened, or 0 if there was none.
    pub fn found_version(&self) -> u32 {
        self.found_version
    }

    /// Where the database that was here was put, if it was found damaged just now.
    pub fn set_aside(&self) -> Option<&Path> {
        self.set_aside.as_deref()
    }

    pub fn create(&self, title: &str) -> Result<SessionId> {
        let (id, now) = (new_session_id(), Timestamp::now().as_millisecond());
        let insert = "INSERT INTO sessions (id, title, created, updated) VALUES (?1, ?2, ?3, ?3)";
        self.write(|db| db.execute(insert, params![id, title, now]))?;
        Ok(id)
    }

    /// The pinned ones, then the most recently used.
    pub fn sessions(&self, limit: u32) -> Result<Vec<SessionSummary>> {
        let query = format!("{SUMMARY} WHERE discarded = 0 ORDER BY pinned DESC, updated DESC LIMIT ?");
        self.read(|db| db.prepare_cached(&query)?.query_map([limit], summary)?.collect())
    }

    pub fn discarded(&self) -> Result<Vec<SessionId>> {
        let query = "SELECT id FROM sessions WHERE discarded = 1";
        self.read(|db| db.prepare(query)?.query_map([], |row| row.get(0))?.collect())
    }

    pub fn rename(&self, session: &str, title: &str) -> Result<()> {
        self.set(session, "title", &title)
    }

    pub fn pin(&self, session: &str, pinned: bool) -> Result<()> {
        self.set(session, "pinned", &pinned)
    }

    pub fn move_to(&self, session: &str, project: Option<&str>) -> Result<()> {
        self.set(session, "project", &project)
    }

    /// Lists the most recently used first.
    pub fn sessions_in(&self, project: &str) -> Result<Vec<SessionSummary>> {
        let query = format!("{SUMMARY} WHERE discarded = 0 AND project = ? ORDER BY updated DESC");
        self.read(|db| db.prepare_cached(&query)?.query_map([project], summary)?.collect())
    }

    pub fn discard(&self, session: &str, discarded: bool) -> Result<()> {
        self.set(session, "discarded", &discarded)
    }

    fn set(&self, session: &str, column: &str, value: &dyn ToSql) -> Result<()> {
        let update = format!("UPDATE sessions SET {column} = ? WHERE id = ?");
        let changed = self.write_lasting(|db| db.execute(&update, params![value, session]))?;
        if changed == 1 { Ok(()) } else { Err(StoreProblem::NoSuchSession { session: session.into() }.into()) }
    }

    pub fn summary(&self, session: &str) -> Result<SessionSummary> {
        let query = format!("{SUMMARY} WHERE id = ?");
        let found = self.read(|db| db.prepare_cached(&query)?.query_row([session], summary).optional())?;
        found.ok_or_else(|| StoreProblem::NoSuchSession { session: session.into() }.into())
    }

    /// Fails at once if a turn is running in the session, in this process or another.
    pub fn lock(&self, session: &str) -> Result<SessionLock> {
        let lock = SessionLock::take(&self.home, &self.summary(session)?.session)?;
        self.keep_streamed(session)?;
        Ok(lock)
    }

    pub fn is_running(&self, session: &SessionSummary) -> bool {
        SessionLock::is_held(&self.home, &session.session)
    }

    pub fn workspace(&self, session: &str) -> Result<Workspace> {
        Ok(Workspace::of(&self.home, &self.summary(session)?.session))
    }

    /// It is outside the workspace, where sandboxed code could change it.
    pub fn tables_folder(&self, session: &str) -> Result<PathBuf> {
        Ok(self.home.tables(&self.summary(session)?.session))
    }

    /// Makes the files and tables that were written since then survive a power cut.
    pub fn sync_files(&self, session: &str, since: Timestamp) -> Result<()> {
        self.workspace(session)?.sync(file_time(since) - FILE_TIME_SLACK)?;
        // SQLite syncs the tables' file, but not the name of its folder.
        self.home.tables(session).ancestors().take(3).for_each(sync_folder);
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

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn append(&self, session: &str, parent: Option<ItemId>, entry: Entry) -> Result<Item> {
        let text = serde_json::to_string(&entry).map_err(|error| self.unstorable(&error))?;
        // A turn's steps are synced all at once, by the item that ends it.
        if matches!(entry, Entry::End(_) | Entry::LateCheck { .. } | Entry::TableChanged { .. }) {
            self.write_lasting(|db| insert(db, session, parent, entry, &text))
        } else {
            self.write(|db| insert(db, session, parent, entry, &text))
        }
    }

    /// All or none, each as the parent of the next.
    pub fn append_all(&self, session: &str, parent: Option<ItemId>, entries: Vec<Entry>) -> Result<Vec<Item>> {
        let texts: serde_json::Result<Vec<String>> = entries.iter().map(serde_json::to_string).collect();
        let texts = texts.map_err(|error| self.unstorable(&error))?;
        self.write(|db| {
            let mut items: Vec<Item> = Vec::new();
            for (entry, text) in entries.into_iter().zip(texts) {
                items.push(insert(db, session, items.last().map(|last| last.id).or(parent), entry, &text)?);
            }
            Ok(items)
        })
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        query(&mut self.opened().connection).map_err(|error| database::problem(&self.home, &error))
    }

    fn opened(&self) -> MutexGuard<'_, Opened> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails if the history could only be opened for reading, and still cannot be written.
    pub(crate) fn make_writable(&self) -> Result<()> {
        let mut opened = self.opened();
        if opened.is_only_read() {
            *opened = database::open(&self.home)?;
        }
        Ok(())
    }

    pub(crate) fn unstorable(&self, error: &serde_json::Error) -> Problem {
        StoreProblem::Database { path: self.home.history().display().to_string(), detail: error.to_string() }.into()
    }

    pub(crate) fn write<T>(&self, change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T> {
        self.make_writable()?;
        self.read(|db| in_transaction(db, change))
    }

    /// Returns once this change and all earlier ones are on the disk.
    pub(crate) fn write_lasting<T>(&self, change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T> {
        self.make_writable()?;
        self.read(|db| {
            db.execute_batch("PRAGMA synchronous = FULL")?;
            let changed = in_transaction(db, change);
            db.execute_batch("PRAGMA synchronous = NORMAL").and(changed)
        })
    }

    /// For what is derived from the record. If the history cannot be written, a passing copy of it takes the change.
    pub(crate) fn write_derived<T>(&self, change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T> {
        if self.make_writable().is_err() {
            self.read(reading_only::use_passing_copy)?;
        }
        self.read(|db| in_transaction(db, change))
    }
}

/// Immediate, so that a busy database is waited for at the start and never fails a transaction half-way.
fn in_transaction<T>(
    db: &mut Connection,
    change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let result = change(&transaction)?;
    transaction.commit().map(|()| result)
}

/// `text` is the entry's JSON.
fn insert(db: &Connection, session: &str, parent: Option<ItemId>, entry: Entry, text: &str) -> rusqlite::Result<Item> {
    let now = Timestamp::now().as_millisecond();
    // Looking at another version, or changing a table, is no reason to move up the list.
    if !matches!(entry, Entry::Shown | Entry::TableChanged { .. }) {
        db.execute("UPDATE sessions SET updated = ?2 WHERE id = ?1", params![session, now])?;
    }
    // A session that is asked in from the terminal, while the window could still undo its deletion, is wanted.
    if matches!(entry, Entry::Question(_)) {
        db.execute("UPDATE sessions SET discarded = 0 WHERE id = ?", [session])?;
    }
    db.query_row(
        "INSERT INTO items SELECT ?1, coalesce(max(id), 0) + 1, ?2, ?3, ?4 FROM items WHERE session = ?1 RETURNING id, at",
        params![session, parent, now, text],
        |row| Ok(Item { id: row.get(0)?, parent, at: time(row, 1)?, entry }),
    )
}

/// No letter that reads like a digit, since people type these.
pub fn new_session_id() -> SessionId {
    (0..10).filter_map(|_| fastrand::choice(b"23456789abcdefghjkmnpqrstuvwxyz")).map(|&b| char::from(b)).collect()
}

fn summary(row: &Row<'_>) -> rusqlite::Result<SessionSummary> {
    let (created, updated) = (time(row, 2)?, time(row, 3)?);
    Ok(SessionSummary {
        session: row.get(0)?,
        title: row.get(1)?,
        created,
        updated,
        pinned: row.get(4)?,
        project: row.get(5)?,
    })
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
    use footnote_protocol::ModelProblem;
    use footnote_protocol::record::Ending;

    use super::*;

    #[test]
    fn items_come_back_as_they_were_appended() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        let history = History::open(&home).unwrap();
        let session = history.create("A title").unwrap();
        let first = history.append(&session, None, Entry::End(Ending::Done)).unwrap();
        let failed = Entry::End(Ending::Failed { error: ModelProblem::Stalled { seconds: 3 }.into() });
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
