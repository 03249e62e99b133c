//! A finished turn, as the JSON that scripts rely on and as text.

use std::collections::BTreeSet;

use footnote_engine::Engine;
use footnote_protocol::record::CallStatus;
use footnote_protocol::table::RowRange;
use footnote_protocol::{
    Activity, CallStep, Exhibit, Flag, Result, SentenceCheck, Source, Step, Turn, Verdict, one_line,
};
use serde_json::{Value, json};

use crate::console::Console;

pub fn turn_json(engine: &Engine, console: Console, session: &str, turn: &Turn, sources: &[Source]) -> Value {
    let sentences = turn.sentences.iter().map(sentence_json);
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
        "files": files(engine, session, turn.files()),
        "usage": turn.usage,
        "mode": turn.mode,
    });
    if let Some(research) = &turn.research {
        report["research"] = json!(research);
    }
    if let Some(version) = turn.revision.as_ref().and_then(|revision| revision.number) {
        report["version"] = version.into();
    }
    if let Some(coverage) = turn.library_coverage() {
        report["library"] = json!(coverage)["params"].take();
    }
    if turn.steps.contains(&Step::Note { activity: Activity::PicturesNotSeen }) {
        report["notice"] = console.language.narrate(&Activity::PicturesNotSeen).into();
    }
    if let Some(error) = &turn.error {
        report["error"] = json!(console.language.explain(error));
    }
    report
}

/// The whole paths of files in the workspace.
pub fn files<'a>(engine: &Engine, session: &str, saved: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    saved
        .into_iter()
        .filter_map(|path| Some(engine.sessions.workspace(session).ok()?.join(path).display().to_string()))
        .collect()
}

pub fn sentence_json(sentence: &SentenceCheck) -> Value {
    json!({
        "text": sentence.text,
        "sources": sentence.sources,
        "verdict": sentence.verdict,
        "flags": sentence.flags,
        "passage": sentence.evidence.first().map(|evidence| &evidence.text),
        "page": sentence.evidence.first().and_then(|evidence| evidence.page),
        "place": sentence.evidence.first().and_then(|evidence| evidence.place.as_ref()),
        "method": sentence.method,
        "differences": sentence.differences,
        "cells": sentence.evidence.first().map_or(&[][..], |evidence| &evidence.cells),
        "aside": sentence.aside,
        "derivations": sentence.derivations,
    })
}

/// The verdict and the sentence, then each finding and the closest passage.
pub fn sentence_text(console: Console, sentence: &SentenceCheck, always_quotes: bool) -> String {
    let sign = match sentence.verdict {
        Verdict::Unchecked if !sentence.is_marked() => '·',
        Verdict::Supported => '✓',
        Verdict::Partial => '~',
        Verdict::Unsupported => '✗',
        Verdict::Uncited | Verdict::Unchecked => '?',
    };
    let cited: String = sentence.sources.iter().map(|source| format!("[{source}]")).collect();
    let recited = sentence.written.as_ref().map(|_| console.say("terminal-recited", json!({ "sources": cited })));
    let passage = sentence
        .evidence
        .first()
        .filter(|_| always_quotes || sentence.is_marked())
        .map(|e| format!("[{}] > {}", e.source, one_line(&e.text)));
    let cells = sentence.evidence.iter().take(1).filter(|_| passage.is_some()).flat_map(|evidence| &evidence.cells);
    let cells: Vec<String> = cells.map(|cell| one_line(&console.language.cell(cell))).collect();
    let details = console.language.findings(sentence).into_iter().chain(recited).chain(passage).chain(cells);
    let details: String = details.map(|line| format!("\n  {line}")).collect();
    format!("{sign} {}: {}{details}", console.language.verdict(sentence), one_line(&sentence.text))
}

pub fn call_json(engine: &Engine, console: Console, session: &str, call: &CallStep, sources: &[Source]) -> Value {
    let found = call.excerpts.iter().filter_map(|excerpt| sources.iter().find(|source| source.id == excerpt.source));
    let found: Value = found.map(source_json).collect();
    let mut report = json!({ "session": session, "ok": is_ok(call), "text": call.result, "sources": found, "files": files(engine, session, &call.files) });
    if let Some(error) = &call.error {
        report["error"] = json!(console.language.explain(error));
    }
    report
}

/// The first table that the call made, with its first thousand rows.
pub async fn table_json(engine: &Engine, session: &str, call: &CallStep) -> Result<Option<Value>> {
    let made =
        call.exhibits.iter().find_map(|exhibit| if let Exhibit::Table { name } = exhibit { Some(name) } else { None });
    let Some(table) = engine.sessions.tables(session).await?.into_iter().find(|table| Some(&table.name) == made) else {
        return Ok(None);
    };
    let rows = engine
        .sessions
        .rows(session, table.name.clone(), RowRange { offset: 0, limit: 1000, sort: None, descending: false })
        .await?;
    let columns: Vec<&String> = table.columns.iter().map(|column| &column.name).collect();
    Ok(Some(json!({ "name": table.name, "columns": columns, "rows": rows, "row_count": table.row_count })))
}

pub fn is_ok(call: &CallStep) -> bool {
    call.status == Some(CallStatus::Ok)
}

fn source_json(source: &Source) -> Value {
    let mut described = json!({ "id": source.id, "kind": source.kind, "title": source.title, "url": source.url });
    if let Some(work) = &source.work {
        described["work"] = json!(work);
    }
    described
}

/// The check's line, its exceptions and the sources, each part after a blank line.
pub fn under_answer(console: Console, turn: &Turn, sources: &[Source]) -> String {
    let summary = turn.summary.as_ref().map(|summary| format!("\n{}\n", console.language.narrate(summary)));
    let told = turn.sentences.iter().filter(|sentence| {
        sentence.is_marked() || sentence.written.is_some() || sentence.flags.contains(&Flag::SnippetOnly)
    });
    let told: String = told.map(|sentence| sentence_text(console, sentence, false) + "\n").collect();
    let findings = turn.research.as_ref().map(|research| crate::plan::findings(console, research));
    let coverage = turn.library_coverage().map(|coverage| console.language.narrate(coverage) + "\n");
    let is_imported = turn.sentences.iter().any(|sentence| sentence.flags.contains(&Flag::Imported));
    let imported = is_imported.then(|| console.say("checked-imported", Value::Null) + "\n");
    summary.unwrap_or_default()
        + &imported.unwrap_or_default()
        + &coverage.unwrap_or_default()
        + &told
        + &findings.unwrap_or_default()
        + &references(console, turn, sources)
}

pub fn references(console: Console, turn: &Turn, sources: &[Source]) -> String {
    let cited: BTreeSet<_> = turn.sentences.iter().flat_map(|sentence| &sentence.sources).collect();
    let pages = |id| {
        let is_retracted =
            sources.iter().any(|source| source.id == id && source.work.as_ref().is_some_and(|work| work.is_retracted));
        let warning = is_retracted.then(|| format!(" ({})", console.say("retracted", Value::Null)));
        console.language.cited_pages(&turn.sentences, id) + &warning.unwrap_or_default()
    };
    let lines = cited.iter().map(|&&id| match sources.iter().find(|source| source.id == id) {
        Some(Source { title, url: Some(url), .. }) => format!("[{id}] {title}{} <{url}>\n", pages(id)),
        Some(Source { title, .. }) => format!("[{id}] {title}{}\n", pages(id)),
        None => format!("[{id}] ({})\n", console.say("export-no-such-source", Value::Null)),
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n{}\n{lines}", console.say("terminal-sources", Value::Null)) }
}
