//! Marks each sentence of a draft against the sources that were gathered for it.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use footnote_agent::Registry;

use footnote_evidence::check::{Checked, Checker, give_context};
use footnote_evidence::markdown::{Claim, claims, with_citations};
use footnote_protocol::record::{Entry, Reply, Usage};
use footnote_protocol::{Flag, JobProblem, Result, SentenceCheck, Snapshot, SourceId, SourceKind};
use footnote_record::{Draft, Recorder, view};
use footnote_services::documents::Documents;
use footnote_setup::blocking;

use super::gathering::{self, Opened};
use crate::checking::record_checks;

/// This is in log-odds. A passage that is further from a claim is not worth showing beside it.
const NEAR: f64 = -3.0;
pub const DRAFT_CHARS: usize = 200_000;

/// Returns the text of the one file, with its links.
pub async fn draft_in(documents: &Documents, files: &[PathBuf]) -> Result<Option<String>> {
    let text = match files {
        [] => return Ok(None),
        [file] => documents.read_with_links(file).await?.text,
        _ => return Err(JobProblem::OneDraftAtATime.into()),
    };
    if text.chars().count() > DRAFT_CHARS {
        Err(JobProblem::DraftTooLong { limit: DRAFT_CHARS }.into())
    } else {
        Ok(Some(text))
    }
}

/// Records the draft with its trace, and returns that.
pub async fn check_draft(recorder: &Recorder, registry: &mut Registry<'_>) -> Result<Vec<Checked>> {
    let text = Draft::text_of(&recorder.question().unwrap_or_default()).to_owned();
    let draft = Draft::parse(&text);
    if draft.claims.is_empty() {
        return Err(JobProblem::DraftHasNoClaims.into());
    }
    let opened = gathering::open_links(&draft, recorder, registry).await?;
    gathering::search_for_the_rest(&draft, &opened, recorder, registry).await?;

    let (history, session) = (recorder.history.clone(), recorder.session.clone());
    let marking = blocking(move || Ok(mark(draft, &text, &opened, history.snapshots(&session, None)?)));
    let (text, checks) = recorder.unless_stopped(marking).await?;
    recorder.append(Entry::Reply(Reply { text, ..Reply::default() }))?;
    record_checks(recorder, &checks, Usage::default())?;
    Ok(checks)
}

/// Returns the draft with the session's citations in place of its own, and the check of each of its sentences.
fn mark(draft: Draft, text: &str, opened: &Opened, mut snapshots: Vec<Snapshot>) -> (String, Vec<Checked>) {
    let is_the_draft = Draft::copies_of(text);
    let is_cited = |snapshot: &Snapshot| opened.values().any(|id| *id == Some(snapshot.source));
    snapshots
        .retain(|snapshot| snapshot.kind != SourceKind::Computation && (is_cited(snapshot) || !is_the_draft(snapshot)));
    let all: Vec<SourceId> =
        snapshots.iter().map(|snapshot| snapshot.source).collect::<BTreeSet<_>>().into_iter().collect();

    let checker = Checker::new(&snapshots, "");
    let mut facts: HashMap<usize, &Claim> = draft.claims.iter().map(|claim| (claim.index, claim)).collect();
    let sentences = claims(&draft.blocks);
    let mut checks: Vec<Checked> = sentences
        .iter()
        .map(|sentence| match facts.remove(&sentence.index) {
            Some(claim) => check(&checker, claim, opened, &all),
            None => {
                let mut remark = checker.claim(sentence, &[]);
                remark.leave_alone();
                remark
            }
        })
        .collect();
    give_context(&sentences, &mut checks);
    let recited: Vec<SentenceCheck> =
        checks.iter().map(|checked| SentenceCheck { written: Some(Vec::new()), ..checked.sentence.clone() }).collect();
    (view::as_answer(&with_citations(draft.blocks, &recited)), checks)
}

/// Checks a claim against what it cites. If nothing could be opened, it uses the source that says most about the claim.
fn check(checker: &Checker<'_>, claim: &Claim, opened: &Opened, all: &[SourceId]) -> Checked {
    let cited: BTreeSet<SourceId> = claim.links.iter().filter_map(|link| *opened.get(link)?).collect();
    let mut checked = checker.claim(claim, &Vec::from_iter(cited));
    if checked.sentence.sources.is_empty() {
        let others = checker.against_each(claim, all);
        // A conflict in a source that is about something else would be a false alarm.
        let is_near = |other: &&Checked| {
            other.odds().is_some_and(|odds| odds >= NEAR) && !other.sentence.flags.contains(&Flag::Conflict)
        };
        let telling =
            others.iter().find(|other| other.is_found()).or(others.iter().find(|other| other.is_contradicted()));
        checked = telling.or(others.iter().find(is_near)).cloned().unwrap_or(checked);
    }
    for link in claim.links.iter().filter(|link| opened.get(*link) == Some(&None)) {
        checked.flag_link(link);
    }
    checked
}
