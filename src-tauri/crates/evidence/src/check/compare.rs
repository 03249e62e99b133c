//! Compares one sentence with the texts that it cites, taken together.

use footnote_protocol::{Difference, Evidence, Flag, Span};

use super::overlap::{Overlap, Place};
use super::score::Features;
use super::source::Source;
use super::tracing::Spot;
use super::{polarity, roles, strength, wording};
use crate::figures::Figure;
use crate::is_chinese;

const PASSAGE_CHARS: usize = 600;
/// A source's sentence must share this much with the claim before a "not" in one of them counts as a conflict.
const SAME_STATEMENT: f64 = 0.6;
/// And this much before it counts that the claim says it more strongly.
const NEAR_COPY: f64 = 0.75;
/// With less, a passage is not about the sentence.
const RELATED: f64 = 0.2;

pub(super) struct Comparison<'a, 'text> {
    pub text: &'a str,
    pub claimed: &'a [Figure],
    pub sources: &'a [&'a Source<'text>],
    pub overlap: &'a Overlap,
    pub spots: &'a [Spot],
    /// The units that cover the sentence between them, the closest first.
    pub cover: Vec<Place>,
}

impl<'a, 'text> Comparison<'a, 'text> {
    pub fn new(
        text: &'a str,
        claimed: &'a [Figure],
        sources: &'a [&'a Source<'text>],
        overlap: &'a Overlap,
        spots: &'a [Spot],
    ) -> Self {
        let places: Vec<Place> =
            spots.iter().map(|spot| (spot.source, sources[spot.source].unit_at(spot.span.start))).collect();
        let mut cover = overlap.cover(4, |place| 2 * places.iter().filter(|traced| **traced == place).count() as u32);
        cover.extend(places.iter().filter(|place| overlap.at(**place) == 0).take(2));
        Self { text, claimed, sources, overlap, spots, cover }
    }

    /// False between languages, where words cannot be compared.
    pub fn is_comparable(&self) -> bool {
        let chinese = is_chinese(self.text);
        let pages = || self.sources.iter().filter(|source| !source.is_worked_out());
        let shares_language = match pages().next() {
            Some(_) => pages().all(|source| source.is_chinese() == chinese),
            None => self.sources.iter().any(|source| source.is_chinese() == chinese),
        };
        shares_language || self.overlap.share(self.overlap.anywhere) >= 0.6
    }

