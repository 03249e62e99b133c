//! Finishes or clears away the work that a kill or a crash cut short.
//!
//! Each piece of it is in one folder, under its session's id, and is made only while that session's lock is held. So a
//! piece whose session is not locked was left behind.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use footnote_protocol::{Problem, Result};

use crate::deletion::DELETING;
use crate::home::remove_folder;
use crate::import::IMPORTING;
use crate::{History, SessionLock, is_session_id};

/// The first release left a stopped import in a folder of the data folder whose name begins so.
const EARLIER_IMPORT: &str = "importing-";

impl History {
    /// What cannot be finished now is tried again the next time.
    pub fn finish_leftovers(&self) {
        for name in names_in(self.home.path()).filter(|name| name.starts_with(EARLIER_IMPORT)) {
            let _ = remove_folder(&self.home.path().join(name));
        }
        let owner = |name: String| name.split('.').next().filter(|id| is_session_id(id)).map(String::from);
        for session in names_in(&self.home.unfinished()).filter_map(owner).collect::<BTreeSet<_>>() {
            if !SessionLock::is_held(&self.home, &session) {
                let _ = SessionLock::take(&self.home, &session).and_then(|_lock| self.finish(&session));
            }
        }
    }

    /// The session's lock must be held.
    fn finish(&self, session: &str) -> Result<()> {
        self.make_writable()?;
        let is_marked = [DELETING, IMPORTING].iter().any(|kind| self.piece(session, kind).exists());
        if self.has(session)? {
            self.keep_streamed(session)?;
        } else if is_marked && !self.remove_traces(session, Duration::ZERO)? {
            return Ok(());
        }
        self.remove_pieces(session)
    }

    pub(crate) fn piece(&self, session: &str, kind: &str) -> PathBuf {
        self.home.unfinished().join(format!("{session}.{kind}"))
    }

    pub(crate) fn remove_pieces(&self, session: &str) -> Result<()> {
        let (folder, start) = (self.home.unfinished(), format!("{session}."));
        for path in names_in(&folder).filter(|name| name.starts_with(&start)).map(|name| folder.join(name)) {
            let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
            removed.map_err(|error| Problem::unwritable(&path, &error))?;
        }
        Ok(())
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}
