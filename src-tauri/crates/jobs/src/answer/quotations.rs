//! Answers with no model: a sum is calculated, and anything else gets the best passages, quoted and cited.

use std::collections::BTreeMap;

use footnote_agent::{Registry, Tool as _};
use footnote_evidence::markdown::escape;
use footnote_evidence::{Index, rank};
use footnote_protocol::record::{Entry, Item, Outcome, Reply};
use footnote_protocol::{Activity, JobProblem, Problem, Result, Snapshot, SourceId, SourceKind, abridged};
use footnote_record::{Recorder, view};
use footnote_setup::blocking;
use footnote_tools::{SearchLibrary, SearchWeb, sum_in};
use serde_json::json;

use super::errand::query_for;
use crate::language::language_of;

const QUOTATIONS: usize = 3;
const CANDIDATES: usize = 20;
const QUOTATION_CHARS: usize = 400;
/// A passage that scores below this share of the best one only distracts.
const RELEVANCE: f64 = 0.4;

pub async fn answer(recorder: &Recorder, registry: &mut Registry<'_>, question: &str) -> Result<()> {
    if calculate(recorder, registry, question).await? {
        return Ok(());
    }
    let query = query_for(&recorder.questions());
    let failure = match search(registry, &query).await? {
        Some(outcome) => outcome.error,
        None => Some(recorder.with_branch(why_unread).unwrap_or(Problem::from(JobProblem::NothingToQuote))),
    };
    match failure {
        Some(problem) if candidates(recorder)?.is_empty() => Err(problem),
        _ if query == question => quote(recorder, question, "answer-quotations").await,
        _ => say_quotations(recorder, question, follow_up(recorder, question, &query).await?, "answer-quotations"),
    }
}

/// The earlier subject in `query` only chooses among the passages that fit the question's own words, since it may be
/// a new question after all.
async fn follow_up(recorder: &Recorder, question: &str, query: &str) -> Result<Vec<(String, SourceId)>> {
    let mut on_subject = best_passages(recorder, query, CANDIDATES).await?;
    if !footnote_evidence::terms(question).is_empty() {
        let own = best_passages(recorder, question, CANDIDATES).await?;
        on_subject.retain(|passage| own.contains(passage));
        on_subject = if on_subject.is_empty() { own } else { on_subject };
    }
    on_subject.truncate(QUOTATIONS);
    Ok(on_subject)
}

/// Answers `question` if it is a sum. Returns whether it was.
pub async fn calculate(recorder: &Recorder, registry: &mut Registry<'_>, question: &str) -> Result<bool> {
    let Some(sum) = recorder.unless_stopped(sum_in(question.into())).await? else { return Ok(false) };
    let outcome = registry.call(sum.tool, json!({ sum.argument: sum.value }).to_string()).await?;
    state(recorder, &outcome)?;
    Ok(true)
}

/// Answers with a computation's own lines.
pub fn state(recorder: &Recorder, outcome: &Outcome) -> Result<()> {
    let Some(excerpt) = outcome.excerpts.first() else { return Err(outcome.error.clone().unwrap_or(Problem::Stopped)) };
    let worked = recorder.history.snapshot(&recorder.session, excerpt.snapshot)?.text;
    let lines: Vec<String> = worked.lines().map(|line| format!("{} [{}]", emphasised(line), excerpt.source)).collect();
    say(recorder, lines.join("\n\n"))
}

/// Searches the library and the web, as far as they are offered. Returns the last search's outcome, if there was one.
pub async fn search(registry: &mut Registry<'_>, question: &str) -> Result<Option<Outcome>> {
    let mut outcome = None;
    for tool in [SearchLibrary::NAME, SearchWeb::NAME] {
        if registry.offers(tool) {
            let arguments = json!({ "query": abridged(question, 400), "max_results": 8 });
            outcome = Some(registry.call(tool, arguments.to_string()).await?);
        }
    }
    Ok(outcome)
}

fn why_unread(branch: &[Item]) -> Option<Problem> {
    view::split(branch).next_back()?.iter().find_map(|item| match &item.entry {
        Entry::Note { activity: Activity::KeptUnread { cause }, .. } => Some(cause.clone()),
        _ => None,
    })
}

/// `lead` is the message that says why the answer is quotations.
pub async fn quote(recorder: &Recorder, question: &str, lead: &str) -> Result<()> {
    say_quotations(recorder, question, best_passages(recorder, question, QUOTATIONS).await?, lead)
}

