//! The connections, kept from turn to turn. Each is made in the background, so whoever waits for it can give up.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use footnote_mcp::{Connection, ErrorLog, RemoteTool};
use footnote_protocol::settings::{McpSettings, Settings};
use footnote_protocol::{Problem, Result};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use tokio::task::AbortHandle;
use tokio::time::{Instant, timeout, timeout_at};

use crate::{Engine, locked};

/// `npx` and `uvx` download their server at its first start.
pub const START_DEADLINE: Duration = Duration::from_secs(60);

type Attempt = Shared<BoxFuture<'static, Result<Arc<Connection>>>>;

/// Cheap to clone.
#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<HashMap<String, Slot>>>);

struct Slot {
    /// What it was started from, and through which proxy.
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
    /// A turn that is using the server keeps it until its end.
    pub(super) fn end(&self, name: &str) {
        locked(&self.0).remove(name);
    }

    /// Ends the servers that were switched off or removed by an edit of the file.
    pub(super) fn keep_only(&self, settings: &Settings) {
        locked(&self.0).retain(|name, _| settings.mcp.get(name).is_some_and(|server| server.enabled));
    }

    pub(super) fn log(&self, name: &str) -> String {
        locked(&self.0).get(name).map(|slot| slot.log.text()).unwrap_or_default()
    }

    /// The slot stays until the next attempt, for its log.
    fn give_up(&self, name: &str, attempt: &Attempt) {
        if let Some(slot) = locked(&self.0).get_mut(name).filter(|slot| slot.attempt.ptr_eq(attempt)) {
            slot.is_spent = true;
        }
    }
}

impl Engine {
    /// The tools are listed anew each time, which also shows whether a kept connection still works.
    pub(super) async fn reach(
        &self,
        name: &str,
        server: &McpSettings,
        patience: Duration,
    ) -> Result<(Arc<Connection>, Vec<RemoteTool>)> {
        let (asked, slow) = (Instant::now(), || Problem::McpSlow { server: name.into(), seconds: patience.as_secs() });
        loop {
            let (attempt, began) = self.attempt(name, server);
            // Counted from its start, so that a silent server does not hold up one turn after another.
            let connection = timeout_at(began + patience, attempt.clone()).await.map_err(|_| slow())??;
            match timeout_at(asked + patience, connection.tools()).await {
                Ok(Ok(tools)) => return Ok((connection, tools)),
                // It died since the last turn, and a new one may do.
                Ok(Err(_)) if began < asked => self.mcp.give_up(name, &attempt),
                Ok(Err(problem)) => return Err(problem),
                Err(_) => {
                    if began < asked {
                        self.mcp.give_up(name, &attempt);
                    }
                    return Err(slow());
                }
            }
        }
    }

    fn attempt(&self, name: &str, server: &McpSettings) -> (Attempt, Instant) {
        let proxy = self.settings().unwrap_or_default().web.proxy;
        let setup = (McpSettings { tools: Default::default(), ..server.clone() }, proxy);
        let mut slots = locked(&self.mcp.0);
        let kept = slots.get(name).filter(|slot| slot.setup == setup);
        if let Some(slot) = kept.filter(|slot| slot.is_usable()) {
            return (slot.attempt.clone(), slot.began);
        }
        // The log goes on, since it tells why the last run ended.
        let (log, began) = (kept.map(|slot| slot.log.clone()).unwrap_or_default(), Instant::now());
        let running = tokio::spawn(self.clone().connect(name.to_owned(), server.clone(), log.clone()));
        let (task, ended) = (running.abort_handle(), Problem::McpEnded { server: name.into() });
        let attempt = running.map(|joined| joined.unwrap_or(Err(ended))).boxed().shared();
        slots.insert(name.into(), Slot { setup, attempt: attempt.clone(), task, began, log, is_spent: false });
        (attempt, began)
    }

    async fn connect(self, name: String, settings: McpSettings, log: ErrorLog) -> Result<Arc<Connection>> {
        let (server, net) = (self.with_secrets(&name, &settings).await?, self.net());
        let opened = timeout(START_DEADLINE, Connection::open(&server, &self.own, &net, &log)).await;
        let opened = opened.unwrap_or(Err(Problem::McpSlow { server: name, seconds: START_DEADLINE.as_secs() }));
        tracing::info!(server = server.name, error = opened.as_ref().err().map(Problem::code), "mcp");
        opened.map(Arc::new)
    }
}
