//! Looks for a source that says what a marked sentence says. It needs no model.

use footnote_agent::Registry;
use footnote_evidence::check::{Checked, Checker};
use footnote_evidence::markdown::{Claim, claims, with_citations};
use footnote_protocol::{Block, JobProblem, Problem, Result, SentenceCheck, SourceId, SourceKind};
use footnote_record::{Draft, view};
use footnote_setup::blocking;

use super::run::Revising;
use super::version::Base;
use crate::answer::{output_budget, quotations};
use crate::checking::record_usage;

const SENTENCES: usize = 5;
/// This many of the closest sources are read beside each sentence.
const READ: usize = 6;

impl Revising<'_> {
    /// Returns the part with its new citations, and the checks that found them.
    pub(super) async fn find_sources(&self, base: &Base) -> Result<(Vec<Block>, Vec<SentenceCheck>)> {
        let Self { recorder, ask, settings, tools, models, .. } = *self;
        let mut registry = Registry::new(tools.built_in(), recorder, output_budget(models, settings, ask));
        let is_marked = |claim: &Claim| base.checks().any(|check| check.index == claim.index && check.is_marked());
        let (mut found, mut failure) = (Vec::new(), None);
        for claim in claims(&base.selected).into_iter().filter(is_marked).take(SENTENCES) {
            failure = quotations::search(&mut registry, &claim.query()).await?.and_then(|outcome| outcome.error);
            found.extend(self.source_for(claim).await?);
        }
        if found.is_empty() {
            return Err(failure.unwrap_or(JobProblem::NoSourceFound.into()));
        }
        let recited: Vec<SentenceCheck> =
            found.iter().map(|check| SentenceCheck { written: Some(Vec::new()), ..check.clone() }).collect();
        Ok((with_citations(base.selected.clone(), &recited), found))
    }

    async fn source_for(&self, claim: Claim) -> Result<Option<SentenceCheck>> {
        let recorder = self.recorder;
        let draft =
            recorder.with_branch(|branch| view::revised_draft(branch).map(|draft| Draft::text_of(draft).to_owned()));
        let (history, session) = (recorder.history.clone(), recorder.session.clone());
        let traced = blocking(move || {
            let mut snapshots = history.snapshots(&session, None)?;
            let is_the_draft = draft.as_deref().map(Draft::copies_of);
            snapshots.retain(|snapshot| {
                snapshot.kind != SourceKind::Computation && !is_the_draft.as_ref().is_some_and(|is_it| is_it(snapshot))
            });
            // What it cites now has been read already, and did not bear it out.
            let mut others: Vec<SourceId> =
                snapshots.iter().map(|snapshot| snapshot.source).filter(|id| !claim.sources.contains(id)).collect();
            others.sort_unstable();
            others.dedup();
            Ok(Checker::new(&snapshots, "").against_each(&claim, &others))
        });
        let mut checks = recorder.unless_stopped(traced).await?;
        checks.retain(|checked| !checked.is_refused());
        checks.truncate(READ);
        let reading = self.reader.read(&mut checks, recorder.controls.stopped()).await;
        record_usage(recorder, reading.usage)?;
        if reading.was_stopped() {
            return Err(Problem::Stopped);
        }
        Ok(checks.into_iter().find(Checked::is_found).map(|checked| checked.sentence))
    }
}