fn say_quotations(recorder: &Recorder, question: &str, found: Vec<(String, SourceId)>, lead: &str) -> Result<()> {
    let quotations: Vec<String> = found.iter().map(|(text, source)| format!("> {} [{source}]", escape(text))).collect();
    let lead = language_of(question).say(if quotations.is_empty() { "answer-nothing-found" } else { lead }, &json!({}));
    say(recorder, [lead].into_iter().chain(quotations).collect::<Vec<_>>().join("\n\n"))
}

fn say(recorder: &Recorder, text: String) -> Result<()> {
    recorder.append(Entry::Reply(Reply { text, ..Reply::default() }))
}

/// Returns a line of working, with its result in bold.
fn emphasised(line: &str) -> String {
    let Some((at, sign)) = line.rmatch_indices(['=', '≈']).next() else { return escape(line) };
    format!("`{}` {sign} **{}**", line[..at].trim().replace('`', ""), escape(line[at + sign.len()..].trim()))
}

/// Returns what this turn found, and every file attached so far.
fn candidates(recorder: &Recorder) -> Result<Vec<Snapshot>> {
    let found: Vec<_> = recorder.with_branch(|branch| view::excerpts(view::last_items(branch)).cloned().collect());
    let files = recorder
        .history
        .sources(&recorder.session)?
        .into_iter()
        .filter(|source| matches!(source.kind, SourceKind::Document | SourceKind::Table | SourceKind::Picture));
    let newest: BTreeMap<_, _> =
        found.iter().map(|e| (e.source, e.snapshot)).chain(files.map(|f| (f.id, f.snapshot))).collect();
    newest.into_values().map(|snapshot| recorder.history.snapshot(&recorder.session, snapshot)).collect()
}

/// Returns the beginning of each candidate that is no search hit, within `chars` for all.
pub fn openings(recorder: &Recorder, chars: usize) -> Result<Vec<String>> {
    let mut snapshots = candidates(recorder)?;
    snapshots.retain(|snapshot| snapshot.kind != SourceKind::Snippet);
    Ok(snapshots.iter().map(|snapshot| abridged(&snapshot.text, chars / snapshots.len())).collect())
}

/// Returns the best passages, each on one line and with its source.
pub async fn best_passages(recorder: &Recorder, question: &str, count: usize) -> Result<Vec<(String, SourceId)>> {
    let (snapshots, question) = (candidates(recorder)?, question.to_owned());
    let by_meaning = library_passages(recorder, &snapshots, count);
    let by_words = recorder.unless_stopped(blocking(move || Ok(best_of(&snapshots, &question, count)))).await?;
    Ok(if by_words.is_empty() { by_meaning } else { by_words })
}

/// Returns what `search_library` found, which may share no word with the question and be in another language.
fn library_passages(recorder: &Recorder, snapshots: &[Snapshot], count: usize) -> Vec<(String, SourceId)> {
    let turn = recorder.with_branch(view::last_turn);
    let calls = turn.iter().flat_map(|turn| turn.calls()).filter(|call| call.tool == SearchLibrary::NAME);
    let passages = calls.flat_map(|call| &call.excerpts).filter_map(|excerpt| {
        let snapshot = snapshots.iter().find(|snapshot| snapshot.id == excerpt.snapshot)?;
        Some((abridged(excerpt.spans.first()?.of(&snapshot.text), QUOTATION_CHARS), excerpt.source))
    });
    passages.take(count).collect()
}

fn best_of(snapshots: &[Snapshot], question: &str, count: usize) -> Vec<(String, SourceId)> {
    let indexes: Vec<Index<'_>> =
        snapshots.iter().map(|snapshot| Index::new(&snapshot.title, &snapshot.text)).collect();
    let indexes: Vec<&Index<'_>> = indexes.iter().collect();
    let mut chosen: Vec<(String, SourceId)> = Vec::new();
    let mut best = 0.0_f64;
    for passage in rank(question, &indexes, QUOTATION_CHARS) {
        best = best.max(passage.score);
        if chosen.len() == count || passage.score < best * RELEVANCE {
            break;
        }
        let snapshot = &snapshots[passage.text];
        let text = abridged(passage.span.of(&snapshot.text).trim_start_matches('#'), QUOTATION_CHARS);
        // Sites copy each other.
        if chosen.iter().all(|(earlier, _)| *earlier != text) {
            chosen.push((text, snapshot.source));
        }
    }
    chosen
}
