//! Which of a session's files the model made itself.

use footnote_evidence::check::WrittenFile;
use footnote_protocol::record::{Entry, Item};

use super::items::unwrapped;
use crate::arguments::parse_arguments;

/// Returns the files that the model made: those of a call that was given their content, or a program to run.
pub fn written_files(items: &[Item]) -> Vec<WrittenFile> {
    let entries = || items.iter().map(|item| unwrapped(&item.entry));
    let mut files = Vec::new();
    for entry in entries() {
        let Entry::Outcome(outcome) = entry else { continue };
        if outcome.files.is_empty() {
            continue;
        }
        let call = entries().find_map(|entry| match entry {
            Entry::Reply(reply) => reply.calls.iter().find(|call| call.id == outcome.call),
            _ => None,
        });
        let arguments = call.and_then(|call| parse_arguments(&call.arguments).ok()).unwrap_or_default();
        let given = |name: &str| arguments.get(name).and_then(|value| value.as_str());
        if let Some(text) = given("code").or(given("content")) {
            let file = |path: &String| WrittenFile {
                path: path.clone(),
                text: text.into(),
                is_by_program: given("code").is_some(),
            };
            files.extend(outcome.files.iter().map(file));
        }
    }
    files
}
