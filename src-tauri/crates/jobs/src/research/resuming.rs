//! What a research takes over from an earlier try.

use footnote_protocol::Result;
use footnote_protocol::library::Scope;
use footnote_protocol::record::{Entry, Item, Job};
use footnote_protocol::research::{Milestone, Plan};
use footnote_protocol::window::Ask;
use footnote_record::Recorder;
use footnote_record::view::{self, Log};

/// Returns how to go on with the last turn's unfinished research, if `ask` asks its question again.
pub fn resumption(recorder: &Recorder, ask: &Ask) -> Option<Ask> {
    if ask.job != Job::Research || ask.replaces.is_some() || !ask.attachments.is_empty() {
        return None;
    }
    let is_same = recorder.question()?.text == ask.question.trim();
    // Whoever asks again with less allowed means a new research.
    let is_allowed = |scope, offline| (ask.scope == Scope::Both || ask.scope == scope) && (offline || !ask.offline);
    recorder.with_branch(|branch| {
        let turn = view::split(branch).next_back().filter(|turn| is_same && Log::of(turn).research.report.is_none())?;
        turn.iter().find_map(|item| match &item.entry {
            Entry::Research(Milestone::Begun { scope, offline, model }) if is_allowed(*scope, *offline) => Some(Ask {
                scope: *scope,
                offline: *offline,
                model: ask.model.clone().or(model.clone()),
                ..ask.clone()
            }),
            _ => None,
        })
    })
}

/// Returns the plan of a research that is asked again in the same words, if the user had changed that plan.
pub fn edited_plan(recorder: &Recorder, ask: &Ask) -> Result<Option<Plan>> {
    let Some(replaced) = ask.replaces else { return Ok(None) };
    let turns = view::every_turn(recorder.history.items(&recorder.session)?);
    let is_same = |first: &Item| {
        first.id == replaced && matches!(&first.entry, Entry::Question(old) if old.text == ask.question.trim())
    };
    let items = turns.iter().filter(|turn| is_same(&turn[0])).flatten();
    let mut plans = items.filter_map(|item| match &item.entry {
        Entry::Research(Milestone::Proposed { plan } | Milestone::Started { plan }) => Some(plan),
        _ => None,
    });
    let proposed = plans.next();
    Ok(plans.next_back().filter(|last| Some(*last) != proposed).cloned())
}
