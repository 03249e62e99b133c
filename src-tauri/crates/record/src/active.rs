//! The turns that this process is running or still checking, so that the user can stop, steer and approve them.

use std::collections::HashMap;
use std::sync::Arc;

use footnote_protocol::record::{CallId, Ending, Entry, ItemId};
use footnote_protocol::research::Steer;
use footnote_protocol::{Result, SessionId};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::controls::{Controls, Decision};
use crate::recorder::Recorder;

#[derive(Default)]
pub struct ActiveTurns {
    running: Mutex<HashMap<SessionId, Arc<Controls>>>,
    /// The turns that have ended, and whose sentences are still being read.
    checking: Mutex<HashMap<(SessionId, ItemId), CancellationToken>>,
}

/// A turn counts as being checked for as long as this value lives.
pub struct LateCheck {
    active: Arc<ActiveTurns>,
    turn: (SessionId, ItemId),
}

impl ActiveTurns {
    /// Records the entries that open a turn.
    pub fn begin(&self, recorder: &Recorder, opening: Vec<Entry>) -> Result<()> {
        // The turn is listed first, so that Stop works as soon as anyone has heard of it.
        self.list(recorder);
        let begun = recorder.begin(opening);
        if begun.is_err() {
            self.running.lock().remove(&recorder.session);
        }
        begun
    }

    pub fn close(&self, recorder: &Recorder, ending: Ending, is_checking: bool) {
        tracing::info!(session = recorder.session, ?ending, "turn");
        self.running.lock().remove(&recorder.session);
        recorder.close(ending, is_checking);
    }

    /// Returns whether the turn is running again.
    pub fn reopen(&self, recorder: &Recorder) -> bool {
        let is_open = recorder.reopen();
        if is_open {
            self.list(recorder);
        }
        is_open
    }

    pub fn begin_late_check(self: &Arc<Self>, recorder: &Recorder) -> LateCheck {
        let turn = (recorder.session.clone(), recorder.turn_id());
        self.checking.lock().insert(turn.clone(), recorder.controls.stopped().clone());
        LateCheck { active: self.clone(), turn }
    }

    pub fn is_checking(&self, session: &str, turn: ItemId) -> bool {
        self.checking.lock().contains_key(&(session.into(), turn))
    }

    /// Stops the session's running turn, and the checks of those that have ended.
    pub fn stop(&self, session: &str) {
        for ((checked, _), stopped) in self.checking.lock().iter() {
            if checked == session {
                stopped.cancel();
            }
        }
        if let Some(controls) = self.running.lock().get(session) {
            controls.stop();
        }
    }

    /// Returns false if the research has ended. A request that does not fit the research as it stands is ignored.
    pub fn steer(&self, session: &str, steer: Steer) -> bool {
        self.running.lock().get(session).is_some_and(|controls| controls.steer(steer))
    }

    pub fn decide(&self, session: &str, call: CallId, decision: Decision) {
        if let Some(controls) = self.running.lock().get(session) {
            controls.decide(call, decision);
        }
    }

    fn list(&self, recorder: &Recorder) {
        self.running.lock().insert(recorder.session.clone(), recorder.controls.clone());
    }
}

impl Drop for LateCheck {
    fn drop(&mut self) {
        self.active.checking.lock().remove(&self.turn);
    }
}
