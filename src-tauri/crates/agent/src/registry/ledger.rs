//! One turn's account of its calls, and the limits that follow from it. They hold whatever the model was told.

use std::collections::HashMap;

use footnote_protocol::record::{CallId, CallStatus, Outcome};
use footnote_protocol::{AgentProblem, Result};
use tokio::time::Instant;

use super::tool::Policy;

#[derive(Default)]
pub struct Ledger {
    accounts: HashMap<String, Account>,
    /// This names the first call that was made with each tool and arguments.
    firsts: HashMap<(String, String), CallId>,
    outcomes: HashMap<CallId, Outcome>,
}

#[derive(Default)]
struct Account {
    calls: u32,
    failures: u32,
    calls_left: Option<u32>,
    next_start: Option<Instant>,
}

pub enum Admission {
    RunAt(Instant),
    /// An earlier call, perhaps of the same step, has or will have the answer.
    SameAs(CallId),
}

impl Ledger {
    /// Equal arguments must be spelled the same in `arguments`.
    pub fn admit(&mut self, call: CallId, tool: &str, arguments: String, policy: Policy) -> Result<Admission> {
        let key = (tool.to_owned(), arguments);
        if let Some(&first) = self.firsts.get(&key) {
            return Ok(Admission::SameAs(first));
        }
        let account = self.accounts.entry(tool.into()).or_default();
        if account.failures >= policy.failures {
            return Err(AgentProblem::ToolKeepsFailing { tool: tool.into() }.into());
        }
        if let Some(limit) = policy.calls_per_turn.filter(|&limit| account.calls >= limit) {
            return Err(AgentProblem::ToolOverLimit { tool: tool.into(), limit }.into());
        }
        account.calls += 1;
        account.calls_left = policy.calls_per_turn.map(|limit| limit - account.calls);
        let start = account.next_start.map_or_else(Instant::now, |next| next.max(Instant::now()));
        account.next_start = Some(start + policy.spacing);
        if policy.repeats_from_record {
            self.firsts.insert(key, call);
        }
        Ok(Admission::RunAt(start))
    }

    /// Counts the outcome of a call that was admitted to run.
    pub fn settle(&mut self, tool: &str, outcome: &Outcome) {
        let account = self.accounts.entry(tool.into()).or_default();
        match outcome.status {
            CallStatus::Ok => account.failures = 0,
            CallStatus::Failed => account.failures += 1,
            CallStatus::Refused | CallStatus::Stopped => {}
        }
        // A failure may pass, so a later step may try again. A refusal by the user stands.
        if outcome.status == CallStatus::Failed {
            self.firsts.retain(|_, first| *first != outcome.call);
        }
        self.outcomes.insert(outcome.call, outcome.clone());
    }

    /// Returns None for a tool with no limit.
    pub fn calls_left(&self, tool: &str) -> Option<u32> {
        self.accounts.get(tool)?.calls_left
    }

    pub fn outcome(&self, call: CallId) -> Option<&Outcome> {
        self.outcomes.get(&call)
    }
}
