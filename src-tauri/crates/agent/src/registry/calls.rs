//! Plans, runs and records the calls of a step.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use footnote_models::{ToolCall, ToolSpec};
use footnote_protocol::record::{Call, CallId, CallStatus, Entry, Outcome, Reply};
use footnote_protocol::{Activity, AgentProblem, Problem, Result, abridged};
use footnote_record::{Recorder, parse_arguments};
use futures_util::stream::FuturesOrdered;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{Instant, sleep_until, timeout};

use super::arguments::bare;
use super::context::Context;
use super::ledger::{Admission, Ledger};
use super::output::Output;
use super::tool::Prepared;
use super::toolset::Toolset;

/// Calls in one step past this many are refused.
const CALLS_PER_STEP: u32 = 16;
/// From here on the model is told how many calls of a limited tool it has left.
const FEW_CALLS_LEFT: u32 = 4;

pub struct Registry<'a> {
    tools: Toolset,
    recorder: &'a Recorder,
    pub budget: usize,
    ledger: Ledger,
    is_closed: bool,
}

enum Plan<'a> {
    Run { prepared: Prepared<'a>, start: Instant, deadline: Duration },
    Repeat(CallId),
}

enum Ended {
    Ran(Result<Output>, Duration),
    Repeated(CallId),
    Refused(Problem),
}

impl<'a> Registry<'a> {
    pub fn new(tools: Toolset, recorder: &'a Recorder, budget: usize) -> Self {
        Self { tools, recorder, budget, ledger: Ledger::default(), is_closed: false }
    }

    /// Call this before the first request to a model, since the list of tools must not change after that.
    pub fn add(&mut self, tools: Toolset) {
        self.tools.extend(tools);
    }

    /// Call this before the first request too.
    pub fn withdraw(&mut self, name: &str) {
        self.tools.withdraw(name);
    }

    pub fn specs(&self, for_small_model: bool) -> Vec<ToolSpec> {
        if !for_small_model {
            return self.tools.specs();
        }
        let basic = self.tools.offered().filter(|tool| tool.is_basic()).map(|tool| tool.spec());
        basic.map(|spec| ToolSpec { schema: bare(spec.schema), ..spec }).collect()
    }

    pub fn offers(&self, name: &str) -> bool {
        self.tools.find(name).is_some()
    }

    /// Refuses every call from now on.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Records and runs a call that the app or the user makes, as if a model had.
    pub async fn call(&mut self, tool: &str, arguments: String) -> Result<Outcome> {
        self.call_all(vec![(tool, arguments)]).await?.pop().ok_or(Problem::Stopped)
    }

    /// Does the same for several calls, side by side.
    pub async fn call_all(&mut self, calls: Vec<(&str, String)>) -> Result<Vec<Outcome>> {
        let calls =
            calls.into_iter().map(|(tool, arguments)| ToolCall { id: String::new(), name: tool.into(), arguments });
        let calls = number_calls(self.recorder, calls.collect());
        self.recorder.append(Entry::Reply(Reply { calls: calls.clone(), ..Reply::default() }))?;
        self.run(&calls).await
    }

    /// The limits of a turn keep a model from repeating itself. The app's own calls have limits of their own.
    pub fn forget_limits(&mut self) {
        self.ledger = Ledger::default();
    }

    /// Fails only if the turn was stopped or the record cannot be written.
    pub async fn run(&mut self, calls: &[Call]) -> Result<Vec<Outcome>> {
        let Self { tools, recorder, budget, ledger, is_closed } = self;
        let mut running = FuturesOrdered::new();
        for (call, position) in calls.iter().zip(0..) {
            let context = Context { budget: *budget, recorder, call: call.id, declared: tools.declared() };
            let plan = if *is_closed {
                Err(AgentProblem::OutOfSteps.into())
            } else if position >= CALLS_PER_STEP {
                Err(AgentProblem::TooManyCalls { limit: CALLS_PER_STEP }.into())
            } else {
                plan(tools, ledger, call, context)
            };
            running.push_back(execute(plan, call, context).map(move |ended| (call, context, ended)));
        }
        let mut outcomes = Vec::new();
        while let Some((call, context, ended)) = running.next().await {
            let outcome = settle(ledger, call, context, ended).await?;
            let (tool, arguments) = (abridged(&call.tool, 64), abridged(&call.arguments, 2000));
            let (status, ms, error) = (outcome.status, outcome.ms, outcome.error.as_ref().map(Problem::code));
            tracing::info!(session = recorder.session, tool, arguments, ?status, ms, error, "call");
            recorder.append(Entry::Outcome(outcome.clone()))?;
            outcomes.push(outcome);
        }
        recorder.unless_stopped(async { Ok(outcomes) }).await
    }
}

