//! Finds the source for a sentence whose citation is missing or wrong, or else the passage that comes closest.

use footnote_protocol::{Flag, SourceId, Verdict};

use super::Checker;
use super::answer::Circumstances;
use super::checked::{Checked, PLAINLY};
use super::sentence::Surroundings;
use crate::figures::{Figure, figures};
use crate::markdown::Claim;
use crate::terms::terms;

impl Checker<'_> {
    /// A citation that is missing or wrong gives way to a source that plainly has the sentence's words and figures.
    /// `nearby` are those that the sentences around it cite, which need only pass.
    pub(super) fn better_cited(
        &self,
        claim: &Claim,
        written: &Checked,
        nearby: &[SourceId],
        circumstances: Circumstances<'_>,
        around: &Surroundings<'_>,
    ) -> Option<Checked> {
        let leaves_citing_to_us = circumstances.leaves_citing_to_us;
        let is_lacking = matches!(written.sentence.verdict, Verdict::Uncited | Verdict::Unsupported)
            || written.has(&[Flag::NoSuchSource]);
        // A bare name is no sentence, and may be the whole answer.
        let is_ours_to_cite = leaves_citing_to_us && claim.sources.is_empty() && !claim.is_label;
        if !is_lacking && !is_ours_to_cite {
            return None;
        }
        let (terms, is_uncited) = (terms(&claim.prose), claim.sources.is_empty());
        let is_nearby = |id: &SourceId| is_uncited && nearby.contains(id);
        let ids = self
            .ids(|_| true)
            .into_iter()
            .filter(|id| is_nearby(id) && !claim.cells.is_empty() || self.might_support(&terms, claim, *id));
        let others = ids.map(|id| self.claim_amid(claim, &[id], around));
        // A computation has no words to weigh, so it may stand in only for no citation, never for a page that disagrees.
        let strength = |other: &Checked| match other.odds() {
            _ if other.sentence.verdict == Verdict::Supported => f64::MAX,
            Some(odds) if other.sentence.evidence.iter().all(|passage| passage.cells.is_empty()) => odds,
            _ => {
                if is_uncited {
                    PLAINLY
                } else {
                    0.0
                }
            }
        };
        let fitting = others.filter(|other| match other.sentence.verdict {
            _ if other.sentence.has_passed() => {
                leaves_citing_to_us || strength(other) >= PLAINLY || other.sentence.sources.iter().any(is_nearby)
            }
            verdict => verdict == Verdict::Partial && leaves_citing_to_us && is_lacking,
        });
        let mut better = fitting.min_by(|a, b| strength(b).total_cmp(&strength(a)))?;
        better.sentence.written = Some(claim.sources.clone());
        Some(better)
    }

    /// A quick test that spares most sources the whole comparison.
    pub(super) fn might_support(&self, terms: &[String], claim: &Claim, id: SourceId) -> bool {
        self.versions(id).into_iter().map(|position| &self.sources[position]).any(|source| {
            if source.is_worked_out() {
                // Any sentence may have a 12 in it by chance.
                let is_shared = |figure: &Figure| source.figures().iter().any(|own| own.bears_out(figure).is_some());
                let shared = figures(&claim.prose).into_iter().filter(is_shared);
                return shared
                    .map(|figure| figure.span.of(&claim.prose).matches(char::is_numeric).count())
                    .sum::<usize>()
                    >= 3;
            }
            let found = terms.iter().filter(|term| !source.index().occurrences(term).is_empty()).count();
            found >= terms.len().clamp(1, 2) && found * 2 >= terms.len()
        })
    }

    /// Gives a marked sentence that has no passage the closest one of any source. If it cites nothing, a reader may yet
    /// find it there.
    pub(super) fn show_closest(&self, claim: &Claim, nearby: &[SourceId], checked: &mut Checked) {
        let terms = terms(&claim.prose);
        let shared = |id: &SourceId| {
            let indexes = self.versions(*id).into_iter().map(|position| self.sources[position].index());
            indexes
                .map(|index| terms.iter().filter(|term| !index.occurrences(term).is_empty()).count())
                .max()
                .unwrap_or_default()
        };
        let mut likely: Vec<SourceId> = self.ids(|_| true).into_iter().filter(|id| shared(id) > 0).collect();
        likely.sort_by_cached_key(|id| std::cmp::Reverse((shared(id), nearby.contains(id))));
        likely.truncate(3);
        likely.extend(nearby.first().filter(|id| !likely.contains(id) && !self.versions(**id).is_empty()));
        let others = likely.into_iter().map(|id| self.claim(claim, &[id]));
        let closeness = |other: &Checked| other.odds().unwrap_or(f64::MIN);
        let Some(closest) = others.min_by(|a, b| closeness(b).total_cmp(&closeness(a))) else { return };
        if claim.sources.is_empty() {
            if closest.is_contradicted() {
                let conflicts = closest
                    .sentence
                    .differences
                    .iter()
                    .filter(|difference| matches!(difference.flag, Flag::Conflict | Flag::Number));
                conflicts.for_each(|difference| checked.add(difference.clone()));
            }
            // What a rule refused in that source must not be approved from it.
            let may_be_read = !closest.is_refused() || closest.is_contradicted();
            (checked.features, checked.brief) = (closest.features, closest.brief.filter(|_| may_be_read));
        }
        checked.sentence.evidence = closest.sentence.evidence;
    }
}
