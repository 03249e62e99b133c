//! Who owns a running turn. The OS drops a file lock when its process dies, so a crash leaves no stale owner.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use footnote_protocol::{Problem, Result};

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
        Err(Problem::SessionBusy { session: session.into() })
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

impl Home {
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

pub(crate) fn open(path: &Path) -> Result<File> {
    File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(path)
        .map_err(|error| Problem::unwritable(path, &error))
}
