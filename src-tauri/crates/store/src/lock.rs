//! Who owns a running turn, and who has a database open. The OS drops a file lock when its process dies, so a crash leaves no stale owner.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use footnote_protocol::{Problem, Result, StoreProblem};

use crate::Home;

/// The right to append to one session, for as long as it is held.
pub struct SessionLock(File);

impl SessionLock {
    pub(crate) fn take(home: &Home, session: &str) -> Result<Self> {
        let path = home.lock(session);
        let file = open(&path)?;
        // `is_held` takes the lock for an instant, which must not read as a running turn.
        for _ in 0..10 {
            match file.try_lock() {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                Err(TryLockError::Error(error)) => return Err(Problem::unwritable(&path, &error)),
            }
        }
        Err(StoreProblem::SessionBusy { session: session.into() }.into())
    }

    pub(crate) fn is_held(home: &Home, session: &str) -> bool {
        File::open(home.lock(session)).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

impl Drop for SessionLock {
    /// Closing is not enough: a child process that is just starting holds a copy of the handle.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Held by each who has a database open, so that it is not moved from under them.
pub struct Presence {
    _shared: SessionLock,
}

impl Home {
    pub fn attend(&self, name: &str) -> Result<Presence> {
        let path = self.lock(name);
        let file = open(&path)?;
        file.lock_shared().map_err(|error| Problem::unwritable(&path, &error))?;
        Ok(Presence { _shared: SessionLock(file) })
    }

    /// The answer holds only within [`Self::exclusively`], and if [`Self::attend`] is called there too.
    pub fn is_attended(&self, name: &str) -> bool {
        !open(&self.lock(name)).is_ok_and(|file| file.try_lock().is_ok() && file.unlock().is_ok())
    }

    /// Fails at once, as busy, if another has it. `name` begins with `_`, as no session's does.
    pub fn own(&self, name: &str) -> Result<SessionLock> {
        SessionLock::take(self, name)
    }

    /// Waits for a lock that is only ever held briefly.
    pub fn exclusively<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let path = self.lock(name);
        let file = open(&path)?;
        file.lock().map_err(|error| Problem::unwritable(&path, &error))?;
        work()
    }
}

fn open(path: &Path) -> Result<File> {
    File::options()
        .read(true)
        .create(true)
        .write(true)
        .truncate(false)
        .open(path)
        .map_err(|error| Problem::unwritable(path, &error))
}
