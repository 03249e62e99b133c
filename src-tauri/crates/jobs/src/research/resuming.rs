//! Tells whether a question resumes an unfinished research.

use footnote_protocol::library::Scope;
use footnote_protocol::record::{Entry, Job};
use footnote_protocol::research::Milestone;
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
