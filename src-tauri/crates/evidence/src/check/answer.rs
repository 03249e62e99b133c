//! The trace of a whole answer, whose sentences lend each other their citations, their figures and their subjects.

use footnote_protocol::{Block, Flag, SentenceCheck, SourceId, Verdict};

use super::arithmetic::{Group, operands};
use super::brief::Footing;
use super::sentence::Surroundings;
use super::{Checked, Checker, asides, remarks};
use crate::figures::{Figure, figures};
use crate::markdown::{Claim, claims};

/// How many sentences on either side count as nearby.
const REACH: usize = 4;
/// How many rows above a row may be summed in it.
const ROWS_ABOVE: usize = 40;

/// What else decides how an answer is checked.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    /// Whether the turn brought in any source. If not, and none fits, the answer is the model's own and is not marked.
    pub gathered_sources: bool,
    /// The app's own words around its quotations are no claims.
    pub is_by_model: bool,
    /// The model was not asked to cite, so a sentence gets any source that has even part of it.
    pub leaves_citing_to_us: bool,
    pub was_opened: &'a dyn Fn(&str) -> bool,
}

impl Checker<'_> {
    pub fn answer(&self, blocks: &[Block], circumstances: Circumstances<'_>) -> Vec<Checked> {
        let claims = claims(blocks);
        let assumptions: Vec<Figure> = claims.iter().flat_map(|claim| asides::assumed_figures(&claim.prose)).collect();
        let check = |position: usize, operands: &[Group]| {
            self.in_answer(&claims, position, circumstances, &Surroundings { operands, assumptions: &assumptions })
        };
        let mut all: Vec<Checked> = (0..claims.len()).map(|position| check(position, &[])).collect();
        // A figure may be worked out from later sentences too, so this takes a second pass.
        for position in 0..claims.len() {
            if all[position].has(&[Flag::Number]) {
                all[position] = check(position, &operands_near(&claims, &all, position));
            }
        }
        for position in 0..claims.len() {
            let checked = &mut all[position];
            checked.cites_seen_picture = checked.sentence.sources.iter().any(|id| self.pictures_seen.contains(id));
            checked.allow_for_picture();
            let nearby = cited_near(&claims, position);
            if checked.sentence.is_marked() && checked.sentence.evidence.is_empty() && !checked.cites_seen_picture {
                self.show_closest(&claims[position], &nearby, &mut all[position]);
            }
            if circumstances.is_by_model {
                self.set_aside(&claims, &mut all, position, &assumptions);
            }
        }
        let used_sources =
            circumstances.gathered_sources || all.iter().any(|checked| !checked.sentence.sources.is_empty());
        for (checked, claim) in all.iter_mut().zip(&claims) {
            if !used_sources {
                *checked = Checked::new(SentenceCheck::new(claim.index, claim.text.clone(), Vec::new()));
                checked.leave_alone();
            }
            let unopened =
                claim.links.iter().filter(|link| !(circumstances.was_opened)(link) && circumstances.is_by_model);
            unopened.for_each(|link| checked.flag_link(link));
        }
        trust_copies(&mut all, circumstances.is_by_model);
        give_context(&claims, &mut all);
        all
    }

    fn in_answer(
        &self,
        claims: &[Claim],
        position: usize,
        circumstances: Circumstances<'_>,
        around: &Surroundings<'_>,
    ) -> Checked {
        let claim = &claims[position];
        if claim.is_heading && circumstances.is_by_model {
            return self.heading(claims, position, around);
        }
        let mut written = self.claim_amid(claim, &claim.sources, around);
        if claim.sources.is_empty() && (!circumstances.is_by_model || !claim.states_a_fact()) {
            written.leave_alone();
        }
        self.better_cited(claim, &written, &cited_near(claims, position), circumstances, around).unwrap_or(written)
    }

    /// A heading cites nothing and is rarely a sentence, so its figures are traced to what its section cites.
    fn heading(&self, claims: &[Claim], position: usize, around: &Surroundings<'_>) -> Checked {
        let claim = &claims[position];
        let section = claims[position + 1..].iter().take_while(|other| !other.is_heading);
        let cited = [distinct_sources([claim]), distinct_sources(section), distinct_sources(claims)]
            .into_iter()
            .find(|cited| !cited.is_empty());
        let cited: Vec<SourceId> =
            cited.unwrap_or_default().into_iter().filter(|id| !self.versions(*id).is_empty()).collect();
        let mut checked = self.claim_amid(claim, &cited, around);
        checked.sentence.sources.clone_from(&claim.sources);
        checked.clear(&[Flag::Name, Flag::Quote, Flag::Assumed, Flag::SnippetOnly]);
        let own = figures(&claim.prose);
        // A heading may repeat the question, as long as no source says otherwise.
        let is_asked =
            |figure: &Figure| figure.is_loose() || self.asked.iter().any(|asked| asked.bears_out(figure).is_some());
        if own.iter().all(is_asked) && !checked.has(&[Flag::Conflict]) || claim.text.ends_with(['?', '？']) {
            checked.clear(&[Flag::Number, Flag::Conflict]);
            checked.leave_alone();
        } else if checked.is_refused() || cited.is_empty() {
            // Its verdict stands.
        } else if own.iter().any(Figure::is_quantity) {
            checked.decide_unread(Verdict::Supported);
            checked.brief.iter_mut().for_each(|brief| brief.footing = Footing::Figures);
        } else {
            checked.leave_alone();
        }
        checked
    }
}

