//! One reply from the model: streamed to the screen, retried if that may help, and recorded even if it is partial.

use std::time::Duration;

use footnote_evidence::markdown;
use footnote_models::{Completion, Delta, Failure, Model, Request};
use footnote_protocol::record::{Entry, ItemId, Reply};
use footnote_protocol::{Activity, Block, Event, Problem, Result};
use futures_util::FutureExt;
use tokio::time::{Instant, sleep, sleep_until};

use super::Recorder;
use crate::view;

const FRAME: Duration = Duration::from_millis(16);
const RETRIES: u32 = 3;
/// A server that asks for a longer wait is not retried: the user would rather know.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub async fn record(recorder: &Recorder, model: &Model, request: &Request<'_>) -> Result<Reply> {
    let mut attempt = 0;
    // The most that any attempt got out, to keep if they all fail.
    let mut partial = Delta::default();
    let problem = loop {
        attempt += 1;
        let mut draft = Draft::new(recorder);
        let streamed = recorder.unless_stopped(stream(model, request, &mut draft)).await;
        draft.show();
        let failure = match streamed {
            Ok(completion) => return store(recorder, model, draft.whole, completion),
            Err(failure) => failure,
        };
        if draft.whole.text.len() >= partial.text.len() {
            partial = draft.whole;
        }
        let Some(wait) = wait_before_retry(&failure, attempt) else { break failure.problem };
        let seconds = wait.as_secs_f64().ceil() as u64;
        recorder.note(None, Activity::Retrying { seconds, attempt, cause: failure.problem })?;
        if let Err(stopped) = recorder.unless_stopped(sleep(wait).map(Ok::<_, Problem>)).await {
            break stopped;
        }
    };
    if partial != Delta::default() {
        store(recorder, model, partial, Completion::default())?;
    }
    Err(problem)
}

fn wait_before_retry(failure: &Failure, attempt: u32) -> Option<Duration> {
    let backoff = || Duration::from_millis(500 << (attempt - 1)).mul_f64(1.0 - fastrand::f64() / 4.0);
    let wait = (failure.transient && attempt <= RETRIES).then(|| failure.retry_after.unwrap_or_else(backoff));
    wait.filter(|wait| *wait <= LONGEST_WAIT)
}

fn store(recorder: &Recorder, model: &Model, said: Delta, completion: Completion) -> Result<Reply> {
    let reply = Reply {
        model: Some(model.name.clone()),
        text: said.text,
        reasoning: said.reasoning,
        calls: recorder.number_calls(completion.calls),
        usage: completion.usage,
        ..Reply::default()
    };
    recorder.append(Entry::Reply(reply.clone()))?;
    if completion.cut_short {
        recorder.note(None, Activity::AnswerCutShort)?;
    }
    Ok(reply)
}

async fn stream(model: &Model, request: &Request<'_>, draft: &mut Draft<'_>) -> Result<Completion, Failure> {
    let mut stream = model.stream(request).await?;
    loop {
        tokio::select! {
            () = sleep_until(draft.next_frame), if draft.unseen != Delta::default() => draft.show(),
            delta = stream.next() => match delta? {
                Some(delta) => draft.add(&delta),
                None => return stream.finish(),
            },
        }
    }
}

/// The reply so far. It is parsed at most once a frame, and only the blocks that changed are sent.
struct Draft<'a> {
    recorder: &'a Recorder,
    turn: ItemId,
    whole: Delta,
    unseen: Delta,
    shown: Vec<Block>,
    next_frame: Instant,
}

impl<'a> Draft<'a> {
    fn new(recorder: &'a Recorder) -> Self {
        let turn = recorder.with_branch(|branch| view::split(branch).next_back().map_or(0, |items| items[0].id));
        Self {
            recorder,
            turn,
            whole: Delta::default(),
            unseen: Delta::default(),
            shown: Vec::new(),
            next_frame: Instant::now(),
        }
    }

    fn add(&mut self, delta: &Delta) {
        for gathered in [&mut self.whole, &mut self.unseen] {
            gathered.text += &delta.text;
            gathered.reasoning += &delta.reasoning;
        }
    }

    fn show(&mut self) {
        let Delta { text, reasoning } = std::mem::take(&mut self.unseen);
        if text.is_empty() && reasoning.is_empty() {
            return;
        }
        let began = Instant::now();
        let blocks = markdown::parse(&self.whole.text);
        let keep = blocks.iter().zip(&self.shown).take_while(|(new, old)| new == old).count();
        let (session, turn) = (self.recorder.session.clone(), self.turn);
        self.recorder.send(Event::Draft { session, turn, keep, blocks: blocks[keep..].to_vec(), text, reasoning });
        self.shown = blocks;
        // A very long reply is redrawn less often, so that parsing never takes most of the time.
        self.next_frame = began + FRAME.max(began.elapsed() * 5);
    }
}
