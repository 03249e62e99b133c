//! The only way to run a tool.
//!
//! A call is validated, admitted by the [`ledger`], approved if need be, and run under a deadline and Stop. Whatever
//! happens, it ends in one recorded outcome whose text a model can act on. The calls of a step run side by side but are
//! admitted and recorded in their order, so limits and source numbers never depend on timing.

mod approval;
mod arguments;
mod ledger;
mod output;
#[cfg(test)]
mod tests;
mod tool;

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use footnote_models::{ToolCall, ToolSpec};
use footnote_protocol::record::{Call, CallId, CallStatus, Entry, Outcome, Reply};
use footnote_protocol::{Activity, Problem, Result};
use futures_util::stream::FuturesOrdered;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{Instant, sleep_until, timeout};

pub use approval::{Approval, addresses_in};
pub use arguments::{mend, parse_arguments};
pub use output::{NewFile, Output};
pub use tool::{AnyTool, Context, Policy, Prepared, Tool};

use self::ledger::{Admission, Ledger};
use crate::turn::Recorder;
use crate::{abridged, panic_message};

/// Calls in one step past this many are refused.
const CALLS_PER_STEP: u32 = 16;

pub struct Registry<'a> {
    tools: Vec<Box<dyn AnyTool>>,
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
    pub fn new(tools: Vec<Box<dyn AnyTool>>, recorder: &'a Recorder, budget: usize) -> Self {
        Self { tools, recorder, budget, ledger: Ledger::default(), is_closed: false }
    }

    /// For before the first request to a model, whose list of tools must not change.
    pub fn add(&mut self, tools: Vec<Box<dyn AnyTool>>) {
        self.tools.extend(tools);
    }

    pub fn specs(&self, only_basic: bool) -> Vec<ToolSpec> {
        let specs = self.tools.iter().filter(|tool| !only_basic || tool.is_basic()).map(|tool| tool.spec());
        specs
            .map(|spec| if only_basic { ToolSpec { schema: arguments::bare(spec.schema), ..spec } } else { spec })
            .collect()
    }

    pub fn offers(&self, name: &str) -> bool {
        self.tools.iter().any(|tool| tool.name() == name)
    }

    /// Refuses every call from now on.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Records and runs a call that the app or the user makes, as if a model had.
    pub async fn call(&mut self, tool: &str, arguments: String) -> Result<Outcome> {
        self.call_all(vec![(tool, arguments)]).await?.pop().ok_or(Problem::Stopped)
    }

    /// The same for several, side by side.
    pub async fn call_all(&mut self, calls: Vec<(&str, String)>) -> Result<Vec<Outcome>> {
        let calls =
            calls.into_iter().map(|(tool, arguments)| ToolCall { id: String::new(), name: tool.into(), arguments });
        let calls = self.recorder.number_calls(calls.collect());
        self.recorder.append(Entry::Reply(Reply { calls: calls.clone(), ..Reply::default() }))?;
        self.run(&calls).await
    }

    /// The limits of a turn keep a model from going round in circles. The app's own calls have limits of their own.
    pub fn forget_limits(&mut self) {
        self.ledger = Ledger::default();
    }

    /// Fails only if the turn was stopped or the record cannot be written.
    pub async fn run(&mut self, calls: &[Call]) -> Result<Vec<Outcome>> {
        let Self { tools, recorder, budget, ledger, is_closed } = self;
        let mut running = FuturesOrdered::new();
        for (call, position) in calls.iter().zip(0..) {
            let context = Context { budget: *budget, recorder, call: call.id };
            let plan = if *is_closed {
                Err(Problem::OutOfSteps)
            } else if position >= CALLS_PER_STEP {
                Err(Problem::TooManyCalls { limit: CALLS_PER_STEP })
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

fn plan<'a>(tools: &'a [Box<dyn AnyTool>], ledger: &mut Ledger, call: &Call, context: Context<'a>) -> Result<Plan<'a>> {
    let tool = tools.iter().find(|tool| tool.name() == call.tool).ok_or_else(|| Problem::UnknownTool {
        tool: abridged(&call.tool, 64),
        known: tools.iter().map(|tool| tool.name()).collect::<Vec<_>>().join(", "),
    })?;
    let mut arguments =
        parse_arguments(&call.arguments).map_err(|detail| Problem::BadArguments { tool: call.tool.clone(), detail })?;
    arguments.sort_keys();
    let spelling = serde_json::Value::from(arguments.clone()).to_string();
    let (prepared, policy) = (tool.prepare(arguments, context)?, tool.policy());
    Ok(match ledger.admit(call.id, &call.tool, spelling, policy)? {
        Admission::RunAt(start) => Plan::Run { prepared, start, deadline: policy.deadline },
        Admission::SameAs(first) => Plan::Repeat(first),
    })
}

async fn execute(plan: Result<Plan<'_>>, call: &Call, context: Context<'_>) -> Ended {
    let (Prepared { approval, work }, start, deadline) = match plan {
        Ok(Plan::Run { prepared, start, deadline }) => (prepared, start, deadline),
        Ok(Plan::Repeat(first)) => return Ended::Repeated(first),
        Err(problem) => return Ended::Refused(problem),
    };
    let (recorder, tool) = (context.recorder, call.tool.clone());
    let mut began = None;
    let result = recorder.unless_stopped(async {
        if let Some(approval) = approval {
            approval.obtain(recorder, call.id).await?;
        }
        // Even a timer that is due could let a later call overtake.
        if start > Instant::now() {
            sleep_until(start).await;
        }
        began = Some(Instant::now());
        match timeout(deadline, AssertUnwindSafe(work).catch_unwind()).await {
            Ok(Ok(result)) => result,
            Ok(Err(panic)) => Err(Problem::ToolCrashed { tool, detail: panic_message(&*panic) }),
            Err(_) => Err(Problem::ToolTimedOut { tool, seconds: deadline.as_secs() }),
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
    let outcome = result.unwrap_or_else(Output::from).into_outcome(context, ms).await?;
    ledger.settle(&call.tool, &outcome);
    Ok(outcome)
}
