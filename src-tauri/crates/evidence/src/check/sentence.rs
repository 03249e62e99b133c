//! The trace of one sentence to the sources that it cites.

use footnote_protocol::{Aside, Difference, Flag, SentenceCheck, SourceId, SourceKind, Span, Verdict};

use super::arithmetic::{Group, derive, operands};
use super::brief::{Brief, Footing};
use super::checked::{Checked, verdict_of};
use super::clauses::clauses;
use super::compare::Comparison;
use super::grid::labelled;
use super::overlap::Overlap;
use super::search::Setting;
use super::source::Source;
use super::tracing::{Traced, trace};
use super::{Checker, copy, remarks};
use crate::figures::{Figure, figures};
use crate::markdown::Claim;

/// Only this much of a sentence is compared, so that a model that never writes a full stop costs no more than one that does.
const SENTENCE_BYTES: usize = 4000;

/// A writer that adds up a longer column by eye should have used a query.
const SUMMED_ROWS: usize = 30;

/// What the rest of the answer lends to one of its sentences.
#[derive(Default)]
pub(super) struct Surroundings<'a> {
    /// The figures of the sentences nearby that passed.
    pub operands: &'a [Group],
    /// The figures that the answer says it assumes.
    pub assumptions: &'a [Figure],
}

impl Checker<'_> {
    /// Checks `claim` as if it cited `cited`.
    pub fn claim(&self, claim: &Claim, cited: &[SourceId]) -> Checked {
        let mut checked = self.claim_amid(claim, cited, &Surroundings::default());
        checked.brief.take_if(|_| checked.sentence.verdict == Verdict::Supported);
        checked
    }

    pub(super) fn claim_amid(&self, claim: &Claim, cited: &[SourceId], around: &Surroundings<'_>) -> Checked {
        let mut checked = Checked::new(SentenceCheck::new(claim.index, claim.text.clone(), cited.to_vec()));
        let positions = self.positions(cited, &mut checked);
        if positions.is_empty() {
            checked.sentence.verdict = if cited.is_empty() { Verdict::Uncited } else { Verdict::Unsupported };
            return checked;
        }
        let sources: Vec<&Source<'_>> = positions.iter().map(|&position| &self.sources[position]).collect();
        let pages = sources.iter().map(|source| source.snapshot.pages.0.len()).max().unwrap_or_default();
        let text =
            &*remarks::without_page_numbers(&claim.prose[..claim.prose.floor_char_boundary(SENTENCE_BYTES)], pages);
        let claimed = claimed_figures(text, claim);
        let overlap = Overlap::new(text, &claimed, &sources);
        let mut setting = Setting {
            text,
            claimed: &claimed,
            cells: &claim.cells,
            overlap: &overlap,
            sources: &sources,
            figures: Vec::new(),
            settled: sources
                .iter()
                .flat_map(|source| source.heading_figures())
                .chain(around.assumptions)
                .copied()
                .collect(),
            given: Vec::new(),
        };
        let uses_result = self.vouch(&positions, &mut setting, around, &mut checked);
        let mut traced = trace(&setting);
        let comparison = Comparison::new(text, &claimed, &sources, &overlap, &traced.spots);
        redo_arithmetic(&comparison, &traced.missing, &mut traced.differences, around, &mut checked);
        traced.differences.iter().for_each(|difference| checked.add(difference.clone()));
        checked.sentence.evidence = comparison.evidence();

        let has_pages = sources.iter().any(|source| !source.is_worked_out());
        let says_something = !overlap.terms.is_empty() || !claimed.is_empty();
        if has_pages && says_something && comparison.is_comparable() {
            checked.features = Some(comparison.features());
            // A figure's conflict may hold the word that is turned round, and tells of it already.
            let is_told = |new: &Difference| {
                traced.differences.iter().any(|old| old.flag == new.flag && old.claim.contains(&new.claim))
            };
            comparison
                .differences()
                .into_iter()
                .filter(|new| !is_told(new))
                .for_each(|difference| checked.add(difference));
        }
        let footing = judge_by_words(&comparison, &traced, uses_result, &mut checked);
        if claim.prose.len() > SENTENCE_BYTES && checked.sentence.has_passed() {
            checked.decide(Verdict::Unchecked);
        } else if says_something && !checked.has(&[Flag::Number, Flag::Quote]) {
            checked.brief = Some(comparison.brief(statement(claim), footing, &self.shown));
        }
        if claim.cells.is_empty() {
            approve_a_copy(claim, &comparison, &mut checked);
        }
        if uses_result && !has_pages {
            self.weigh_against_pages(claim, &claimed, &mut checked);
        }
        checked
    }

    /// The snapshots to compare with, as positions among the sources.
    fn positions(&self, cited: &[SourceId], checked: &mut Checked) -> Vec<usize> {
        let mut positions = Vec::new();
        for &id in cited {
            let versions = self.versions(id);
            if versions.is_empty() {
                checked.add(Difference { flag: Flag::NoSuchSource, claim: format!("[{id}]"), source: None });
            }
            positions.extend(versions);
        }
        let is_snippet = |position: &usize| self.sources[*position].snapshot.kind == SourceKind::Snippet;
        if !positions.is_empty() && positions.iter().all(is_snippet) {
            checked.flag(Flag::SnippetOnly);
        }
        positions
    }

    /// Tells `setting` which figures each source vouches for. Returns whether the sentence states a computed result.
    fn vouch<'s>(
        &'s self,
        positions: &[usize],
        setting: &mut Setting<'s, '_>,
        around: &Surroundings<'_>,
        checked: &mut Checked,
    ) -> bool {
        let mut uses_result = false;
        for &position in positions {
            if !self.sources[position].is_worked_out() {
                setting.figures.push(self.sources[position].figures());
                continue;
            }
            let working = &self.workings()[position];
            setting.figures.push(&working.results);
            for assumed in &working.assumed {
                if around.assumptions.iter().any(|stated| stated.is_about(&assumed.figure)) {
                    checked.sentence.aside = Some(Aside::Assumption);
                } else {
                    checked.add(Difference { flag: Flag::Assumed, claim: assumed.written.clone(), source: None });
                }
            }
            let is_stated = |result: &Figure| setting.claimed.iter().any(|figure| result.bears_out(figure).is_some());
            let states_result = working.results.iter().any(is_stated);
            // Without a result, only the years that a query asked for may be taken from it.
            let inputs = working.inputs.iter().chain(&self.asked);
            setting.given.extend(inputs.filter(|input| states_result || input.is_calendar()));
            uses_result |= states_result;
        }
        uses_result
    }

    /// A figure in the question does not outvote a page, even if the sentence cites only the sum that was done with it.
    fn weigh_against_pages(&self, claim: &Claim, claimed: &[Figure], checked: &mut Checked) {
        let is_asked = |figure: &&Figure| self.asked.iter().any(|asked| asked.bears_out(figure).is_some());
        let asked: Vec<&str> = claimed.iter().filter(is_asked).map(|figure| figure.span.of(&claim.prose)).collect();
        for clause in clauses(&claim.prose).into_iter().map(|clause| clause.of(&claim.prose)) {
            if !asked.iter().any(|figure| clause.contains(figure)) {
                continue;
            }
            let others = self.against_each(&Claim::plain(clause), &self.pages());
            let is_on_asked = |difference: &&Difference| asked.contains(&&*difference.claim);
            let against =
                others.iter().find(|other| other.is_contradicted()).filter(|_| !others.iter().any(Checked::is_found));
            if let Some(against) =
                against.filter(|against| against.sentence.differences.iter().any(|d| is_on_asked(&d)))
            {
                against
                    .sentence
                    .differences
                    .iter()
                    .filter(is_on_asked)
                    .for_each(|difference| checked.add(difference.clone()));
                checked.sentence.evidence.splice(0..0, against.sentence.evidence.iter().take(1).cloned());
                checked.decide(Verdict::Unsupported);
                checked.brief = None;
            }
        }
    }
}

