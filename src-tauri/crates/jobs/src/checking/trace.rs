//! Traces a turn's answer to the session's sources. No model takes part.

use std::collections::BTreeSet;

use footnote_evidence::check::{Checked, Checker, Circumstances};
use footnote_evidence::markdown::{claims, parse};
use footnote_protocol::record::{Entry, Job, Mode, Reply, Usage};
use footnote_protocol::{Result, Source, SourceId, SourceKind};
use footnote_record::{Draft, Recorder, view};
use footnote_services::library::Library;
use footnote_setup::blocking;
use jiff::Timestamp;

use crate::links::is_among;

/// Besides those cited, attached, worked out or found in the turn, this many of the newest sources may supply a missing
/// citation.
const RECENT_SOURCES: usize = 40;

/// Traces the answer of a running turn, and records what it finds.
pub async fn check_answer(recorder: &Recorder, library: &Library) -> Result<Vec<Checked>> {
    let checks = trace_anew(recorder, library).await?;
    if !checks.is_empty() {
        record_checks(recorder, &checks, Usage::default())?;
    }
    Ok(checks)
}

pub async fn trace_anew(recorder: &Recorder, library: &Library) -> Result<Vec<Checked>> {
    let (answer, gathered) = answer_of(recorder);
    // A follow-up may cite a document from memory, which has been edited since it was read.
    let cited = claims(&parse(answer.text.trim())).into_iter().flat_map(|claim| claim.sources);
    let remembered: BTreeSet<SourceId> = cited.filter(|id| !gathered.contains(id)).collect();
    if let Err(problem) = library.renew_sources(&recorder.history, &recorder.session, remembered).await {
        tracing::warn!(%problem, "cited documents not renewed");
    }
    trace(recorder, Timestamp::MAX).await
}

pub fn record_checks(recorder: &Recorder, checks: &[Checked], usage: Usage) -> Result<()> {
    recorder.append(Entry::Check { sentences: checks.iter().map(|checked| checked.sentence.clone()).collect(), usage })
}

/// Records what a reading cost, where its verdicts are not those of an answer.
pub fn record_usage(recorder: &Recorder, usage: Usage) -> Result<()> {
    if usage == Usage::default() { Ok(()) } else { record_checks(recorder, &[], usage) }
}

/// Returns the last turn's latest answer, and the sources that the turn brought in.
fn answer_of(recorder: &Recorder) -> (Reply, BTreeSet<SourceId>) {
    recorder.with_branch(|branch| {
        let turn = view::last_items(branch);
        (
            view::latest_answer(turn).cloned().unwrap_or_default(),
            view::excerpts(turn).map(|excerpt| excerpt.source).collect(),
        )
    })
}

/// Traces the answer to the snapshots that were taken by `until`.
pub async fn trace(recorder: &Recorder, until: Timestamp) -> Result<Vec<Checked>> {
    trace_reply(recorder, answer_of(recorder).0, until).await
}

/// Does the same for a reply that need not be recorded yet.
pub async fn trace_reply(recorder: &Recorder, answer: Reply, until: Timestamp) -> Result<Vec<Checked>> {
    let (_, gathered) = answer_of(recorder);
    let is_revision = recorder.question().is_some_and(|question| question.job == Job::Revise);
    let draft =
        recorder.with_branch(|branch| view::revised_draft(branch).map(|draft| Draft::text_of(draft).to_owned()));
    // A draft is its own question, and must not vouch for its own figures.
    let questions = if draft.is_some() { String::new() } else { recorder.questions().join("\n") };
    let (shown, written) =
        recorder.with_trunk(|trunk| (view::excerpts(trunk).cloned().collect(), view::written_files(trunk)));
    let (history, session) = (recorder.history.clone(), recorder.session.clone());
    blocking(move || {
        let blocks = parse(answer.text.trim());
        let cited: BTreeSet<SourceId> = claims(&blocks).into_iter().flat_map(|claim| claim.sources).collect();
        let sources = history.sources(&session)?;
        let is_wanted = |(age, source): &(usize, &Source)| {
            *age < RECENT_SOURCES
                || !matches!(source.kind, SourceKind::Page | SourceKind::Snippet)
                || cited.contains(&source.id)
                || gathered.contains(&source.id)
        };
        let mut snapshots = Vec::new();
        for (_, source) in sources.iter().rev().enumerate().filter(is_wanted).filter(|_| !blocks.is_empty()) {
            snapshots.extend(history.snapshots(&session, Some(source.id))?);
        }
        snapshots.retain(|snapshot| snapshot.taken <= until);
        if let Some(is_the_draft) = draft.as_deref().map(Draft::copies_of) {
            snapshots.retain(|snapshot| cited.contains(&snapshot.source) || !is_the_draft(snapshot));
        }
        snapshots.sort_by_key(|snapshot| snapshot.id);
        let was_opened = |link: &str| is_among(link, sources.iter().filter_map(|source| source.url.as_deref()));
        let circumstances = Circumstances {
            gathered_sources: !gathered.is_empty() || is_revision && !sources.is_empty() || draft.is_some(),
            // What the user writes by hand is held to the sources as a model's words are.
            is_by_model: answer.model.is_some() || is_revision,
            leaves_citing_to_us: answer.mode == Some(Mode::Pipeline),
            was_opened: &was_opened,
        };
        let mut checker = Checker::new(&snapshots, &questions);
        (checker.shown, checker.written_files, checker.pictures_seen) = (shown, written, answer.pictures_seen);
        Ok(checker.answer(&blocks, circumstances))
    })
    .await
}
