//! One reply from the model: fitted to its context, streamed to the screen, retried if that may help, and recorded
//! even if it is partial.

use std::time::Duration;

use footnote_models::leaks::{self, Settled};
use footnote_models::{Completion, Delta, Failure, Model, Request};
use footnote_protocol::record::{Entry, Reply, Usage};
use footnote_protocol::{Activity, ModelProblem, Problem, Result};
use footnote_record::Recorder;
use tokio::time::{sleep, sleep_until};

use crate::prompt::{Demand, Pictures, Prompt, build_prompt, schema};
use crate::registry::{Registry, number_calls};
use crate::streaming::Streaming;
use crate::writer::Writer;

const RETRIES: u32 = 3;
/// A server that asks for a longer wait is not retried: the user would rather know.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// Gets one reply from the model. It has calls or an answer.
pub async fn obtain_reply(
    recorder: &Recorder,
    registry: &Registry<'_>,
    writer: &mut Writer,
    demand: Demand<'_>,
) -> Result<Reply> {
    let mut prompt = build(recorder, registry, writer, demand)?;
    let mut reply = record(recorder, writer, &prompt).await;
    if let Err(Problem::Model(ModelProblem::ContextFull { detail })) = reply {
        writer.shrink(prompt.tokens, &detail);
        prompt = build(recorder, registry, writer, demand).map_err(|_| ModelProblem::ContextFull { detail })?;
        reply = record(recorder, writer, &prompt).await;
    }
    // Servers refuse a picture in too many wordings to list, so the same request without pictures is the test.
    let is_rejected = |reply: &Result<Reply>| matches!(reply, Err(Problem::Model(ModelProblem::Rejected { .. })));
    if is_rejected(&reply) && !prompt.pictures.is_empty() {
        writer.sees = false;
        prompt = build(recorder, registry, writer, demand)?;
        reply = record(recorder, writer, &prompt).await;
        writer.sees = is_rejected(&reply);
    }
    if prompt.lacks_pictures && reply.is_ok() {
        note_once(recorder, Activity::PicturesNotSeen)?;
    }
    reply
}

fn build(recorder: &Recorder, registry: &Registry<'_>, writer: &Writer, demand: Demand<'_>) -> Result<Prompt> {
    let (pictures, tools) = (Pictures::of(recorder)?, registry.specs(writer.is_small()));
    let prompt = recorder.with_branch(|branch| build_prompt(branch, &pictures, writer, tools, demand))?;
    if prompt.is_trimmed {
        note_once(recorder, Activity::ContextTrimmed)?;
    }
    Ok(prompt)
}

fn note_once(recorder: &Recorder, news: Activity) -> Result<()> {
    let is_told = recorder.turn_has(|entry| matches!(entry, Entry::Note { activity, .. } if *activity == news));
    if is_told { Ok(()) } else { recorder.note(None, news) }
}

async fn record(recorder: &Recorder, writer: &mut Writer, prompt: &Prompt) -> Result<Reply> {
    let mut attempt = 0;
    // If all attempts fail, the longest partial reply is kept.
    let mut partial = Delta::default();
    let problem = loop {
        attempt += 1;
        let mut draft = Streaming::new(recorder, blank(writer, prompt), prompt.request.schema.is_some());
        let streamed = recorder.unless_stopped(stream(&writer.model, &prompt.request, &mut draft)).await;
        draft.show();
        let failure = match streamed {
            Ok(completion) => return conclude(recorder, writer, prompt, &draft.raw, completion),
            Err(failure) => failure,
        };
        if draft.shown.text.len() >= partial.text.len() {
            partial = draft.shown;
        }
        let Some(wait) = wait_before_retry(&failure, attempt) else { break failure.problem };
        let seconds = wait.as_secs_f64().ceil() as u64;
        recorder.note(None, Activity::Retrying { seconds, attempt, cause: failure.problem })?;
        let ready = async {
            sleep(wait).await;
            writer.revive().await
        };
        if let Err(problem) = recorder.unless_stopped(ready).await {
            break problem;
        }
    };
    // Words that led up to a bad call are no answer.
    if problem == Problem::from(ModelProblem::GarbledCall) {
        partial = Delta::default();
    }
    let usage = Usage { cost_millionths: writer.model.take_cost(), ..Usage::default() };
    if partial != Delta::default() || usage.cost_millionths > 0 {
        store(recorder, writer, prompt, partial, Completion { usage, ..Completion::default() })?;
    }
    Err(problem)
}

