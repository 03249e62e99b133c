//! The agent loop: build the prompt from the record, stream the model, run its calls side by side, and repeat.

use footnote_models::{Model, Request, ToolSpec};
use footnote_protocol::record::Reply;
use footnote_protocol::{Activity, Problem, Result};

use super::{Recorder, prompt, reply};
use crate::registry::Registry;

/// Ends with the answer as the last reply in the record.
pub async fn run(recorder: &Recorder, registry: &mut Registry<'_>, model: &Model, steps: u32) -> Result<()> {
    let tools = registry.specs();
    for _ in 0..steps {
        let reply = step(recorder, model, &tools, false).await?;
        if reply.calls.is_empty() {
            return if reply.text.trim().is_empty() { Err(Problem::ModelSilent) } else { Ok(()) };
        }
        registry.run(&reply.calls).await?;
    }

    // Out of steps. Some models and servers ignore or reject a ban on calls, so the second try lists no tools at all.
    recorder.note(None, Activity::OutOfSteps { limit: steps })?;
    registry.close();
    for tools in [&tools[..], &[]] {
        match step(recorder, model, tools, true).await {
            Ok(reply) if reply.calls.is_empty() && !reply.text.trim().is_empty() => return Ok(()),
            Ok(reply) => drop(registry.run(&reply.calls).await?),
            Err(Problem::ModelRejected { .. }) => {}
            Err(problem) => return Err(problem),
        }
    }
    Err(Problem::OutOfSteps)
}

async fn step(recorder: &Recorder, model: &Model, tools: &[ToolSpec], must_answer: bool) -> Result<Reply> {
    let request = Request { messages: recorder.with_branch(prompt::messages), tools, must_answer };
    reply::record(recorder, model, &request).await
}
