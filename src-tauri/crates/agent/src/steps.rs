//! The agent loop: build the prompt from the record, stream the model, run its calls side by side, and repeat.

use footnote_protocol::record::{Mode, Outcome, Reply};
use footnote_protocol::{Activity, AgentProblem, ModelProblem, Problem, Result};
use footnote_record::Recorder;

use crate::prompt::{Demand, FixedCall};
use crate::registry::Registry;
use crate::reply::obtain_reply;
use crate::writer::Writer;

/// After this many steps in a row with no valid call, the model is taken to be unable to make one.
const MALFORMED_STEPS: u32 = 3;
/// This counts the characters of a result. A weak model loses its way in more, and on a CPU it reads slowly.
const WEAK_BUDGET: usize = 2400;

/// Tools with their arguments, to be called side by side.
pub type Calls = Vec<(&'static str, String)>;

#[derive(PartialEq, Eq)]
pub enum Finish {
    /// The answer is the last reply in the record.
    Answered,
    /// The model cannot choose tools, so the caller must look things up for it.
    TooWeakForTools,
}

/// `call_in` finds the call that a question spells out, if any. Only a weak model is held to that call. If there is none,
/// the `lookups` are made for a weak model before it may answer. Each is tried only if those before it failed.
pub async fn run_steps<Found: Future<Output = Result<Option<FixedCall>>>>(
    recorder: &Recorder,
    registry: &mut Registry<'_>,
    writer: &mut Writer,
    steps: u32,
    call_in: impl Fn(String) -> Found,
    lookups: fn(&Recorder, &Registry<'_>) -> Vec<Calls>,
) -> Result<Finish> {
    let mut taken: Vec<Reply> = Vec::new();
    let mut malformed = 0;
    let mut demand = Demand::CallsOrAnswer;
    while writer.mode != Mode::Pipeline {
        if taken.len() >= steps as usize {
            recorder.note(None, Activity::OutOfSteps { limit: steps })?;
            return force_answer(recorder, registry, writer).await;
        }
        let mut fixed = None;
        if writer.is_weak() && !recorder.has_called() {
            fixed = recorder.unless_stopped(call_in(recorder.questions().pop().unwrap_or_default())).await?;
            if fixed.is_none() {
                look_up(registry, lookups(recorder, registry)).await?;
            }
        }
        let fixed = fixed.filter(|_| writer.mode == Mode::Schema);
        let reply = match obtain_reply(recorder, registry, writer, fixed.as_ref().map_or(demand, Demand::Call)).await {
            Ok(reply) if reply.calls.is_empty() => return Ok(Finish::Answered),
            Ok(reply) => reply,
            Err(cause) => {
                writer.recover_from(cause, recorder)?;
                continue;
            }
        };
        let outcomes = registry.run(&reply.calls).await?;
        malformed = if outcomes.iter().all(is_malformed) { malformed + 1 } else { 0 };
        let is_repeat = taken.iter().any(|earlier| is_same(earlier, &reply));
        if malformed == MALFORMED_STEPS && writer.fall_back(recorder)? {
            malformed = 0;
        } else if writer.mode == Mode::Schema && (writer.is_tiny() || is_repeat) {
            // A weak model repeats itself for as long as its grammar lets it.
            demand = Demand::Answer;
        }
        taken.push(reply);
    }
    Ok(Finish::TooWeakForTools)
}

async fn look_up(registry: &mut Registry<'_>, lookups: Vec<Calls>) -> Result<()> {
    for calls in lookups.into_iter().filter(|calls| !calls.is_empty()) {
        registry.budget = registry.budget.min(WEAK_BUDGET);
        if registry.call_all(calls).await?.iter().any(|outcome| outcome.error.is_none()) {
            break;
        }
    }
    Ok(())
}

async fn force_answer(recorder: &Recorder, registry: &mut Registry<'_>, writer: &mut Writer) -> Result<Finish> {
    registry.close();
    for demand in [Demand::Answer, Demand::AnswerWithoutTools] {
        match obtain_reply(recorder, registry, writer, demand).await {
            Ok(reply) if reply.calls.is_empty() => return Ok(Finish::Answered),
            Ok(reply) => {
                // The registry refuses these calls, but each one still needs an outcome in the record.
                registry.run(&reply.calls).await?;
            }
            Err(Problem::Model(ModelProblem::Rejected { .. } | ModelProblem::GarbledCall | ModelProblem::Silent)) => {}
            Err(problem) => return Err(problem),
        }
    }
    Err(AgentProblem::OutOfSteps.into())
}

fn is_malformed(outcome: &Outcome) -> bool {
    matches!(outcome.error, Some(Problem::Agent(AgentProblem::BadArguments { .. } | AgentProblem::UnknownTool { .. })))
}

fn is_same(one: &Reply, other: &Reply) -> bool {
    let calls =
        |reply: &Reply| reply.calls.iter().map(|call| (call.tool.clone(), call.arguments.clone())).collect::<Vec<_>>();
    calls(one) == calls(other)
}