/// Gets a reply that is no part of the conversation, and so is neither shown nor recorded.
pub async fn side_reply(recorder: &Recorder, model: &Model, request: &Request) -> Result<(String, Usage)> {
    let mut attempt = 0;
    loop {
        attempt += 1;
        let failure = match async { model.stream(request).await?.gather().await }.await {
            Ok((reply, completion)) => return Ok((leaks::apart(&reply).text, completion.usage)),
            Err(failure) => failure,
        };
        let Some(wait) = wait_before_retry(&failure, attempt) else { return Err(failure.problem) };
        recorder.note(
            None,
            Activity::Retrying { seconds: wait.as_secs_f64().ceil() as u64, attempt, cause: failure.problem },
        )?;
        sleep(wait).await;
    }
}

fn wait_before_retry(failure: &Failure, attempt: u32) -> Option<Duration> {
    let backoff = || Duration::from_millis(500 << (attempt - 1)).mul_f64(1.0 - fastrand::f64() / 4.0);
    let wait = (failure.transient && attempt <= RETRIES).then(|| failure.retry_after.unwrap_or_else(backoff));
    wait.filter(|wait| *wait <= LONGEST_WAIT)
}

async fn stream(model: &Model, request: &Request, draft: &mut Streaming<'_>) -> Result<Completion, Failure> {
    let mut stream = model.stream(request).await?;
    loop {
        tokio::select! {
            () = sleep_until(draft.next_frame), if draft.has_news => draft.show(),
            delta = stream.next() => match delta? {
                Some(delta) => draft.add(&delta),
                None => return stream.finish(),
            },
        }
    }
}

/// Stores a whole reply with its calls as proper calls, however the model wrote them.
fn conclude(
    recorder: &Recorder,
    writer: &Writer,
    prompt: &Prompt,
    raw: &Delta,
    mut completion: Completion,
) -> Result<Reply> {
    let held = prompt.request.schema.as_ref().map(|_| schema::settle(leaks::apart(raw)));
    let is_its_own_call =
        |entry: &Entry| matches!(entry, Entry::Reply(reply) if reply.model.is_some() && !reply.calls.is_empty());
    let ignored_schema = held == Some(None) && writer.is_auto() && !recorder.turn_has(is_its_own_call);
    let Settled { mut said, calls, is_garbled } =
        held.flatten().unwrap_or_else(|| leaks::settle(raw, &prompt.tools, &prompt.request.messages));
    let has_bad_call = is_garbled || completion.lost_calls || completion.cut_short && !calls.is_empty();
    if completion.calls.is_empty() && !completion.cut_short && !calls.is_empty() {
        // The provider's own record of the reply has the markup and no call.
        (completion.calls, completion.thought) = (calls, None);
    }
    let fault = if !completion.calls.is_empty() {
        None
    } else if has_bad_call {
        Some(ModelProblem::GarbledCall.into())
    } else if ignored_schema {
        Some(ModelProblem::NoTools { detail: "its server ignores JSON schemas".into() }.into())
    } else if said.text.trim().is_empty() {
        Some(ModelProblem::Silent.into())
    } else {
        None
    };
    if fault.is_some() {
        said.text.clear();
    } else if let Some(number) = said.text.trim().strip_suffix('.').filter(|number| number.parse::<u32>().is_ok()) {
        // In Markdown, "1957." is an empty list.
        said.text = number.into();
    }
    let is_cut_short = completion.cut_short && !has_bad_call;
    let reply = store(recorder, writer, prompt, said, completion)?;
    if is_cut_short {
        recorder.note(None, Activity::AnswerCutShort)?;
    }
    fault.map_or(Ok(reply), Err)
}

fn store(recorder: &Recorder, writer: &Writer, prompt: &Prompt, said: Delta, completion: Completion) -> Result<Reply> {
    let reply = Reply {
        text: said.text,
        reasoning: said.reasoning,
        calls: number_calls(recorder, completion.calls),
        usage: completion.usage,
        thought: completion.thought,
        ..blank(writer, prompt)
    };
    recorder.append(Entry::Reply(reply.clone()))?;
    Ok(reply)
}

fn blank(writer: &Writer, prompt: &Prompt) -> Reply {
    let (model, pictures_seen) = (Some(writer.model.name.clone()), prompt.pictures.clone());
    Reply { model, mode: Some(writer.mode), pictures_seen, ..Reply::default() }
}
