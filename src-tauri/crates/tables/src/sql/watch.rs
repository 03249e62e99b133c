//! Interrupts SQLite at a deadline or on request.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rusqlite::Connection;

const GLANCE: Duration = Duration::from_millis(20);

/// A thread watches the clock, since a progress handler counts steps and one step can be slow.
pub fn watched<T>(db: &Connection, allowed: Duration, stop: &AtomicBool, work: impl FnOnce() -> T) -> T {
    let (handle, started) = (db.get_interrupt_handle(), Instant::now());
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                if stop.load(Ordering::Relaxed) || started.elapsed() > allowed {
                    handle.interrupt();
                }
            }
        });
        work()
    })
}
