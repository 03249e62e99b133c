//! The calls that get a weak model its sources, before it can answer from memory.

use footnote_agent::{Calls, Registry, Tool as _};
use footnote_protocol::record::{Entry, Item};
use footnote_protocol::{SourceKind, abridged};
use footnote_record::Recorder;
use footnote_tools::{FetchUrl, GetCurrentTime, ReadFile, SearchLibrary, SearchWeb};
use serde_json::json;

use super::errand::{Errand, errand, query_for};

/// A small context has room for no more.
const ATTACHMENTS: usize = 2;

/// Returns none for a message that needs no source, or that brings its own.
pub fn lookups(recorder: &Recorder, registry: &Registry<'_>) -> Vec<Calls> {
    if recorder.turn_has(|entry| matches!(entry, Entry::Question(question) if !question.attachments.is_empty())) {
        return Vec::new();
    }
    let questions = recorder.questions();
    let query = abridged(&query_for(&questions), 400);
    let offered = |tools: &[&'static str], input: serde_json::Value| -> Calls {
        tools.iter().filter(|tool| registry.offers(tool)).map(|tool| (*tool, input.to_string())).collect()
    };
    let search = offered(&[SearchLibrary::NAME, SearchWeb::NAME], json!({ "query": query }));
    match errand(questions.last().map_or("", String::as_str)) {
        Errand::Nothing => Vec::new(),
        // What was taken for a place may be a festival.
        Errand::Time { place } => vec![offered(&[GetCurrentTime::NAME], json!({ "timezone": place })), search],
        Errand::Open { url } => vec![offered(&[FetchUrl::NAME], json!({ "url": url, "question": query }))],
        Errand::Search => {
            let read = |path| offered(&[ReadFile::NAME], json!({ "path": path, "question": query }));
            vec![long_attachments(recorder).into_iter().flat_map(read).chain(search).collect()]
        }
    }
}

/// Returns the paths of the latest attachments of which the model was shown only a part.
fn long_attachments(recorder: &Recorder) -> Vec<String> {
    let attached = |item: &Item| match &item.entry {
        Entry::Question(question) => question.attachments.clone(),
        _ => Vec::new(),
    };
    let excerpts: Vec<_> = recorder.with_branch(|branch| branch.iter().rev().flat_map(attached).collect());
    let paths = excerpts.into_iter().filter_map(|excerpt| {
        let snapshot = recorder.history.snapshot(&recorder.session, excerpt.snapshot).ok()?;
        snapshot.file.filter(|_| snapshot.kind == SourceKind::Document && excerpt.is_part_of(&snapshot.text))
    });
    paths.take(ATTACHMENTS).collect()
}
