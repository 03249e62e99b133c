//! Looks for a second, independent source for each key finding, and for sources that say otherwise.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use footnote_agent::Tool as _;
use footnote_evidence::check::{Checked, Checker};
use footnote_evidence::markdown::Claim;
use footnote_evidence::{Fingerprint, terms, voices};
use footnote_net::{owner_of, parse_address};
use footnote_protocol::record::Question;
use footnote_protocol::research::{BranchId, Finding, Milestone, Phase, Task};
use footnote_protocol::{Evidence, Result, SentenceCheck, Snapshot, SourceId, SourceKind};
use footnote_setup::blocking;
use footnote_tools::{SearchLibrary, SearchWeb};
use serde_json::json;

use super::branch::{end, side_by_side};
use super::run::Run;
use crate::checking::{Dispute, record_usage};

const KEY_PER_BRANCH: usize = 3;
/// This many of the closest sources are read beside each key finding.
const READ_PER_FINDING: usize = 6;
const SEARCHES: usize = 8;

impl Run<'_> {
    pub(super) async fn seek_second_sources(&self) -> Result<()> {
        let sources = self.recorder.history.sources(&self.recorder.session)?;
        let is_private = |id: &SourceId| sources.iter().any(|source| source.id == *id && source.url.is_none());
        let (registry, mut searches) = (self.registry(self.recorder), Vec::new());
        for finding in self.weigh_findings().await?.into_iter().filter(|finding| finding.support.len() < 2) {
            // What the user's own document says is not sent to a search engine.
            let tool =
                if finding.support.iter().flatten().any(is_private) { SearchLibrary::NAME } else { SearchWeb::NAME };
            let query = Claim::plain(&finding.text).query();
            if searches.len() < SEARCHES && registry.offers(tool) {
                let search = (self.open(Task::CrossCheck, &query)?, tool, query);
                if !searches.contains(&search) {
                    searches.push(search);
                }
            }
        }
        side_by_side(searches.into_iter().map(|(id, tool, query)| self.search(id, tool, query)).collect()).await
    }

    async fn search(&self, id: BranchId, tool: &str, query: String) -> Result<()> {
        let arguments = json!({ "query": query }).to_string();
        let Some(fork) = self.begin(id, Question { text: query, ..Question::default() })? else { return Ok(()) };
        end(&fork, self.registry(&fork).call(tool, arguments).await.map(drop))
    }

    /// Compares the findings with everything that was read. That costs no search, so it is done even if the searching
    /// was cut short.
    pub(super) async fn cross_check(&self) -> Result<()> {
        if self.log(|log| log.research.phase >= Phase::Writing) {
            return Ok(());
        }
        let mut findings = self.weigh_findings().await?;
        self.drop_false_disputes(&mut findings).await?;
        self.mark(Milestone::CrossChecked { findings })
    }

    /// Rules find what may be a disagreement. A reader, if there is one, decides whether it is.
    async fn drop_false_disputes(&self, findings: &mut [Finding]) -> Result<()> {
        let sources = self.recorder.history.sources(&self.recorder.session)?;
        let title = |passage: Option<&Evidence>| {
            let source = sources.iter().find(|source| passage.is_some_and(|passage| passage.source == source.id));
            source.map(|source| source.title.clone()).unwrap_or_default()
        };
        let mut disputes = Vec::new();
        for Finding { text, evidence, conflicts, .. } in findings.iter() {
            disputes.extend(conflicts.iter().map(|other| Dispute {
                titles: [title(evidence.first()), title(Some(other))],
                finding: text.clone(),
                passage: other.text.clone(),
            }));
        }
        let (verdicts, usage) = self.recorder.until_stopped(self.reader.weigh_disputes(&disputes)).await?;
        record_usage(self.recorder, usage)?;
        let mut verdicts = verdicts.into_iter();
        for finding in findings {
            finding.conflicts.retain(|_| verdicts.next() != Some(false));
        }
        Ok(())
    }

    async fn weigh_findings(&self) -> Result<Vec<Finding>> {
        let key: Vec<(BranchId, SentenceCheck)> = self.log(|log| {
            let inquiries = log.branches.iter().filter(|(_, branch)| branch.is_inquiry());
            inquiries
                .flat_map(|(id, branch)| key_findings(branch.question, branch.findings()).map(|key| (*id, key.clone())))
                .collect()
        });
        let (history, session) = (self.recorder.history.clone(), self.recorder.session.clone());
        let traced = blocking(move || {
            let mut snapshots = history.snapshots(&session, None)?;
            snapshots.retain(|snapshot| !matches!(snapshot.kind, SourceKind::Table | SourceKind::Computation));
            Ok((trace(key, &snapshots), snapshots))
        });
        let (mut findings, snapshots) = self.recorder.unless_stopped(traced).await?;

        // That a second source has the same words does not show that it agrees.
        let mut checks: Vec<Checked> = findings.iter().flat_map(|finding| finding.checks.clone()).collect();
        let reading = self.reader.read(&mut checks, self.recorder.controls.stopped()).await;
        record_usage(self.recorder, reading.usage)?;
        reading.whole()?;
        for (traced, read) in findings.iter_mut().flat_map(|finding| &mut finding.checks).zip(checks) {
            *traced = read;
        }
        self.recorder.unless_stopped(blocking(move || Ok(weigh(findings, &snapshots)))).await
    }
}

