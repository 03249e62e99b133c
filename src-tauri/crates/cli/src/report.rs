//! A finished turn, as the JSON that scripts rely on and as text.

use std::collections::BTreeSet;

use footnote_protocol::record::CallStatus;
use footnote_protocol::{CallStep, Source, Turn};
use serde_json::{Value, json};

use crate::console::Console;

pub fn turn_json(console: Console, session: &str, turn: &Turn, sources: &[Source]) -> Value {
    let sentences = turn.sentences.iter().map(|sentence| {
        json!({
            "text": sentence.text,
            "sources": sentence.sources,
            "verdict": sentence.verdict,
            "flags": sentence.flags,
            "passage": sentence.evidence.first().map(|evidence| &evidence.text),
            "method": sentence.method,
        })
    });
    let calls = turn.calls().map(|call| {
        json!({ "tool": call.tool, "arguments": call.arguments, "ok": is_ok(call), "status": call.status, "ms": call.ms })
    });
    let mut report = json!({
        "session": session,
        "status": turn.status,
        "question": turn.question,
        "answer": turn.answer,
        "sentences": sentences.collect::<Value>(),
        "sources": sources.iter().map(source_json).collect::<Value>(),
        "calls": calls.collect::<Value>(),
        "files": [],
        "usage": turn.usage,
    });
    if let Some(error) = &turn.error {
        report["error"] = json!(console.language.explain(error));
    }
    report
}

pub fn call_json(console: Console, session: &str, call: &CallStep, sources: &[Source]) -> Value {
    let found = call.excerpts.iter().filter_map(|excerpt| sources.iter().find(|source| source.id == excerpt.source));
    let found: Value = found.map(source_json).collect();
    let mut report =
        json!({ "session": session, "ok": is_ok(call), "text": call.result, "sources": found, "files": [] });
    if let Some(error) = &call.error {
        report["error"] = json!(console.language.explain(error));
    }
    report
}

pub fn is_ok(call: &CallStep) -> bool {
    call.status == Some(CallStatus::Ok)
}

fn source_json(source: &Source) -> Value {
    json!({ "id": source.id, "kind": source.kind, "title": source.title, "url": source.url })
}

/// What goes under an answer, beginning with a blank line. Empty if it cites nothing.
pub fn references(console: Console, turn: &Turn, sources: &[Source]) -> String {
    let cited: BTreeSet<_> = turn.sentences.iter().flat_map(|sentence| &sentence.sources).collect();
    let lines = cited.iter().map(|&&id| match sources.iter().find(|source| source.id == id) {
        Some(Source { title, url: Some(url), .. }) => format!("[{id}] {title} <{url}>\n"),
        Some(Source { title, .. }) => format!("[{id}] {title}\n"),
        None => format!("[{id}] ({})\n", console.say("export-no-such-source", Value::Null)),
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n{}\n{lines}", console.say("terminal-sources", Value::Null)) }
}
