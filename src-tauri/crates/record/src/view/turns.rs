//! Derives a turn, as the front ends draw it, from its items.

use footnote_protocol::record::{Call, CallId, CallStatus, Ending, Entry, Item, ItemId, Job, Question, Reply};
use footnote_protocol::research::Milestone;
use footnote_protocol::revision::Revised;
use footnote_protocol::{Activity, CallStep, Step, Turn, TurnStatus, abridged};
use serde_json::Value;

use super::answer::fill_in;
use super::branches::is_late;
use super::figures::place;
use super::items::{split, usage};
use super::research::Log;
use super::revisions::link;
use crate::arguments::parse_arguments;

/// `is_running` is whether someone holds the session's lock.
pub fn turns(branch: &[Item], is_running: bool) -> Vec<Turn> {
    let all: Vec<&[Item]> = split(branch).collect();
    let each = all.iter().enumerate().filter_map(|(position, items)| {
        let previous = position.checked_sub(1).map(|before| all[before][0].id);
        turn(items, previous, is_running && position + 1 == all.len())
    });
    let mut turns: Vec<Turn> = each.collect();
    link(&mut turns);
    turns
}

pub fn last_turn(branch: &[Item]) -> Option<Turn> {
    let mut backwards = split(branch).rev();
    let last = turn(backwards.next()?, backwards.next().map(|items| items[0].id), true)?;
    // Only a revision needs the turns before it.
    if last.revision.is_some() { turns(branch, true).pop() } else { Some(last) }
}

fn turn(items: &[Item], previous: Option<ItemId>, is_running: bool) -> Option<Turn> {
    let first = items.first()?;
    let Entry::Question(Question { text, attachments, unread_files, job, revision, .. }) = &first.entry else {
        return None;
    };
    let mut turn = Turn {
        id: first.id,
        previous,
        versions: Vec::new(),
        question: text.clone(),
        asked: first.at,
        attachments: attachments.clone(),
        unread_files: unread_files.clone(),
        job: *job,
        research: None,
        revision: revision.as_ref().map(|revision| Revised {
            original: revision.base,
            number: None,
            report: Log::of(items).research.report,
        }),
        has_grid: false,
        status: if is_running { TurnStatus::Running } else { TurnStatus::Interrupted },
        steps: Vec::new(),
        model: None,
        mode: None,
        answer: String::new(),
        blocks: Vec::new(),
        sentences: Vec::new(),
        figures: Vec::new(),
        referred_tables: Vec::new(),
        is_checking: false,
        summary: None,
        first_version: None,
        error: None,
        usage: usage(items),
        ms: worked_ms(items),
    };
    let unended = turn.status;
    for item in items {
        apply(&mut turn, &item.entry);
        if item.entry == Entry::Research(Milestone::Resumed) {
            stop_calls(&mut turn, |_| true);
            (turn.status, turn.error) = (unended, None);
        }
        // A repair that a crash cut off leaves the turn as it had ended.
        if is_running && matches!(item.entry, Entry::Repair { .. }) {
            turn.status = TurnStatus::Running;
        }
    }
    let is_running = turn.status == TurnStatus::Running;
    let mut given_up = Vec::new();
    if *job == Job::Research {
        let log = Log::of(items);
        let is_cut_short = log.research.cut_short.is_some();
        given_up.extend(
            log.branches.values().filter(|branch| branch.is_dropped || is_cut_short).flat_map(|branch| branch.calls()),
        );
        turn.research = Some(log.into_view(is_running));
    }
    stop_calls(&mut turn, |call| !is_running || given_up.contains(&call));
    fill_in(&mut turn, items);
    (turn.figures, turn.referred_tables) = place(&turn.blocks, &turn.calls().collect::<Vec<_>>());
    Some(turn)
}

/// Leaves out the time in which a research waited for its plan, or to be resumed.
fn worked_ms(items: &[Item]) -> u64 {
    let ends_a_pause =
        |item: &Item| matches!(item.entry, Entry::Research(Milestone::Started { .. } | Milestone::Resumed));
    let steps = items.windows(2).filter(|pair| !is_late(&pair[1]) && !ends_a_pause(&pair[1]));
    steps.map(|pair| u64::try_from(pair[1].at.duration_since(pair[0].at).as_millis()).unwrap_or_default()).sum()
}

