//! The copy of the history that is made on each day of use, and the way back from one.

use std::collections::HashSet;
use std::path::Path;

use footnote_protocol::history::HistoryCopy;
use footnote_protocol::{Result, SessionId, StoreProblem};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;

use crate::database::{CAREFULLY, problem};
use crate::{History, backups, open_to_read, rescue};

const KEPT: usize = 3;
/// A history that is younger than this is not worth a day's copy yet.
const LEAST_AGE: SignedDuration = SignedDuration::from_hours(1);

impl History {
    /// Makes today's copy if there is none yet, and removes the oldest.
    pub fn copy_if_due(&self, now: Timestamp) -> Result<()> {
        let today = now.to_zoned_datetime(TimeZone::system()).date();
        let target = self.home.copies().join(format!("history-{today}.db"));
        let has_aged = |db: &mut Connection| {
            let before = now.as_millisecond() - LEAST_AGE.as_millis() as i64;
            db.prepare("SELECT 1 FROM sessions WHERE created < ?")?.exists([before])
        };
        if target.exists() || !self.read(has_aged)? {
            return Ok(());
        }
        self.make_writable()?;
        self.home.exclusively(backups::LOCK, || {
            // A connection of its own, so that turns go on meanwhile.
            let own = Connection::open(self.home.history()).and_then(|own| own.execute_batch(CAREFULLY).map(|()| own));
            backups::copy(&self.home, &own.map_err(|error| problem(&self.home, &error))?, &target)?;
            for (_, old) in backups::daily(&self.home).into_iter().skip(KEPT) {
                // Deletion reaches the copies, so a session that only a copy has was lost.
                if self.missing_from(&old)?.is_empty() {
                    let _ = std::fs::remove_file(old);
                }
            }
            Ok(())
        })
    }

    /// Newest first.
    pub fn copies(&self) -> Result<Vec<HistoryCopy>> {
        let described = |(day, path): (Date, std::path::PathBuf)| {
            let (sessions, missing) = (sessions_in(&path).len(), self.missing_from(&path)?.len());
            Ok(HistoryCopy { day: day.to_string(), sessions, missing })
        };
        backups::daily(&self.home).into_iter().map(described).collect()
    }

    /// Brings back the sessions that the copy of `day` has and the history lacks. Without a day, each comes from the
    /// newest copy that has it. Nothing that is in the history changes.
    pub fn restore_from_copy(&self, day: Option<&str>) -> Result<Vec<SessionId>> {
        self.make_writable()?;
        self.home.exclusively(backups::LOCK, || {
            let (mut copies, mut restored) = (backups::daily(&self.home), Vec::new());
            copies.retain(|(own, _)| day.is_none_or(|day| own.to_string() == day));
            if let (Some(day), true) = (day, copies.is_empty()) {
                return Err(StoreProblem::NoSuchCopy { day: day.into() }.into());
            }
            for (_, path) in copies {
                let missing = self.missing_from(&path)?;
                self.read(|db| rescue::copy_sessions(db, &path))?;
                // One that was hidden that day was not deleted after all.
                restored.extend(missing.into_iter().filter(|session| self.discard(session, false).is_ok()));
            }
            Ok(restored)
        })
    }

    pub(crate) fn is_only_in_a_copy(&self, session: &str) -> Result<bool> {
        let has_it = |(_, path): (Date, std::path::PathBuf)| sessions_in(&path).iter().any(|own| own == session);
        Ok(!self.has(session)? && crate::is_session_id(session) && backups::daily(&self.home).into_iter().any(has_it))
    }

    fn missing_from(&self, copy: &Path) -> Result<Vec<SessionId>> {
        let here: HashSet<SessionId> = self.read(|db| ids(db))?.into_iter().collect();
        Ok(sessions_in(copy).into_iter().filter(|session| !here.contains(session)).collect())
    }
}

/// A copy that cannot be read has none.
fn sessions_in(copy: &Path) -> Vec<SessionId> {
    open_to_read(copy).and_then(|copy| ids(&copy)).unwrap_or_default()
}

fn ids(db: &Connection) -> rusqlite::Result<Vec<SessionId>> {
    db.prepare("SELECT id FROM sessions")?.query_map([], |row| row.get(0))?.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Home;

    #[test]
    fn deletion_reaches_a_session_that_only_a_copy_has_and_is_not_held_up_by_a_damaged_copy() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::open(&Home::at(folder.path()).unwrap()).unwrap();
        let lost = history.create("Lost").unwrap();
        history.copy_if_due(Timestamp::now() + SignedDuration::from_hours(24)).unwrap();
        history.write(|db| db.execute("DELETE FROM sessions", [])).unwrap();
        for (day, junk) in
            [("2001-01-01", ""), ("2001-01-02", "This is no database, though it is long enough for a header.")]
        {
            std::fs::write(history.home.copies().join(format!("history-{day}.db")), junk).unwrap();
        }
        history.delete(&lost).unwrap();
        assert_eq!(history.copies().unwrap().iter().map(|copy| copy.sessions).collect::<Vec<_>>(), [0]);
    }

    #[test]
    fn three_days_are_kept_and_so_is_one_that_holds_a_lost_session() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::open(&Home::at(folder.path()).unwrap()).unwrap();
        let [deleted, lost, _] = ["Deleted", "Lost", "Kept"].map(|title| history.create(title).unwrap());
        let counts_after = |days: std::ops::Range<i64>| {
            days.for_each(|day| history.copy_if_due(Timestamp::now() + SignedDuration::from_hours(24 * day)).unwrap());
            history.copies().unwrap().iter().map(|copy| (copy.sessions, copy.missing)).collect::<Vec<_>>()
        };
        assert_eq!(counts_after(0..1), []);
        assert_eq!(counts_after(1..2), [(3, 0)]);
        history.delete(&deleted).unwrap();
        history.write(|db| db.execute("DELETE FROM sessions WHERE id = ?", [&lost])).unwrap();
        assert_eq!(counts_after(2..7), [(1, 0), (1, 0), (1, 0), (2, 1)]);
        assert_eq!(history.restore_from_copy(None).unwrap(), [lost]);
        assert_eq!(counts_after(7..8), [(2, 0), (1, 0), (1, 0)]);
        assert_eq!(history.restore_from_copy(Some("1999-01-01")).unwrap_err().code(), "no_such_copy");
    }
}
