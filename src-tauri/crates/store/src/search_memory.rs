//! What is remembered of search services between runs: their replies, when they may next be asked, and their failures.
//!
//! It is only a cache, in a file of its own. If it cannot be used, searching goes on without it.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use footnote_protocol::Problem;
use rusqlite::{Connection, params};

use crate::{Home, sha256};

const SCHEMA: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS replies (request TEXT PRIMARY KEY, expires INTEGER NOT NULL, reply TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS services (service TEXT PRIMARY KEY, next_start INTEGER NOT NULL DEFAULT 0,
        failures INTEGER NOT NULL DEFAULT 0, rests_until INTEGER NOT NULL DEFAULT 0, cause TEXT)";

/// Requests and services are named by any text, of which only the hash is kept: a name may hold a query or a key.
pub struct SearchMemory {
    home: Home,
    connection: OnceLock<Option<Mutex<Connection>>>,
}

impl SearchMemory {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone(), connection: OnceLock::new() }
    }

    pub fn reply(&self, request: &str) -> Option<String> {
        let query = "SELECT reply FROM replies WHERE request = ?1 AND expires > ?2";
        self.with(|db| db.query_row(query, params![sha256(request), now()], |row| row.get(0)))
    }

    pub fn keep_reply(&self, request: &str, reply: &str, lifetime: Duration) {
        self.with(|db| {
            db.execute("DELETE FROM replies WHERE expires <= ?1", [now()])?;
            db.execute(
                "REPLACE INTO replies VALUES (?1, ?2, ?3)",
                params![sha256(request), now() + millis(lifetime), reply],
            )
        });
    }

    /// They would otherwise outlive a deleted session and tell what it was about.
    pub fn forget_replies(&self) {
        self.with(|db| db.execute_batch("DELETE FROM replies; PRAGMA wal_checkpoint(TRUNCATE)"));
    }

    /// Takes the service's next free slot, for every process that shares the data folder, and returns the wait for it.
    /// None, and nothing is taken, if that would be longer than `longest`.
    pub fn reserve(&self, service: &str, spacing: Duration, longest: Duration) -> Option<Duration> {
        // A slot further off than any that could have been reserved was taken before the clock was put back.
        let query = "INSERT INTO services (service, next_start) VALUES (?1, ?2 + ?3)
            ON CONFLICT DO UPDATE SET next_start = iif(next_start > ?2 + ?3 + ?4, ?2, max(next_start, ?2)) + ?3
            WHERE next_start <= ?2 + ?4 OR next_start > ?2 + ?3 + ?4 RETURNING next_start - ?3 - ?2";
        let values = params![sha256(service), now(), millis(spacing), millis(longest)];
        let taken = self
            .with(|db| rusqlite::OptionalExtension::optional(db.query_row(query, values, |row| row.get::<_, u32>(0))));
        taken.unwrap_or(Some(0)).map(|wait| Duration::from_millis(wait.into()))
    }

    pub fn has_asked_any(&self) -> bool {
        self.with(|db| db.query_row("SELECT 1 FROM services", [], |_| Ok(()))).is_some()
    }

    /// Why the service is not to be asked for now.
    pub fn resting(&self, service: &str) -> Option<Problem> {
        let query = "SELECT cause FROM services WHERE service = ?1 AND rests_until > ?2";
        let cause: String = self.with(|db| db.query_row(query, params![sha256(service), now()], |row| row.get(0)))?;
        serde_json::from_str(&cause).ok()
    }

    /// `rest` gives the length of the service's rest from its number of failures in a row.
    pub fn failed(&self, service: &str, cause: &Problem, rest: impl FnOnce(u32) -> Duration) {
        let (service, cause) = (sha256(service), serde_json::json!(cause).to_string());
        self.with(|db| {
            let count = "INSERT INTO services (service, failures) VALUES (?1, 1) ON CONFLICT DO UPDATE SET failures = failures + 1 RETURNING failures";
            let until = now() + millis(rest(db.query_row(count, [&service], |row| row.get(0))?));
            db.execute("UPDATE services SET rests_until = ?2, cause = ?3 WHERE service = ?1", params![service, until, cause])
        });
    }

    pub fn answered(&self, service: &str) {
        self.with(|db| {
            db.execute(
                "UPDATE services SET failures = 0, rests_until = 0, cause = NULL WHERE service = ?1",
                [sha256(service)],
            )
        });
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Option<T> {
        let connection = self.connection.get_or_init(|| {
            let connection = Connection::open(self.home.path().join("search-cache.db")).ok()?;
            connection.busy_timeout(Duration::from_secs(1)).and_then(|()| connection.execute_batch(SCHEMA)).ok()?;
            Some(Mutex::new(connection))
        });
        work(&connection.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner)).ok()
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

fn millis(duration: Duration) -> i64 {
    duration.as_millis().min(u32::MAX.into()) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn slots_are_shared_and_a_full_queue_is_not_joined() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        let hours =
            || SearchMemory::new(&home).reserve("a", HOUR, 2 * HOUR).map(|wait| wait.div_duration_f64(HOUR).round());
        assert_eq!([hours(), hours(), hours(), hours()], [Some(0.0), Some(1.0), Some(2.0), None]);
    }

    #[test]
    fn replies_expire_and_a_damaged_file_only_forgets() {
        let folder = tempfile::tempdir().unwrap();
        let memory = SearchMemory::new(&Home::at(folder.path()).unwrap());
        memory.keep_reply("fresh", "1", HOUR);
        memory.keep_reply("stale", "2", Duration::ZERO);
        assert_eq!((memory.reply("fresh").as_deref(), memory.reply("stale")), (Some("1"), None));

        let damaged = tempfile::tempdir().unwrap();
        std::fs::write(damaged.path().join("search-cache.db"), "not a database, by any means at all").unwrap();
        let memory = SearchMemory::new(&Home::at(damaged.path()).unwrap());
        assert_eq!((memory.reply("fresh"), memory.reserve("a", HOUR, HOUR)), (None, Some(Duration::ZERO)));
    }
}