fn apply(turn: &mut Turn, entry: &Entry) {
    match entry {
        Entry::Question(_)
        | Entry::Repair { .. }
        | Entry::Check { .. }
        | Entry::Shown
        | Entry::TableChanged { .. }
        | Entry::Research(_) => {}
        Entry::Grid(_) => turn.has_grid = true,
        Entry::LateCheck { notes, .. } => {
            turn.steps.extend(notes.iter().map(|note| Step::Note { activity: note.clone() }))
        }
        // Of a branch, the calls and the waits are shown. Its words and its end are its own.
        Entry::Branch { entry, .. } => match &**entry {
            Entry::Reply(reply) => apply_reply(
                turn,
                &Reply { model: reply.model.clone(), mode: reply.mode, calls: reply.calls.clone(), ..Reply::default() },
            ),
            Entry::Note { call: Some(_), .. }
            | Entry::Note { activity: Activity::Retrying { .. }, .. }
            | Entry::Outcome(_) => apply(turn, entry),
            _ => {}
        },
        Entry::Reply(reply) => apply_reply(turn, reply),
        Entry::Note { call, activity } => match call.and_then(|id| call_step(turn, id)) {
            Some(call) => call.notes.push(activity.clone()),
            None => turn.steps.push(Step::Note { activity: activity.clone() }),
        },
        Entry::Outcome(outcome) => {
            if let Some(call) = call_step(turn, outcome.call) {
                call.status = Some(outcome.status);
                call.ms = outcome.ms;
                call.result.clone_from(&outcome.text);
                call.excerpts.clone_from(&outcome.excerpts);
                call.files.clone_from(&outcome.files);
                call.exhibits.clone_from(&outcome.exhibits);
                call.error.clone_from(&outcome.error);
            }
        }
        Entry::End(Ending::Done) => turn.status = TurnStatus::Done,
        Entry::End(Ending::Stopped) => turn.status = TurnStatus::Stopped,
        Entry::End(Ending::Failed { error }) => (turn.status, turn.error) = (TurnStatus::Failed, Some(error.clone())),
    }
}

/// Marks calls as stopped if they have no outcome and will never get one.
fn stop_calls(turn: &mut Turn, is_over: impl Fn(CallId) -> bool) {
    for step in &mut turn.steps {
        if let Step::Call(call) = step
            && is_over(call.id)
        {
            call.status.get_or_insert(CallStatus::Stopped);
        }
    }
}

fn apply_reply(turn: &mut Turn, reply: &Reply) {
    turn.model = reply.model.clone().or(turn.model.take());
    turn.mode = reply.mode.or(turn.mode);
    if !reply.reasoning.trim().is_empty() {
        turn.steps.push(Step::Reasoning { text: reply.reasoning.trim().into() });
    }
    let text = reply.text.trim();
    if !reply.calls.is_empty() && !text.is_empty() {
        turn.steps.push(Step::Remark { text: text.into() });
    }
    turn.steps.extend(reply.calls.iter().map(|call| Step::Call(begun(call).into())));
}

fn begun(call: &Call) -> CallStep {
    let arguments = parse_arguments(&call.arguments).unwrap_or_default();
    let main = ["query", "url", "expression", "path", "table", "location", "id", "document"]
        .iter()
        .find_map(|name| arguments.get(*name))
        .or(arguments.values().next());
    CallStep {
        id: call.id,
        tool: call.tool.clone(),
        subject: abridged(main.and_then(Value::as_str).unwrap_or_default(), 120),
        arguments: arguments.into(),
        status: None,
        notes: Vec::new(),
        ms: 0,
        result: String::new(),
        excerpts: Vec::new(),
        files: Vec::new(),
        exhibits: Vec::new(),
        error: None,
    }
}

fn call_step(turn: &mut Turn, id: CallId) -> Option<&mut CallStep> {
    turn.steps.iter_mut().rev().find_map(|step| match step {
        Step::Call(call) if call.id == id => Some(&mut **call),
        _ => None,
    })
}