/// In a row, a header such as "Revenue ($m)" gives its scale to the figure under it.
fn claimed_figures(text: &str, claim: &Claim) -> Vec<Figure> {
    let scaled = |figure: Figure| {
        let header = claim.cells.iter().find(|(_, cell)| cell.contains(figure.span));
        header.and_then(|(header, _)| super::grid::scale_in(header)).map_or(figure, |scale| figure.or_scaled(scale))
    };
    figures(text).into_iter().map(scaled).collect()
}

fn statement(claim: &Claim) -> String {
    if claim.cells.is_empty() {
        return claim.text.clone();
    }
    labelled(claim.cells.iter().map(|(header, cell)| (header.as_str(), cell.of(&claim.prose))))
}

/// Takes back the differences of each missing figure that can be worked out from those that were found.
fn redo_arithmetic(
    comparison: &Comparison<'_, '_>,
    missing: &[Figure],
    differences: &mut Vec<Difference>,
    around: &Surroundings<'_>,
    checked: &mut Checked,
) {
    let Comparison { text, claimed, sources, cover, .. } = comparison;
    if missing.is_empty() {
        return;
    }
    let mut groups = vec![operands(text, claimed.iter().filter(|figure| !missing.contains(figure)))];
    groups.extend_from_slice(around.operands);
    let mut columns = Vec::new();
    for (position, &(source, unit)) in cover.iter().enumerate() {
        let (source, span) = (sources[source], sources[source].unit_span(unit));
        let within = |span: Span| operands(&source.snapshot.text, source.figures_in(span));
        if span.start >= source.output_start() && (source.is_table() || !source.is_worked_out()) {
            groups.push(within(span));
        }
        if let Some(grid) = source.grid_at(span.start).filter(|grid| position == 0 && grid.rows.len() <= SUMMED_ROWS) {
            columns.extend(grid.columns().map(|cells| cells.flat_map(within).collect::<Group>()));
        }
    }
    groups.extend(columns);
    for figure in missing {
        if let Some(derivation) = derive(text, figure, &groups) {
            differences.retain(|difference| difference.claim != derivation.claim);
            checked.sentence.derivations.push(derivation);
            groups[0].extend(operands(text, [figure]));
        }
    }
}

