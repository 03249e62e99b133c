//! The calls that get a weak model its sources, before it can answer from memory.

use footnote_agent::{Registry, Tool as _};
use footnote_protocol::abridged;
use footnote_protocol::record::Entry;
use footnote_record::Recorder;
use footnote_tools::{FetchUrl, GetCurrentTime, SearchLibrary, SearchWeb};
use serde_json::json;

use super::errand::{Errand, errand, query_for};

/// Returns none for small talk, a message about the conversation, or one that brings its own sources.
pub fn lookups(recorder: &Recorder, registry: &Registry<'_>) -> Vec<(&'static str, String)> {
    if recorder.turn_has(|entry| matches!(entry, Entry::Question(question) if !question.attachments.is_empty())) {
        return Vec::new();
    }
    let questions = recorder.questions();
    let query = abridged(&query_for(&questions), 400);
    let calls = match errand(questions.last().map_or("", String::as_str)) {
        Errand::Nothing => Vec::new(),
        Errand::Time { place } => vec![(GetCurrentTime::NAME, json!({ "timezone": place }))],
        Errand::Open { url } => vec![(FetchUrl::NAME, json!({ "url": url, "question": query }))],
        Errand::Search => [SearchLibrary::NAME, SearchWeb::NAME].map(|tool| (tool, json!({ "query": query }))).into(),
    };
    calls.into_iter().filter(|(tool, _)| registry.offers(tool)).map(|(tool, input)| (tool, input.to_string())).collect()
}
