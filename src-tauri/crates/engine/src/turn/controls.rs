//! Stopping, steering and approving.

use std::collections::HashMap;
use std::sync::Mutex;

use footnote_protocol::record::CallId;
use footnote_protocol::research::Steer;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::{Engine, locked};

/// How the user reaches a running turn.
pub struct Controls {
    pub(super) stopped: CancellationToken,
    pub(super) awaiting: Mutex<HashMap<CallId, oneshot::Sender<Decision>>>,
    steering: UnboundedSender<Steer>,
    unheard: Mutex<Option<UnboundedReceiver<Steer>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Refused,
    Once,
    /// For anything but an MCP server's tool, the same as once.
    Always,
}

impl Controls {
    pub(super) fn new() -> Self {
        let (steering, unheard) = unbounded_channel();
        Self {
            stopped: CancellationToken::new(),
            awaiting: Mutex::default(),
            steering,
            unheard: Mutex::new(Some(unheard)),
        }
    }

    pub fn steer(&self, steer: Steer) {
        let _ = self.steering.send(steer);
    }

    /// There once.
    pub fn listen(&self) -> Option<UnboundedReceiver<Steer>> {
        locked(&self.unheard).take()
    }

    pub fn stopped(&self) -> &CancellationToken {
        &self.stopped
    }

    pub fn stop(&self) {
        self.stopped.cancel();
    }

    pub fn decide(&self, call: CallId, decision: Decision) {
        if let Some(waiting) = locked(&self.awaiting).remove(&call) {
            let _ = waiting.send(decision);
        }
    }
}

impl Engine {
    /// Ends the session's running turn, and the reading of any that has ended.
    pub fn stop(&self, session: &str) {
        self.checks.stop(session);
        if let Some(controls) = locked(&self.running).get(session) {
            controls.stop();
        }
    }

    /// Anything that does not fit the research as it stands is ignored.
    pub fn steer(&self, session: &str, steer: Steer) {
        if let Some(controls) = locked(&self.running).get(session) {
            controls.steer(steer);
        }
    }

    pub fn approve(&self, session: &str, call: CallId, allow: bool) {
        if let Some(controls) = locked(&self.running).get(session) {
            controls.decide(call, if allow { Decision::Once } else { Decision::Refused });
        }
    }

    /// Allows a call of an MCP server's tool, and every later one until the tool changes.
    pub fn approve_always(&self, session: &str, call: CallId) {
        if let Some(controls) = locked(&self.running).get(session) {
            controls.decide(call, Decision::Always);
        }
    }
}
