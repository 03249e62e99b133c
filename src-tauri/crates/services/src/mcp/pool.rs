//! The connections, kept from turn to turn. Each is made in the background, so whoever waits for it can give up.

use std::collections::HashMap;
use std::sync::Arc;

use footnote_mcp::{Connection, ErrorLog};
use footnote_protocol::settings::{McpSettings, Settings};
use footnote_protocol::{McpProblem, Problem, Result};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use tokio::task::AbortHandle;
use tokio::time::Instant;

pub type Attempt = Shared<BoxFuture<'static, Result<Arc<Connection>>>>;

/// Clones share the same connections.
#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<HashMap<String, Slot>>>);

struct Slot {
    /// This is what it was started from, and through which proxy.
    setup: (McpSettings, String),
    attempt: Attempt,
    task: AbortHandle,
    began: Instant,
    log: ErrorLog,
    is_spent: bool,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Slot {
    fn is_usable(&self) -> bool {
        match self.attempt.clone().now_or_never() {
            Some(ended) => !self.is_spent && ended.is_ok_and(|connection| !connection.is_closed()),
            None => true,
        }
    }
}

impl Pool {
    /// Returns the kept attempt to connect, and when it began. If none is usable, `connect` makes a new one.
    pub fn attempt(
        &self,
        name: &str,
        setup: (McpSettings, String),
        connect: impl FnOnce(ErrorLog) -> BoxFuture<'static, Result<Arc<Connection>>>,
    ) -> (Attempt, Instant) {
        let mut slots = self.0.lock();
        let kept = slots.get(name).filter(|slot| slot.setup == setup);
        if let Some(slot) = kept.filter(|slot| slot.is_usable()) {
            return (slot.attempt.clone(), slot.began);
        }
        // The log goes on, since it tells why the last run ended.
        let log = kept.map(|slot| slot.log.clone()).unwrap_or_default();
        let running = tokio::spawn(connect(log.clone()));
        let (task, began) = (running.abort_handle(), Instant::now());
        let ended = Problem::from(McpProblem::Ended { server: name.into() });
        let attempt = running.map(|joined| joined.unwrap_or(Err(ended))).boxed().shared();
        slots.insert(name.into(), Slot { setup, attempt: attempt.clone(), task, began, log, is_spent: false });
        (attempt, began)
    }

    /// A turn that is using the server keeps it until its end.
    pub fn end(&self, name: &str) {
        self.0.lock().remove(name);
    }

    /// Ends the servers that were switched off or removed by an edit of the file.
    pub fn keep_only(&self, settings: &Settings) {
        self.0.lock().retain(|name, _| settings.mcp.get(name).is_some_and(|server| server.enabled));
    }

    pub fn log(&self, name: &str) -> String {
        self.0.lock().get(name).map(|slot| slot.log.text()).unwrap_or_default()
    }

    /// The slot stays until the next attempt, for its log.
    pub fn give_up(&self, name: &str, attempt: &Attempt) {
        if let Some(slot) = self.0.lock().get_mut(name).filter(|slot| slot.attempt.ptr_eq(attempt)) {
            slot.is_spent = true;
        }
    }
}
