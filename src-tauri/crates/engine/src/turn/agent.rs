//! The agent loop: build the prompt from the record, stream the model, run its calls side by side, and repeat.

use footnote_protocol::record::{Mode, Outcome, Reply};
use footnote_protocol::{Activity, Problem, Result};

use super::{Recorder, pipeline, reply};
use crate::prompt::Demand;
use crate::registry::Registry;
use crate::tools::calculate::as_sum;
use crate::writer::Writer;

/// Steps in a row with no valid call, after which the model is taken to be unable to make one.
const MALFORMED_STEPS: u32 = 3;

/// Ends with the answer as the last reply in the record.
pub async fn run(recorder: &Recorder, registry: &mut Registry<'_>, writer: &mut Writer, steps: u32) -> Result<()> {
    let (mut taken, mut malformed, mut demand) = (Vec::<Reply>::new(), 0, Demand::CallsOrAnswer);
    loop {
        if writer.mode == Mode::Pipeline {
            return pipeline::answer(recorder, registry, writer).await;
        } else if taken.len() >= steps as usize {
            break;
        }
        let is_opening = writer.mode == Mode::Schema && !recorder.has_called();
        let sum = if is_opening {
            recorder.unless_stopped(as_sum(&recorder.questions().pop().unwrap_or_default())).await?
        } else {
            None
        };
        let reply = match reply::obtain(recorder, registry, writer, sum.as_deref().map_or(demand, Demand::Sum)).await {
            Ok(reply) if reply.calls.is_empty() => return Ok(()),
            Ok(reply) => reply,
            Err(cause) => {
                writer.recover_from(cause, recorder)?;
                continue;
            }
        };
        let outcomes = registry.run(&reply.calls).await?;
        malformed = if outcomes.iter().all(is_malformed) { malformed + 1 } else { 0 };
        if malformed == MALFORMED_STEPS && writer.fall_back(recorder)? {
            malformed = 0;
        } else if writer.mode == Mode::Schema
            && (writer.is_tiny() || taken.iter().any(|earlier| is_same(earlier, &reply)))
        {
            // A weak model goes round in circles for as long as its grammar lets it.
            demand = Demand::Answer;
        }
        taken.push(reply);
    }

    recorder.note(None, Activity::OutOfSteps { limit: steps })?;
    registry.close();
    for demand in [Demand::Answer, Demand::AnswerWithoutTools] {
        match reply::obtain(recorder, registry, writer, demand).await {
            Ok(reply) if reply.calls.is_empty() => return Ok(()),
            Ok(reply) => drop(registry.run(&reply.calls).await?),
            Err(Problem::ModelRejected { .. } | Problem::ModelGarbledCall | Problem::ModelSilent) => {}
            Err(problem) => return Err(problem),
        }
    }
    Err(Problem::OutOfSteps)
}

fn is_malformed(outcome: &Outcome) -> bool {
    matches!(outcome.error, Some(Problem::BadArguments { .. } | Problem::UnknownTool { .. }))
}

fn is_same(one: &Reply, other: &Reply) -> bool {
    let calls =
        |reply: &Reply| reply.calls.iter().map(|call| (call.tool.clone(), call.arguments.clone())).collect::<Vec<_>>();
    calls(one) == calls(other)
}