fn distinct_sources<'a>(claims: impl IntoIterator<Item = &'a Claim>) -> Vec<SourceId> {
    let mut sources = Vec::new();
    for source in claims.into_iter().flat_map(|claim| &claim.sources) {
        sources.extend((!sources.contains(source)).then_some(*source));
    }
    sources
}

/// The positions around `position`, the nearest first and the earlier of two.
pub(super) fn near(count: usize, position: usize) -> impl Iterator<Item = usize> {
    (1..=REACH)
        .flat_map(move |step| [position.checked_sub(step), Some(position + step).filter(|after| *after < count)])
        .flatten()
}

/// A table is often cited once, before or after it.
fn cited_near(claims: &[Claim], position: usize) -> Vec<SourceId> {
    let is_outside = |claim: &&Claim| claim.cells.is_empty();
    let around_table = [
        claims[..position].iter().rev().take(ROWS_ABOVE).find(is_outside),
        claims[position..].iter().take(ROWS_ABOVE).find(is_outside),
    ];
    distinct_sources(near(claims.len(), position).map(|other| &claims[other]).chain(around_table.into_iter().flatten()))
}

/// The figures that the sentence at `position` may be worked out from: the columns above a row, and the sentences nearby.
pub(super) fn operands_near(claims: &[Claim], checks: &[Checked], position: usize) -> Vec<Group> {
    let is_sound = |other: &usize| asides::is_sound(&checks[*other]);
    let width = claims[position].cells.len();
    let rows =
        (position.saturating_sub(ROWS_ABOVE)..position).rev().take_while(|row| claims[*row].cells.len() == width);
    let mut rows: Vec<&Claim> = rows.filter(is_sound).map(|row| &claims[row]).collect();
    rows.reverse();
    let in_cell = |row: &Claim, column: usize| {
        let cell = row.cells[column].1.of(&row.prose);
        operands(cell, &figures(cell))
    };
    let columns = (0..width).map(|column| rows.iter().flat_map(|row| in_cell(row, column)).collect());
    let sentences = near(claims.len(), position)
        .filter(is_sound)
        .map(|other| operands(&claims[other].prose, &figures(&claims[other].prose)));
    sentences.chain(columns).collect()
}

/// A copy that opens with a pronoun is read only if it follows something else than it does in its source.
fn trust_copies(checks: &mut [Checked], is_by_model: bool) {
    for position in 0..checks.len() {
        let passage = |at: usize| checks[at].sentence.evidence.first();
        let follows_as_in_source = position.checked_sub(1).is_none_or(|before| {
            let both = passage(before).zip(passage(position)).filter(|(one, next)| one.snapshot == next.snapshot);
            both.is_some_and(|(one, next)| one.span.start < next.span.start && next.span.start <= one.span.end + 4)
        });
        if checks[position].sentence.verdict == Verdict::Supported && (follows_as_in_source || !is_by_model) {
            checks[position].brief = None;
        }
    }
}

/// Tells a reader what a pronoun, a conclusion or a list's item follows.
pub fn give_context(claims: &[Claim], checks: &mut [Checked]) {
    for (position, checked) in checks.iter_mut().enumerate().skip(1) {
        let (claim, before) = (&claims[position], &claims[position - 1]);
        if let Some(brief) = &mut checked.brief
            && (remarks::refers_back(&claim.text)
                || brief.footing == Footing::Answer
                || before.leads_in && claim.cells.is_empty())
        {
            brief.before = Some(before.text.clone());
        }
    }
}
