//! What another assistant may do through `footnote mcp`: read, calculate, check and ask.

use std::sync::Arc;

use footnote_jobs::{Running, Turns, check_claim};
use footnote_models::ToolSpec;
use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Problem, Result, SentenceCheck, SessionId, Source, Turn};
use footnote_record::Decision;
use footnote_store::{History, Home};
use jiff::{SignedDuration, Timestamp};
use tokio_util::sync::CancellationToken;

use crate::engine::Engine;

/// This folder is in the data folder.
const CALLS_FOLDER: &str = "mcp-calls";
/// A call that is this old was left by a process that was killed.
const ABANDONED: SignedDuration = SignedDuration::from_mins(10);

/// Its turns have only the tools that allow guests.
pub struct Guest {
    /// A question is kept in the history, with its evidence.
    asking: Turns,
    /// A tool's call is recorded apart, and only while it runs.
    calling: Turns,
}

pub struct Served {
    pub session: SessionId,
    pub turn: Turn,
    pub sources: Vec<Source>,
}

impl Engine {
    pub fn guest(&self) -> Result<Guest> {
        let calls = History::open(&Home::at(&self.data_folder().join(CALLS_FOLDER))?)?;
        for left in
            calls.sessions(u32::MAX)?.iter().filter(|left| Timestamp::now().duration_since(left.updated) > ABANDONED)
        {
            // Another process may be clearing it too.
            let _ = calls.delete(&left.session);
        }
        let mut asking = self.turns.clone();
        asking.toolbox.is_for_guest = true;
        Ok(Guest { calling: Turns { history: Arc::new(calls), ..asking.clone() }, asking })
    }
}

impl Guest {
    pub async fn tools(&self) -> Result<Vec<ToolSpec>> {
        self.calling.tools().await
    }

    pub async fn call(&self, tool: &str, arguments: &str, cancelled: &CancellationToken) -> Result<Served> {
        let running = self.calling.call_tool(Ask::default(), tool, arguments).await?;
        let session = running.session.clone();
        let served = attend(&self.calling, running, cancelled).await;
        if let Err(problem) = self.calling.history.delete(&session) {
            tracing::warn!(session, %problem, "served call not cleared");
        }
        served
    }

    pub async fn ask(&self, question: String, cancelled: &CancellationToken) -> Result<Served> {
        attend(&self.asking, self.asking.ask(Ask { question, ..Ask::default() }).await?, cancelled).await
    }

    pub async fn check(&self, claim: String, source: String, cancelled: &CancellationToken) -> Result<SentenceCheck> {
        let reader = self.asking.reader(None)?;
        cancelled.run_until_cancelled(check_claim(&reader, claim, source)).await.unwrap_or(Err(Problem::Stopped))
    }
}

/// Follows a turn to its end. There is nobody to ask, so every approval is refused.
async fn attend(
    turns: &Turns,
    Running { session, mut events }: Running,
    cancelled: &CancellationToken,
) -> Result<Served> {
    let mut latest: Option<Served> = None;
    loop {
        let event = match cancelled.run_until_cancelled(events.recv()).await {
            Some(event) => event,
            None => {
                turns.active.stop(&session);
                events.recv().await
            }
        };
        match (event, &mut latest) {
            (None, _) => return latest.ok_or(Problem::Stopped),
            (Some(Event::Turn { turn, sources, .. }), _) => {
                for call in turn.calls().filter(|call| call.notes.last().is_some_and(|note| note.asks_approval())) {
                    turns.active.decide(&session, call.id, Decision::Refused);
                }
                latest = Some(Served { session: session.clone(), turn: *turn, sources });
            }
            (Some(Event::Verdicts { turn: checked, .. }), Some(Served { turn, .. })) => *turn = *checked,
            _ => {}
        }
    }
}