/// Gives each call its number in the session.
pub fn number_calls(recorder: &Recorder, calls: Vec<ToolCall>) -> Vec<Call> {
    let number = |ToolCall { id: wire_id, name: tool, arguments }| {
        let id = recorder.next_call_id();
        Call { id, wire_id: if wire_id.is_empty() { format!("call{id:05}") } else { wire_id }, tool, arguments }
    };
    calls.into_iter().map(number).collect()
}

fn plan<'a>(tools: &'a Toolset, ledger: &mut Ledger, call: &Call, context: Context<'a>) -> Result<Plan<'a>> {
    let tool = tools.find(&call.tool).ok_or_else(|| AgentProblem::UnknownTool {
        tool: abridged(&call.tool, 64),
        known: tools.offered().map(|tool| tool.name()).collect::<Vec<_>>().join(", "),
    })?;
    let mut arguments = parse_arguments(&call.arguments)
        .map_err(|detail| AgentProblem::BadArguments { tool: call.tool.clone(), detail })?;
    arguments.sort_keys();
    let spelling = serde_json::Value::from(arguments.clone()).to_string();
    let (prepared, policy) = (tool.prepare(arguments, context)?, tool.policy());
    Ok(match ledger.admit(call.id, &call.tool, spelling, policy)? {
        Admission::RunAt(start) => Plan::Run { prepared, start, deadline: policy.deadline },
        Admission::SameAs(first) => Plan::Repeat(first),
    })
}

async fn execute(plan: Result<Plan<'_>>, call: &Call, context: Context<'_>) -> Ended {
    let (Prepared { outgoing, work }, start, deadline) = match plan {
        Ok(Plan::Run { prepared, start, deadline }) => (prepared, start, deadline),
        Ok(Plan::Repeat(first)) => return Ended::Repeated(first),
        Err(problem) => return Ended::Refused(problem),
    };
    let (recorder, tool) = (context.recorder, call.tool.clone());
    let mut began = None;
    let result = recorder.unless_stopped(async {
        outgoing.approve(context).await?;
        // Even a timer that is due could let a later call overtake.
        if start > Instant::now() {
            sleep_until(start).await;
        }
        began = Some(Instant::now());
        match timeout(deadline, AssertUnwindSafe(work).catch_unwind()).await {
            Ok(Ok(result)) => result,
            Ok(Err(panic)) => {
                Err(AgentProblem::ToolCrashed { tool, detail: panic_message::panic_message(&panic).into() }.into())
            }
            Err(_) => Err(AgentProblem::ToolTimedOut { tool, seconds: deadline.as_secs() }.into()),
        }
    });
    Ended::Ran(result.await, began.map(|began| began.elapsed()).unwrap_or_default())
}

async fn settle(ledger: &mut Ledger, call: &Call, context: Context<'_>, ended: Ended) -> Result<Outcome> {
    let (result, ms) = match ended {
        Ended::Ran(result, elapsed) => (result, elapsed.as_millis() as u64),
        Ended::Refused(problem) => {
            return Ok(Outcome {
                status: CallStatus::Refused,
                ..Output::from(problem).into_outcome(context, 0).await?
            });
        }
        Ended::Repeated(first) => {
            context.note(Activity::FromRecord)?;
            let first = ledger.outcome(first).cloned().ok_or(Problem::Stopped)?;
            let text = format!("{}\n\nYou have made this very call before. Do not repeat it.", first.text);
            return Ok(Outcome { call: call.id, ms: 0, text, exhibits: Vec::new(), ..first });
        }
    };
    let mut outcome = result.unwrap_or_else(Output::from).into_outcome(context, ms).await?;
    ledger.settle(&call.tool, &outcome);
    if let Some(left) = ledger.calls_left(&call.tool).filter(|&left| left <= FEW_CALLS_LEFT) {
        outcome.text += &format!("\n\nCalls of {} left for this answer: {left}.", call.tool);
    }
    Ok(outcome)
}
