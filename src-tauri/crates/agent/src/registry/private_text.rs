//! Finds what a query would carry out of a session's private material.

use footnote_evidence::{PrivateText, carried_out};
use footnote_protocol::record::{Entry, Job};
use footnote_protocol::{Result, SourceKind};
use footnote_record::{Recorder, view};
use footnote_setup::blocking;

use super::privacy::{Declared, Reads};

/// `gave` is the text that the user has typed or allowed.
pub async fn carried_by(query: String, gave: String, recorder: &Recorder, declared: &Declared) -> Result<Vec<String>> {
    let (history, session, declared) = (recorder.history.clone(), recorder.session.clone(), declared.clone());
    blocking(move || {
        let (mut texts, mut has_unread, mut private_calls) = (Vec::new(), false, Vec::new());
        for source in history.sources(&session)?.into_iter().filter(|source| source.url.is_none()) {
            has_unread |= source.kind == SourceKind::Picture;
            // What was computed in a private session may have been computed from private figures.
            if matches!(source.kind, SourceKind::Document | SourceKind::Computation) {
                texts.extend([source.title, history.snapshot(&session, source.snapshot)?.text]);
            }
        }
        // All else that is private has reached the model through a question or a call, on any branch.
        for item in history.items(&session)? {
            match view::unwrapped(&item.entry) {
                Entry::Question(question) => {
                    texts.extend([question.attached_text.clone(), question.unread_files.join("\n")]);
                    texts.extend((question.job == Job::CheckDraft).then(|| question.text.clone()));
                }
                Entry::Reply(reply) => {
                    let may_be_private =
                        reply.calls.iter().filter(|call| declared.get(&call.tool) != Some(&Reads::Public));
                    private_calls.extend(may_be_private.map(|call| call.id));
                }
                Entry::Outcome(outcome) if private_calls.contains(&outcome.call) => texts.push(outcome.text.clone()),
                _ => {}
            }
        }
        Ok(carried_out(&query, &gave, &PrivateText { texts: &texts, has_unread }))
    })
    .await
}