/// This is a key finding, checked against each source that bears it out or says otherwise.
struct Traced {
    branch: BranchId,
    sentence: SentenceCheck,
    checks: Vec<Checked>,
}

fn trace(key: Vec<(BranchId, SentenceCheck)>, snapshots: &[Snapshot]) -> Vec<Traced> {
    let all = Vec::from_iter(snapshots.iter().map(|snapshot| snapshot.source).collect::<BTreeSet<SourceId>>());
    let (checker, mut findings) = (Checker::new(snapshots, ""), Vec::<Traced>::new());
    for (branch, sentence) in key {
        // A computed result has no second source to look for.
        if findings.iter().any(|finding| finding.sentence.text == sentence.text)
            || !sentence.sources.iter().all(|id| all.contains(id))
        {
            continue;
        }
        let mut checks = checker.against_each(&Claim::plain(&sentence.text), &all);
        checks.retain(|check| check.is_found() || check.may_dispute());
        let mut unread = 0;
        checks.retain(|check| {
            unread += usize::from(check.brief.is_some());
            check.brief.is_none() || unread <= READ_PER_FINDING
        });
        findings.push(Traced { branch, sentence, checks });
    }
    findings
}

/// Returns the findings that are closest to the question. A figure counts for as much as a word of the question.
fn key_findings<'a>(
    question: &str,
    findings: impl Iterator<Item = &'a SentenceCheck>,
) -> impl Iterator<Item = &'a SentenceCheck> {
    let (asked, mut findings) = (terms(question), findings.collect::<Vec<_>>());
    findings.sort_by_cached_key(|finding| {
        let shared = terms(&finding.text).iter().filter(|term| asked.contains(term)).count();
        Reverse(shared + usize::from(finding.text.contains(|c: char| c.is_ascii_digit())))
    });
    findings.into_iter().take(KEY_PER_BRANCH)
}

fn weigh(traced: Vec<Traced>, snapshots: &[Snapshot]) -> Vec<Finding> {
    let newest: BTreeMap<SourceId, &Snapshot> = snapshots.iter().map(|snapshot| (snapshot.source, snapshot)).collect();
    let prints: BTreeMap<SourceId, Fingerprint> =
        newest.iter().map(|(id, snapshot)| (*id, Fingerprint::new(&snapshot.text))).collect();
    let site =
        |id: &SourceId| newest[id].url.as_deref().and_then(|url| parse_address(url).ok()).map(|url| owner_of(&url));
    let grouped = |ids: &[SourceId]| {
        let mut groups = BTreeMap::<usize, Vec<SourceId>>::new();
        for (voice, id) in
            voices(&ids.iter().map(|id| (site(id), &prints[id])).collect::<Vec<_>>()).into_iter().zip(ids)
        {
            groups.entry(voice).or_default().push(*id);
        }
        groups.into_values().collect::<Vec<_>>()
    };
    let mut findings = Vec::new();
    for Traced { branch, sentence: SentenceCheck { text, sources, evidence, .. }, checks } in traced {
        let mut agreeing: Vec<SourceId> =
            checks.iter().filter(|check| check.is_found()).flat_map(|check| check.sentence.sources.clone()).collect();
        agreeing.sort_by_key(|id| (!sources.contains(id), *id));
        // A sentence that is put together from several sources has been said once, however many it cites.
        let support = if agreeing.is_empty() { vec![sources] } else { grouped(&agreeing) };
        let against = checks.into_iter().filter(Checked::may_dispute).flat_map(|check| check.sentence.evidence);
        let mut conflicts: Vec<_> = against.collect();
        let voices = grouped(&conflicts.iter().map(|passage| passage.source).collect::<Vec<_>>());
        conflicts.retain(|passage| voices.iter().any(|group| group.first() == Some(&passage.source)));
        findings.push(Finding { branch, text, evidence, support, conflicts, is_left_out: false });
    }
    findings
}
