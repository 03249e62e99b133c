//! What follows an answer: the text check, then the judge, then one chance to mend what failed.

use std::collections::BTreeSet;

use footnote_evidence::check::{Checked, Checker, Circumstances};
use footnote_evidence::markdown::{claims, parse};
use footnote_evidence::{Index, parts};
use footnote_protocol::record::{Entry, Mode, Usage};
use footnote_protocol::settings::Settings;
use footnote_protocol::{
    Activity, Evidence, Excerpt, Flag, Language, Problem, Result, SentenceCheck, Snapshot, SourceId, SourceKind, Span,
    Verdict,
};

use super::judge::Batch;
use crate::registry::Registry;
use crate::turn::{Recorder, agent};
use crate::writer::Writer;
use crate::{blocking, view};

const REPAIR_PROMPT: &str = include_str!("../../prompts/repair.md");
const REPAIR_STEPS: u32 = 3;
/// Besides those cited, attached or found in the turn, this many of the newest sources may supply a missing citation.
const RECENT_SOURCES: usize = 40;

/// Checks the model's answer, and leaves in `checks` those of the version that stands. Only Stop and a failure to
/// record are errors: an answer that could not be judged or mended is still an answer.
pub async fn review(
    recorder: &Recorder,
    registry: &mut Registry<'_>,
    writer: &mut Writer,
    settings: &Settings,
    checks: &mut Vec<Checked>,
) -> Result<()> {
    *checks = check_answer(recorder).await?;
    if settings.check.judge {
        judge(recorder, writer, checks, registry.budget).await?;
    }
    let failed: Vec<String> =
        checks.iter().map(|checked| &checked.sentence).filter(|sentence| needs_repair(sentence)).map(reason).collect();
    if !settings.check.repair || is_too_weak(writer) || failed.is_empty() {
        return Ok(());
    }
    recorder.note(None, Activity::Repairing { count: failed.len() })?;
    recorder.append(Entry::Repair { request: REPAIR_PROMPT.trim().replace("{sentences}", &failed.join("\n")) })?;
    let found =
        |checks: &[Checked]| checks.iter().filter(|checked| checked.sentence.verdict == Verdict::Supported).count();
    let mended = async {
        agent::run(recorder, registry, writer, settings.limits.steps.min(REPAIR_STEPS)).await?;
        let mended = compare(recorder).await?;
        // A weak model replies with an apology, or with the mended sentence alone.
        if found(&mended) * 2 < found(checks) { Err(Problem::RepairLostTheAnswer) } else { Ok(mended) }
    };
    match mended.await {
        Ok(mended) => *checks = mended,
        Err(Problem::Stopped) => return Err(Problem::Stopped),
        Err(cause) => return recorder.note(None, Activity::RepairFailed { cause }),
    }
    record(recorder, checks, Usage::default())?;
    if settings.check.judge { judge(recorder, writer, checks, registry.budget).await } else { Ok(()) }
}

/// Such a model would judge worse than the text check does, and mend nothing.
fn is_too_weak(writer: &Writer) -> bool {
    writer.mode == Mode::Pipeline || writer.is_tiny()
}

/// Runs and records the text check of the turn's answer, if it has one.
pub async fn check_answer(recorder: &Recorder) -> Result<Vec<Checked>> {
    let checks = compare(recorder).await?;
    if !checks.is_empty() {
        record(recorder, &checks, Usage::default())?;
    }
    Ok(checks)
}

/// Whether `link` leads to the same page as one of `opened`.
pub fn is_among<'a>(link: &str, mut opened: impl Iterator<Item = &'a str>) -> bool {
    let identity = |url: &str| footnote_net::parse_address(url).ok().map(|url| footnote_net::canonical(&url));
    let wanted = identity(link);
    opened.any(|url| identity(url) == wanted)
}

pub fn record(recorder: &Recorder, checks: &[Checked], usage: Usage) -> Result<()> {
    recorder.append(Entry::Check { sentences: checks.iter().map(|checked| checked.sentence.clone()).collect(), usage })
}

