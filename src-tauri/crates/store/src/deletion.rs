//! Deletes a session. Its record goes first, so that a failure leaves it whole, and then every other trace of it.

use std::fs::{self, File};
use std::time::Duration;

use footnote_protocol::{Result, StoreProblem};

use crate::database::BUSY_TIMEOUT;
use crate::home::remove_folder;
use crate::{History, SessionLock, backups};

/// The piece of unfinished work that says that a session's traces are still to be removed.
pub(crate) const DELETING: &str = "deleting";

impl History {
    pub fn delete(&self, session: &str) -> Result<()> {
        let lock = if self.is_only_in_a_copy(session)? {
            SessionLock::take(&self.home, session)?
        } else {
            self.lock(session)?
        };
        // Without the mark a kill could leave traces behind, but a full disk must not forbid the deletion.
        let _ = fs::create_dir_all(self.home.unfinished()).and_then(|()| File::create(self.piece(session, DELETING)));
        let deleted = self.home.exclusively(backups::LOCK, || {
            let mut trouble = None;
            let deleted = self.write_lasting(|db| {
                db.execute("DELETE FROM sessions WHERE id = ?1", [session])?;
                trouble = backups::delete_session(&self.home, session).err();
                // Any error undoes the transaction. The one that is told is `trouble`.
                if trouble.is_some() { Err(rusqlite::Error::InvalidQuery) } else { Ok(()) }
            });
            trouble.map_or(deleted, Err)
        });
        if deleted.is_err() || self.remove_traces(session, BUSY_TIMEOUT)? {
            self.remove_pieces(session)?;
        }
        drop(lock);
        deleted.inspect(|()| drop(fs::remove_file(self.home.lock(session))))
    }

    /// For a session that is not in the history. Returns false if a reader still keeps its text in the history's files.
    pub(crate) fn remove_traces(&self, session: &str, patience: Duration) -> Result<bool> {
        remove_folder(&self.home.workspace(session))?;
        remove_folder(&self.home.tables(session))?;
        self.read(|db| {
            db.busy_timeout(patience)?;
            let is_blocked = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
            db.busy_timeout(BUSY_TIMEOUT).and(is_blocked.map(|is_blocked| !is_blocked))
        })
    }

    pub fn has(&self, session: &str) -> Result<bool> {
        match self.summary(session) {
            Err(footnote_protocol::Problem::Store(StoreProblem::NoSuchSession { .. })) => Ok(false),
            found => found.map(|_| true),
        }
    }
}
