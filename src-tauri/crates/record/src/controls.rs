//! Stopping, steering and approving.

use std::collections::HashMap;

use footnote_protocol::record::CallId;
use footnote_protocol::research::Steer;
use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

/// This is how the user reaches a running turn.
pub struct Controls {
    pub(crate) stopped: CancellationToken,
    pub(crate) awaiting: Mutex<HashMap<CallId, oneshot::Sender<Decision>>>,
    steering: UnboundedSender<Steer>,
    unheard: Mutex<Option<UnboundedReceiver<Steer>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Refused,
    Once,
    /// This allows an MCP server's tool for good, and a site or queries for the session. Otherwise it counts as `Once`.
    Always,
}

impl Controls {
    pub(crate) fn new() -> Self {
        let (steering, unheard) = unbounded_channel();
        Self {
            stopped: CancellationToken::new(),
            awaiting: Mutex::default(),
            steering,
            unheard: Mutex::new(Some(unheard)),
        }
    }

    /// Returns false if the research listens no more.
    pub fn steer(&self, steer: Steer) -> bool {
        self.steering.send(steer).is_ok()
    }

    /// Returns what the user says while a research runs. Only the first caller gets it.
    pub fn listen(&self) -> Option<UnboundedReceiver<Steer>> {
        self.unheard.lock().take()
    }

    pub fn stopped(&self) -> &CancellationToken {
        &self.stopped
    }

    pub fn stop(&self) {
        self.stopped.cancel();
    }

    pub fn decide(&self, call: CallId, decision: Decision) {
        if let Some(waiting) = self.awaiting.lock().remove(&call) {
            let _ = waiting.send(decision);
        }
    }
}