async fn compare(recorder: &Recorder) -> Result<Vec<Checked>> {
    let (answer, gathered) = recorder.with_branch(|branch| {
        let turn = view::split(branch).next_back().unwrap_or_default();
        let answer = turn.iter().rev().find_map(|item| match &item.entry {
            Entry::Reply(reply) => Some(reply.calls.is_empty().then(|| reply.clone())),
            _ => None,
        });
        let gathered: BTreeSet<SourceId> = view::excerpts(turn).map(|excerpt| excerpt.source).collect();
        (answer.flatten().unwrap_or_default(), gathered)
    });
    let questions = recorder.questions().join("\n");
    let (history, session) = (recorder.history.clone(), recorder.session.clone());
    blocking(move || {
        let blocks = parse(answer.text.trim());
        let cited: BTreeSet<SourceId> = claims(&blocks).into_iter().flat_map(|claim| claim.sources).collect();
        let sources = history.sources(&session)?;
        let wanted = sources.iter().rev().enumerate().filter(|(age, source)| {
            *age < RECENT_SOURCES
                || matches!(source.kind, SourceKind::Document | SourceKind::Table)
                || cited.contains(&source.id)
                || gathered.contains(&source.id)
        });
        let mut snapshots = Vec::new();
        for (_, source) in wanted.filter(|_| !blocks.is_empty()) {
            snapshots.extend(history.snapshots(&session, Some(source.id))?);
        }
        snapshots.sort_by_key(|snapshot| snapshot.id);
        let was_opened = |link: &str| is_among(link, sources.iter().filter_map(|source| source.url.as_deref()));
        let circumstances = Circumstances {
            gathered_sources: !gathered.is_empty(),
            is_by_model: answer.model.is_some(),
            leaves_citing_to_us: answer.mode == Some(Mode::Pipeline),
            was_opened: &was_opened,
        };
        Ok(Checker::new(&snapshots, &questions).answer(&blocks, circumstances))
    })
    .await
}

/// `budget` is that of one tool result.
pub async fn judge(recorder: &Recorder, writer: &Writer, checks: &mut [Checked], budget: usize) -> Result<()> {
    if is_too_weak(writer) {
        return Ok(());
    }
    let (model, budget) = (&writer.model, (3 * budget).min(writer.room * 2 / 3));
    let batch = Batch::new(checks, budget, |position| seen_by_writer(recorder, &checks[position].sentence.sources));
    if batch.sentences() == 0 {
        return Ok(());
    }
    recorder.note(None, Activity::Judging { count: batch.sentences() })?;
    match recorder.unless_stopped(batch.put_to(model, checks)).await {
        Ok(usage) => record(recorder, checks, usage),
        Err(Problem::Stopped) => Err(Problem::Stopped),
        Err(cause) => recorder.note(None, Activity::JudgeFailed { cause }),
    }
}

/// In pieces short enough to highlight.
fn seen_by_writer(recorder: &Recorder, sources: &[SourceId]) -> Vec<Evidence> {
    let shown =
        |branch: &[_]| view::excerpts(branch).filter(|excerpt| sources.contains(&excerpt.source)).cloned().collect();
    let mut passages = Vec::new();
    for Excerpt { source, snapshot, spans } in recorder.with_branch::<Vec<Excerpt>>(shown) {
        let Ok(Snapshot { text, pages, outline, .. }) = recorder.history.snapshot(&recorder.session, snapshot) else {
            continue;
        };
        for shown in spans {
            let pieces = parts(&Index::new("", shown.of(&text)), super::claims::PIECE_CHARS).into_iter();
            for span in pieces.map(|piece| Span { start: shown.start + piece.start, end: shown.start + piece.end }) {
                let (page, place) = (pages.page_at(span.start), outline.place_at(span.start).cloned());
                let passage = Evidence { source, snapshot, span, text: span.of(&text).into(), page, place };
                passages.extend((!passages.contains(&passage)).then_some(passage));
            }
        }
    }
    passages
}

fn needs_repair(sentence: &SentenceCheck) -> bool {
    sentence.verdict == Verdict::Unsupported
        || sentence.flags.iter().any(|flag| matches!(flag, Flag::Name | Flag::Quote))
}

fn reason(sentence: &SentenceCheck) -> String {
    let reasons: String = Language::English.findings(sentence).iter().map(|finding| format!(" {finding}.")).collect();
    let closest = sentence
        .evidence
        .first()
        .map(|e| format!("\n  Closest in [{}]:\n  > {}", e.source, crate::abridged(&e.text, 600)));
    format!("- “{}”{reasons}{}", sentence.text, closest.unwrap_or_default())
}