/// Gives the verdict that stands while nothing has read the sentence, and says what the sentence rests on.
fn judge_by_words(
    comparison: &Comparison<'_, '_>,
    traced: &Traced,
    uses_result: bool,
    checked: &mut Checked,
) -> Footing {
    let Comparison { text, claimed, sources, overlap, .. } = comparison;
    let has_cell = traced.spots.iter().any(|spot| spot.cell.is_some());
    let is_derived = !checked.sentence.derivations.is_empty();
    let has_pages = sources.iter().any(|source| !source.is_worked_out());
    // The words around a figure are its label, but a clause with no figure must have its own words in the source.
    let is_accounted_for = |clause: &Span| {
        let own = overlap.bits_of(clause.of(text));
        claimed.iter().any(|figure| clause.contains(figure.span) && !figure.is_loose())
            || own.count_ones() <= 1
            || (own & overlap.anywhere).count_ones() * 3 >= own.count_ones()
            || remarks::is_evaluation(clause.of(text))
    };
    let is_placed = traced.spots.iter().all(|spot| !spot.is_unplaced);
    let rests_on_figures =
        (uses_result && claimed.iter().any(|figure| !figure.is_loose()) || has_cell || is_derived) && is_placed;
    let (verdict, footing) = match checked.odds().map(verdict_of) {
        _ if rests_on_figures
            && clauses(text).iter().all(is_accounted_for)
            && (comparison.is_comparable() || !has_pages) =>
        {
            (Verdict::Supported, Footing::Figures)
        }
        _ if rests_on_figures && comparison.is_comparable() => (Verdict::Partial, Footing::Figures),
        Some(Verdict::Supported) if !is_placed => (Verdict::Unchecked, Footing::Figures),
        Some(verdict) => (verdict, Footing::Prose),
        None if has_pages && !has_cell => (Verdict::Unchecked, Footing::OtherLanguage { is_whole: true }),
        None if overlap.anywhere == 0 && !has_cell && comparison.is_comparable() => {
            (Verdict::Unsupported, Footing::Figures)
        }
        None => (Verdict::Unchecked, Footing::Figures),
    };
    checked.decide_unread(verdict);
    footing
}

/// A copy needs no reader, unless it opens with a pronoun, which may stand for something else in the answer.
fn approve_a_copy(claim: &Claim, comparison: &Comparison<'_, '_>, checked: &mut Checked) {
    let fullest = comparison
        .overlap
        .units
        .iter()
        .filter(|(_, bits)| comparison.overlap.share(**bits) >= 1.0)
        .map(|(place, _)| place);
    let copy = comparison.cover.iter().chain(fullest.take(20)).find_map(|&(position, unit)| {
        let source = comparison.sources[position];
        let span = copy::copied(&claim.text, source, unit).filter(|_| source.output_start() == 0)?;
        Some(source.evidence(span)).filter(|_| !copy::is_disowned(source, unit))
    });
    let Some(passage) = copy else { return };
    checked.clear(&[Flag::Conflict, Flag::Number, Flag::Quote, Flag::Name]);
    checked.decide(Verdict::Supported);
    checked.sentence.derivations.clear();
    checked.sentence.evidence.retain(|other| other.source != passage.source);
    checked.sentence.evidence.insert(0, passage);
    let stands_alone = !remarks::refers_back(&claim.text);
    checked.brief = checked.brief.take().filter(|_| !stands_alone).map(|brief| Brief { premises: Vec::new(), ..brief });
}