    fn unit_text(&self, (source, unit): Place) -> &'text str {
        self.sources[source].unit_text(unit)
    }

    pub fn features(&self) -> Features {
        let overlap = self.overlap;
        let closest: String = self.cover.iter().flat_map(|place| [self.unit_text(*place), "\n"]).collect();
        let covered = overlap.of(&self.cover);
        // A Chinese word is about two terms.
        let gap = overlap.longest_gap(covered) as f64 * if is_chinese(self.text) { 0.5 } else { 1.0 };
        [
            1.0,
            overlap.share(overlap.anywhere),
            overlap.share(covered),
            overlap.share(self.cover.first().map_or(0, |best| overlap.at(*best))),
            overlap.pairs_in_order(&closest),
            gap.ln_1p(),
            f64::from(polarity::is_negated(self.text) && !polarity::is_negated(&closest)),
        ]
    }

    /// Quotations and names that the sources lack, and words that say otherwise than the closest sentence.
    pub fn differences(&self) -> Vec<Difference> {
        let mut found = wording::quotations(self.text, self.sources);
        found.extend(wording::names(self.text, self.claimed, self.sources));
        let Some(&best) =
            self.cover.first().filter(|best| self.overlap.share(self.overlap.at(**best)) >= SAME_STATEMENT)
        else {
            return found;
        };
        // Another sentence that is just as close may say it the claim's way.
        let size = |place: Place| self.overlap.at(place).count_ones();
        let equals = self.overlap.units.keys().filter(|place| **place != best && size(**place) >= size(best));
        let conflict =
            self.conflict_with(best).filter(|_| equals.take(8).all(|place| self.conflict_with(*place).is_some()));
        let miscopied = || {
            wording::miscopied_chinese(self.text, self.unit_text(best), self.sources).filter(|_| is_chinese(self.text))
        };
        found.extend(conflict.or_else(miscopied));
        found
    }

    fn conflict_with(&self, place: Place) -> Option<Difference> {
        let passage = self.unit_text(place);
        if self.sources[place.0].is_worked_out() {
            return None;
        }
        // One changed Chinese word takes three pairs of characters with it.
        let is_near_copy = is_chinese(self.text) || self.overlap.share(self.overlap.at(place)) >= NEAR_COPY;
        let overstated = || strength::overstated(self.text, passage).filter(|_| is_near_copy);
        let (claim, source) = polarity::reversed(self.text, passage)
            .or_else(|| roles::swapped(self.text, passage))
            .or_else(overstated)?;
        Some(Difference { flag: Flag::Conflict, claim: claim.into(), source: Some(source.into()) })
    }

    /// The closest passage of each source that has one, the closest first. What says otherwise comes before all else.
    pub fn evidence(&self) -> Vec<Evidence> {
        let place_of = |spot: &Spot| (spot.source, self.sources[spot.source].unit_at(spot.span.start));
        let against = self.spots.iter().filter(|spot| spot.is_against).map(place_of);
        // In a table or a program's run the figure's own line is the evidence, whatever words another line has.
        let is_decisive = |spot: &&Spot| spot.cell.is_some() || self.sources[spot.source].is_worked_out();
        let mut decisive: Vec<&Spot> = self.spots.iter().filter(is_decisive).collect();
        decisive.sort_by_key(|spot| (spot.cell.is_none(), std::cmp::Reverse(spot.span.end - spot.span.start)));
        let bests = (0..self.sources.len())
            .filter_map(|position| self.overlap.best(self.overlap.anywhere, |place| place.0 == position));
        let is_related = |place: &Place| self.overlap.share(self.overlap.at(*place)) >= RELATED;
        let closest =
            self.cover.first().copied().into_iter().chain(self.cover.iter().copied().chain(bests).filter(is_related));

        let mut evidence: Vec<Evidence> = Vec::new();
        for place in
            against.chain(decisive.into_iter().map(place_of)).chain(closest).chain(self.spots.iter().map(place_of))
        {
            let source = self.sources[place.0];
            if evidence.iter().all(|earlier| earlier.source != source.snapshot.source) {
                evidence.push(self.passage(place));
            }
        }
        // A computation is short, and is about whatever cites it.
        for source in self.sources.iter().filter(|source| source.is_worked_out()) {
            if evidence.iter().all(|earlier| earlier.source != source.snapshot.source) {
                let start = source.output_start();
                evidence
                    .push(source.evidence(Span { start, end: source.snapshot.text.floor_char_boundary(start + 2000) }));
            }
        }
        evidence
    }

    /// A row with its cited cells, or else the unit at `place` with the other covering units that are close by.
    fn passage(&self, (position, unit): Place) -> Evidence {
        let source = self.sources[position];
        let span = source.unit_span(unit);
        if source.grid_at(span.start).is_some() {
            let own = || self.spots.iter().filter(|spot| spot.source == position);
            let is_shown = |spot: &&Spot| spot.is_against || own().all(|other| !other.is_against);
            let mut cells: Vec<_> = own().filter(is_shown).filter_map(|spot| spot.cell.clone()).collect();
            cells.dedup();
            return Evidence { cells, ..source.evidence(span) };
        }
        if source.is_worked_out() {
            // A calculation's other lines are its working, and a program's text is not its result.
            let text = &source.snapshot.text;
            let whole =
                Span { start: source.output_start(), end: text.floor_char_boundary(source.output_start() + 2000) };
            let figure = self.spots.iter().find(|spot| spot.source == position && span.contains(spot.span));
            let line = figure.and_then(|spot| span.lines(text).find(|line| line.contains(spot.span))).unwrap_or(span);
            return source.evidence(if whole.start == 0 || span.start < whole.start { whole } else { line });
        }
        let (mut first, mut last) = (unit, unit);
        for &(_, other) in self.cover.iter().filter(|(of, other)| *of == position && other.abs_diff(unit) <= 2) {
            if source.index().chars(first.min(other), last.max(other)) <= PASSAGE_CHARS {
                (first, last) = (first.min(other), last.max(other));
            }
        }
        source.evidence(source.index().span(first, last))
    }
}
