//! The calls that get a weak model its sources, before it can answer from memory.

use footnote_agent::{Calls, Registry, Tool as _};
use footnote_protocol::abridged;
use footnote_protocol::record::Entry;
use footnote_record::Recorder;
use footnote_tools::{FetchUrl, GetCurrentTime, SearchLibrary, SearchWeb};
use serde_json::json;

use super::errand::{Errand, errand, query_for};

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
        Errand::Search => vec![search],
    }
}
